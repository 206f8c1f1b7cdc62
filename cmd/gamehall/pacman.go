package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"gamehall/chance"
	"gamehall/internal/cli"
	"gamehall/internal/games/pacman/sprites"
	"gamehall/internal/games/pacman/wiring"
	"gamehall/internal/hall/match"
	"gamehall/pacman"
	"gamehall/source"
)

func pacManCommand() *cobra.Command {
	var flag wiring.SetupFlag
	var number uint64
	var folder string
	command := &cobra.Command{
		Use: "pacman", Short: "Play Pac-Man in a desktop window", Args: cobra.NoArgs,
		RunE: cli.AsFailure(func(command *cobra.Command, _ []string) error {
			setup, err := flag.Load()
			if err != nil {
				return err
			}
			supplied, err := suppliedSprites(folder, command.Flag("config").Value.String())
			if err != nil {
				return err
			}
			seed := match.RandomSeed()
			if command.Flags().Changed("seed") {
				seed = chance.Number(number)
			}
			if err := playInWindow(pacman.NewGame(setup, seed), supplied); err != nil {
				return fmt.Errorf("%w\nTo play in a browser instead, run: gamehall serve", err)
			}
			return nil
		}),
	}
	flag.Add(command)
	command.Flags().Uint64Var(&number, "seed", 0, "seed for the game's random choices (default: a random one)")
	command.Flags().StringVar(&folder, "sprites", "", "`folder` of the course's sprites and font (default: the maze folder beside the config)")
	return command
}

// suppliedSprites reads the folder that was named, or else a maze folder beside the config.
func suppliedSprites(named, config string) (sprites.Supplied, error) {
	if named == "" && config == "" {
		return sprites.Supplied{}, nil
	}
	folder := filepath.Join(cmp.Or(named, filepath.Dir(config)), "maze")
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		if named == "" {
			return sprites.Supplied{}, nil
		}
		folder = named // it is the maze folder itself
	}
	supplied, faults := sprites.ReadSupplied(os.DirFS(folder))
	if faults != nil {
		fmt.Fprintf(os.Stderr, "warning: gamehall's own sprites stand in for these in %s:\n%v\n", source.Printable(folder), faults)
	}
	if named != "" && len(supplied.Pictures) == 0 && supplied.Font == nil {
		return supplied, fmt.Errorf("%s has none of the course's sprites, such as pellet.png or pacman/playerLeft.png", named)
	}
	return supplied, nil
}
