package main

import (
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	pacmanenvironment "gamehall/internal/games/pacman/environment"
	pacmanplay "gamehall/internal/games/pacman/play"
	tacticsenvironment "gamehall/internal/games/tactics/environment"
	tacticsplay "gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/gym"
)

// gymCommand is hidden because only the Python package has a use for it.
func gymCommand() *cobra.Command {
	return &cobra.Command{
		Use: "gym", Short: "Run games for the Python package, until standard input ends", Args: cobra.NoArgs, Hidden: true,
		RunE: asFailure(func(*cobra.Command, []string) error {
			// Python may catch a Ctrl-C and go on with its games. If it ends instead, so does the input.
			signal.Notify(make(chan os.Signal, 1), os.Interrupt)
			return gym.Serve(os.Stdin, os.Stdout, map[string]gym.Opener{
				pacmanplay.Name:  pacmanenvironment.Open,
				tacticsplay.Name: tacticsenvironment.Open,
			})
		}),
	}
}
