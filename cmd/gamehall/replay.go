package main

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"gamehall/internal/hall/files"
	"gamehall/internal/hall/record"
)

func replayCommand() *cobra.Command {
	return &cobra.Command{
		Use: "replay FILE", Short: "Play a replay file again, check its result, and print how it ended", Args: cobra.ExactArgs(1),
		RunE: asFailure(func(command *cobra.Command, args []string) error {
			data, err := files.ReadUpTo(record.MaxFileSize, args[0])
			if err != nil {
				return fmt.Errorf("cannot read %s: %w", args[0], err)
			}
			file, err := record.ParseFile(args[0], data)
			if err != nil {
				return err
			}
			for _, warning := range file.Warnings {
				fmt.Fprintln(os.Stderr, warning)
			}
			replay, err := playReplay(command.Context(), file)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return json.NewEncoder(os.Stdout).Encode(replay.Final())
		}),
	}
}
