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

// Games returns Pac-Man and his ghosts, as the commands meet them.
func Games() (pacMan, ghosts *cli.Game) {
	var maze SetupFlag
	var served routes.Options
	var mounted *hosted.Game
	pacMan = &cli.Game{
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
		Mount: func(s *server.Server) (_ *hosted.Game, err error) {
			mounted, err = routes.Mount(s, served)
			return mounted, err
		},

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
	ghosts = ghostsOf(pacMan)
	ghosts.Mount = func(*server.Server) (*hosted.Game, error) { return routes.Ghosts(mounted), nil } // Pac-Man is mounted first
	return pacMan, ghosts
}

// ghostsOf returns a game with no replays or routes of its own, as its matches are Pac-Man's.
func ghostsOf(pacMan *cli.Game) *cli.Game {
	var bot string
	return &cli.Game{
		Game:        episode.Ghosts,
		DefaultBots: episode.Ghosts.BotNames(),
		BotFlags: func(command *cobra.Command, isArena bool) {
			pacMan.BotFlags(command, isArena)
			names := episode.Game.BotNames()
			command.Flags().StringVar(&bot, "pacman", episode.DefaultPacMan, "built-in `bot` that plays Pac-Man: "+strings.Join(names, " or "))
			cli.Offer(command, "pacman", names)
		},
		Setup: func() (*bots.Setup, error) {
			setup, err := pacMan.Setup()
			if err != nil {
				return nil, err
			}
			return episode.GhostsOf(setup, bot)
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
