package main

import (
	"errors"

	"github.com/spf13/cobra"
)

func simCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "sim pacman|tactics", Short: "Run a game with no display, and print it as JSON", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return errors.New("sim needs a game: pacman or tactics") },
	}
	command.AddCommand(simPacManCommand(), simTacticsCommand())
	return command
}
