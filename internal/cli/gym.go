package cli

import (
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"gamehall/internal/bots/gym"
)

// gymCommand is hidden because only the Python package has a use for it.
func gymCommand(games []*Game) *cobra.Command {
	return &cobra.Command{
		Use: "gym", Short: "Run games for the Python package, until standard input ends", Args: cobra.NoArgs, Hidden: true,
		RunE: AsFailure(func(*cobra.Command, []string) error {
			// Python may catch a Ctrl-C and go on with its games. If it ends instead, so does the input.
			signal.Notify(make(chan os.Signal, 1), os.Interrupt)
			openers := map[string]gym.Opener{}
			for _, game := range games {
				if game.Python != nil {
					openers[game.Name] = game.Python
				}
			}
			return gym.Serve(os.Stdin, os.Stdout, openers)
		}),
	}
}
