// Package cli is the commands that every game shares, such as serve, arena and bot. It knows
// no game: the program's main function lists them.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"gamehall/internal/bots"
	"gamehall/internal/bots/arena"
	"gamehall/internal/bots/gym"
	"gamehall/internal/bots/hosted"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
)

// A Game is what the commands need of one game. Its functions share the values of its flags.
type Game struct {
	*bots.Game
	// Mount adds the game to a server.
	Mount func(*server.Server) (*hosted.Game, error)
	// Replay plays a file to its end, and checks that it ends as it says. A game that is played as another has none.
	Replay func(context.Context, *record.File) (record.Replay, error)
	// Setup returns what bots are to play with.
	Setup func() (*bots.Setup, error)
	// DefaultBots play in the arena if the user names none.
	DefaultBots []string

	// The rest may be left out.

	// ServeFlags adds the game's own flags to serve, and Load reads the files that they name.
	ServeFlags func(*cobra.Command)
	Load       func() error
	// Greeting is printed after the server's URL.
	Greeting string
	// BotFlags adds the flags for Setup to the arena's command, or else to the desk's.
	BotFlags func(command *cobra.Command, isArena bool)
	// Counter keeps the game's own figures in the arena. It is called after Setup.
	Counter func() arena.Counter
	// Python lets the Python package play the game.
	Python gym.Opener
}

// Exit statuses.
const (
	exitDone = iota
	exitFailed
	exitUsage
)

// Run runs the command that the program was given, and returns the exit status. A program may
// have more commands of its own. Release is empty unless the linker has set one.
func Run(release string, games []*Game, more ...*cobra.Command) int {
	if d, ok := doubleClicked(); ok {
		return serveFromDesktop(d, defaultServeFlags(games))
	}
	root := serveCommand(games)
	root.Use = "gamehall"
	root.Short = "Pac-Man and a tactical card game, in one program"
	root.Long = root.Short + ".\nWith no command it does the same as \"gamehall serve\"."
	root.Version = cmp.Or(release, builtFrom())
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.AddCommand(serveCommand(games), arenaCommand(games), botCommand(games), gymCommand(games), replayCommand(games))
	root.AddCommand(backupCommand(), copyCommand())
	root.AddCommand(more...)
	completeFlags(root)

	command, err := root.ExecuteC()
	failed, isFailure := errors.AsType[failure](err)
	switch {
	case err == nil:
		return exitDone
	case !isFailure:
		fmt.Fprintf(os.Stderr, "gamehall: %s\nRun \"%s --help\" for usage.\n", printable(err), command.CommandPath())
		return exitUsage
	case !errors.Is(failed.error, errReported):
		fmt.Fprintln(os.Stderr, "gamehall:", printable(err))
	}
	return exitFailed
}

// builtFrom returns the version that the go command recorded, which in a clone names the commit.
func builtFrom() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

// EitherGame returns a command that only leads to one for each game.
func EitherGame(name, short string, games ...*cobra.Command) *cobra.Command {
	var names []string
	for _, game := range games {
		names = append(names, game.Name())
	}
	command := &cobra.Command{
		Use: name + " " + strings.Join(names, "|"), Short: short, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return fmt.Errorf("%s needs a game: %s", name, strings.Join(names, " or "))
		},
	}
	command.AddCommand(games...)
	return command
}
