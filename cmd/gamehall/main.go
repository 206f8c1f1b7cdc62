// Gamehall hosts a Pac-Man and a tactical card game. Run it with no arguments
// to serve both, or with --help for the other commands.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"gamehall/source"

	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	exitDone = iota
	exitFailed
	exitUsage
)

func main() {
	if d, ok := doubleClicked(); ok {
		os.Exit(serveFromDesktop(d, defaultServeFlags()))
	}
	os.Exit(run())
}

func run() int {
	root := serveCommand()
	root.Use = "gamehall"
	root.Short = "Pac-Man and a tactical card game, in one program"
	root.Long = root.Short + ".\nWith no command it does the same as \"gamehall serve\"."
	root.Version = version()
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.AddCommand(serveCommand(), pacManCommand(), initCommand(), checkCommand(), importCommand(), mazeCommand())
	root.AddCommand(simCommand(), arenaCommand(), botCommand(), gymCommand())
	root.AddCommand(replayCommand(), reviewCommand(), puzzleCommand(), backupCommand(), copyCommand())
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

// printable returns an error's lines, which may quote a user's file, as mere text.
func printable(err error) string {
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		lines[i] = source.Printable(line)
	}
	return strings.Join(lines, "\n")
}

// A failure is an error from doing what was asked. Any other is wrong usage.
type failure struct{ error }

// errReported is a failure that has already been printed.
var errReported = errors.New("reported")

// asFailure marks the errors of a command's work as failures.
func asFailure(work func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		if err := work(command, args); err != nil {
			return failure{err}
		}
		return nil
	}
}
