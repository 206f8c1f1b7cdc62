package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"gamehall/chance"
	"gamehall/internal/hall/match"
	"gamehall/pacman"
)

func pacManCommand() *cobra.Command {
	var flag setupFlag
	var number uint64
	command := &cobra.Command{
		Use: "pacman", Short: "Play Pac-Man in a desktop window", Args: cobra.NoArgs,
		RunE: asFailure(func(command *cobra.Command, _ []string) error {
			setup, err := flag.load()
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
	flag.add(command)
	command.Flags().Uint64Var(&number, "seed", 0, "seed for the game's random choices (default: a random one)")
	return command
}
