package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"gamehall/internal/files"
	"gamehall/pacman"
	"gamehall/source"
	"gamehall/tactics"
)

// reported prints a file's problems, and fails if any is an error.
func reported[T any](value T, problems source.Problems) (T, error) {
	for _, p := range problems {
		fmt.Fprintln(os.Stderr, p)
	}
	if problems.Err() != nil {
		return value, errReported
	}
	return value, nil
}

// A setupFlag is --config.
type setupFlag struct{ config string }

func (f *setupFlag) add(command *cobra.Command) {
	command.Flags().StringVar(&f.config, "config", "", "Pac-Man config `file` (default: the built-in one)")
}

func (f *setupFlag) load() (*pacman.Setup, error) {
	if f.config == "" {
		return pacman.Sample(pacman.DefaultSample)
	}
	return reported(files.Setup(f.config))
}

// A cardsFlag is --cards.
type cardsFlag struct{ file string }

func (f *cardsFlag) add(command *cobra.Command) {
	command.Flags().StringVar(&f.file, "cards", "", "card `file` that adds to the built-in cards and decks, or replaces them by id")
}

func (f *cardsFlag) load() (*tactics.CardSet, error) {
	if f.file == "" {
		return tactics.Builtin(), nil
	}
	return reported(files.Cards(f.file))
}
