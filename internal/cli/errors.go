package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"gamehall/source"
)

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

// AsFailure marks the errors of a command's work as failures.
func AsFailure(work func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		if err := work(command, args); err != nil {
			return failure{err}
		}
		return nil
	}
}

// PrintProblems prints a file's problems, and fails if any is an error.
func PrintProblems[T any](value T, problems source.Problems) (T, error) {
	for _, p := range problems {
		fmt.Fprintln(os.Stderr, p)
	}
	if problems.Err() != nil {
		return value, errReported
	}
	return value, nil
}
