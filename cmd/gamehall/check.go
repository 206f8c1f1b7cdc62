package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"gamehall/internal/cli"
	"gamehall/internal/files"
	"gamehall/internal/games/pacman/mazefiles"
	"gamehall/internal/games/tactics/cardfiles"
	"gamehall/internal/games/tactics/wiring"
	"gamehall/source"
	"gamehall/tactics"
)

func checkCommand() *cobra.Command {
	var flag wiring.CardsFlag
	command := &cobra.Command{
		Use: "check FILE...", Short: "Check a config with its map, a map, a card file or a position", Args: cobra.MinimumNArgs(1),
		Long: "Check prints what it understood of each file. Warnings and errors go to standard error,\n" +
			"as file:line:column: what is wrong. A position may use the cards of --cards.",
		RunE: cli.AsFailure(func(_ *cobra.Command, names []string) error {
			cards, failed := flag.Load()
			if failed != nil {
				return failed
			}
			for _, name := range names {
				summary, err := cli.PrintProblems(files.Parse(name, func(name string, data []byte) (string, source.Problems) {
					return describe(name, data, cards)
				}))
				fmt.Print(summary)
				failed = errors.Join(failed, err)
			}
			return failed
		}),
	}
	flag.Add(command)
	return command
}

// describe works out what kind of file this is, checks it, and says what it holds.
// The summary is empty if any problem is an error.
func describe(name string, data []byte, cards *tactics.CardSet) (summary string, problems source.Problems) {
	if problems := mazefiles.Foreign(name, data); problems != nil {
		return "", problems
	}
	file := source.Decode(name, data)
	startsLikeJSON := strings.IndexAny(strings.TrimSpace(file.Text()), "{[/") == 0
	if !startsLikeJSON && !strings.EqualFold(filepath.Ext(name), ".json") {
		return mazefiles.DescribeMap(name, data)
	}
	root := file.JSON()
	switch {
	case root.Has("units") || root.Has("players"):
		return cardfiles.DescribePosition(name, data, cards)
	case root.Has("cards") || root.Has("decks"):
		return cardfiles.DescribeCards(name, data)
	case root.Has("map") || root.Has("levels") || root.Has("numLives") || !root.Present():
		return mazefiles.DescribeConfig(name, data)
	default:
		return "", source.Errorf(root.Place(), `this is not a config (with "map"), a card file (with "cards") or a position (with "units")`)
	}
}
