package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"gamehall/internal/games/pacman/mazefiles"
	"gamehall/internal/games/tactics/cardfiles"
	"gamehall/pacman"
	"gamehall/source"
	"gamehall/tactics"
)

// printProblems prints a file's problems, and fails if any is an error.
func printProblems[T any](value T, problems source.Problems) (T, error) {
	for _, p := range problems {
		fmt.Fprintln(os.Stderr, p)
	}
	if problems.Err() != nil {
		return value, errReported
	}
	return value, nil
}

// A setupFlag is --config, or --maze.
type setupFlag struct{ config, maze string }

func (f *setupFlag) addConfig(command *cobra.Command) {
	command.Flags().StringVar(&f.config, "config", "", "Pac-Man config `file` (default: the built-in one)")
}

func (f *setupFlag) add(command *cobra.Command) {
	f.addConfig(command)
	command.Flags().StringVar(&f.maze, "maze", pacman.DefaultSample, "built-in maze: "+strings.Join(pacman.SampleNames(), " or "))
	command.MarkFlagsMutuallyExclusive("config", "maze")
}

func (f *setupFlag) load() (*pacman.Setup, error) {
	if f.config == "" {
		return pacman.Sample(f.maze)
	}
	return printProblems(mazefiles.Setup(f.config))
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
	return printProblems(cardfiles.Cards(f.file))
}

func defaultDecks() []string {
	decks := tactics.Builtin().Decks()
	return []string{decks[0].ID, decks[1].ID}
}
