package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"gamehall/internal/files"
	"gamehall/internal/hall/record"
)

func replayCommand() *cobra.Command {
	return &cobra.Command{
		Use: "replay FILE", Short: "Play a replay file again, check its result, and print how it ended", Args: cobra.ExactArgs(1),
		RunE: asFailure(func(command *cobra.Command, args []string) error {
			replay, err := openReplay(command.Context(), args[0])
			if err != nil {
				return err
			}
			return json.NewEncoder(os.Stdout).Encode(replay.Final())
		}),
	}
}

// openReplay reads a replay file, and plays it through.
func openReplay(ctx context.Context, path string) (record.Replay, error) {
	data, err := files.ReadUpTo(record.MaxFileSize, path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	_, replay, err := checkReplay(ctx, path, data)
	return replay, err
}

// checkReplay parses a replay file, and plays it through.
func checkReplay(ctx context.Context, name string, data []byte) (*record.File, record.Replay, error) {
	file, err := record.ParseFile(name, data)
	if err != nil {
		return nil, nil, err
	}
	for _, warning := range file.Warnings {
		fmt.Fprintln(os.Stderr, warning)
	}
	replay, err := playReplay(ctx, file)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	return file, replay, nil
}
