package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"gamehall/chance"
	"gamehall/internal/cli"
	"gamehall/internal/games/pacman/wiring"
	"gamehall/internal/hall/match"
	"gamehall/pacman"
)

func pacManCommand() *cobra.Command {
	var flag wiring.SetupFlag
	var number uint64
	command := &cobra.Command{
		Use: "pacman", Short: "Play Pac-Man in a desktop window", Args: cobra.NoArgs,
		RunE: cli.AsFailure(func(command *cobra.Command, _ []string) error {
			setup, err := flag.Load()
			if err != nil {
				return err
			}
			seed := match.RandomSeed()
			if command.Flags().Changed("seed") {
				seed = chance.Number(number)
			}
			if err := playInWindow(pacman.NewGame(setup, seed)); err != nil {
				return fmt.Errorf("%w\nTo play in a browser instead, run: gamehall serve", err)
			}
			return nil
		}),
	}
	flag.Add(command)
	command.Flags().Uint64Var(&number, "seed", 0, "seed for the game's random choices (default: a random one)")
	return command
}
