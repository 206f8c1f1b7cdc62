package main

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"gamehall/internal/files"
	"gamehall/internal/replay"
)

func replayCommand() *cobra.Command {
	return &cobra.Command{
		Use: "replay FILE", Short: "Play a replay file again, check its result, and print how it ended", Args: cobra.ExactArgs(1),
		RunE: doing(func(command *cobra.Command, args []string) error {
			data, err := files.ReadUpTo(replay.MaxSize, args[0])
			if err != nil {
				return fmt.Errorf("cannot read %s: %w", args[0], err)
			}
			file, err := replay.Parse(args[0], data)
			if err != nil {
				return err
			}
			tape, err := file.Play(command.Context())
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return json.NewEncoder(os.Stdout).Encode(tape.Final())
		}),
	}
}
