// Package wiring joins Pac-Man to the program's commands.
package wiring

import (
	"context"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"gamehall/internal/bots"
	"gamehall/internal/bots/hosted"
	"gamehall/internal/cli"
	"gamehall/internal/games/pacman/episode"
	"gamehall/internal/games/pacman/mazefiles"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/routes"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/pacman"
)

// gamesPerCore is how many games a core plays smoothly, with room to spare.
const gamesPerCore = 550

// Game returns Pac-Man as the commands meet it.
func Game() *cli.Game {
	var maze SetupFlag
	var served routes.Options
	return &cli.Game{
		Game:   episode.Game,
		Replay: func(ctx context.Context, file *record.File) (record.Replay, error) { return play.NewReplay(ctx, file) },
		Python: episode.Open,

		ServeFlags: func(command *cobra.Command) {
			maze.addConfig(command)
			command.Flags().IntVar(&served.MaxRunning, "max-pacman-games", gamesPerCore*runtime.GOMAXPROCS(0),
				"running games of Pac-Man, past which new ones are refused")
		},
		Load: func() (err error) {
			if maze.config != "" {
				served.Config, err = maze.Load()
			}
			return err
		},
		Mount: func(s *server.Server) (*hosted.Game, error) { return routes.Mount(s, served) },

		DefaultBots: episode.Game.BotNames(),
		BotFlags:    func(command *cobra.Command, _ bool) { maze.Add(command) },
		Setup: func() (*bots.Setup, error) {
			chosen, err := maze.Load()
			if err != nil {
				return nil, err
			}
			return episode.Choice{Maze: chosen}.Setup()
		},
	}
}

// A SetupFlag is --config, or --maze.
type SetupFlag struct {
	config, maze string
	// read is kept, so that the file's warnings are printed once.
	read *pacman.Setup
}

func (f *SetupFlag) addConfig(command *cobra.Command) {
	command.Flags().StringVar(&f.config, "config", "", "Pac-Man config `file` (default: the built-in one)")
}

// Add gives a command both flags.
func (f *SetupFlag) Add(command *cobra.Command) {
	f.addConfig(command)
	command.Flags().StringVar(&f.maze, "maze", pacman.DefaultSample, "built-in maze: "+strings.Join(pacman.SampleNames(), " or "))
	command.MarkFlagsMutuallyExclusive("config", "maze")
	cli.Offer(command, "maze", pacman.SampleNames())
}

// Load reads the chosen setup, and prints its problems.
func (f *SetupFlag) Load() (setup *pacman.Setup, err error) {
	if f.config == "" {
		return pacman.Sample(f.maze)
	}
	if f.read == nil {
		f.read, err = cli.PrintProblems(mazefiles.Setup(f.config))
	}
	return f.read, err
}
