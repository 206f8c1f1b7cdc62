package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"gamehall/internal/files"
	"gamehall/source"
)

func checkCommand() *cobra.Command {
	var flag cardsFlag
	command := &cobra.Command{
		Use: "check FILE...", Short: "Check a config with its map, a map, a card file or a position", Args: cobra.MinimumNArgs(1),
		Long: "Check prints what it understood of each file. Warnings and errors go to standard error,\n" +
			"as file:line:column: what is wrong. A position may use the cards of --cards.",
		RunE: doing(func(_ *cobra.Command, names []string) error {
			cards, failed := flag.load()
			if failed != nil {
				return failed
			}
			for _, name := range names {
				summary, err := reported(files.Parse(name, func(name string, data []byte) (string, source.Problems) {
					return files.Describe(name, data, cards)
				}))
				fmt.Print(summary)
				failed = errors.Join(failed, err)
			}
			return failed
		}),
	}
	flag.add(command)
	return command
}
