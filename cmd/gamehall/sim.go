package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func simCommand() *cobra.Command {
	return eitherGame("sim", "Run a game with no display, and print it as JSON", simPacManCommand(), simTacticsCommand())
}

// eitherGame returns a command that only leads to one for each game.
func eitherGame(name, short string, games ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{
		Use: name + " pacman|tactics", Short: short, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return fmt.Errorf("%s needs a game: pacman or tactics", name) },
	}
	command.AddCommand(games...)
	return command
}
