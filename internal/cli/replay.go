package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"gamehall/internal/files"
	"gamehall/internal/hall/record"
)

func replayCommand(games []*Game) *cobra.Command {
	return &cobra.Command{
		Use: "replay FILE", Short: "Play a replay file again, check its result, and print how it ended", Args: cobra.ExactArgs(1),
		RunE: AsFailure(func(command *cobra.Command, args []string) error {
			replay, err := OpenReplay(command.Context(), games, args[0])
			if err != nil {
				return err
			}
			return json.NewEncoder(os.Stdout).Encode(replay.Final())
		}),
	}
}

// OpenReplay reads a replay file, and plays it through.
func OpenReplay(ctx context.Context, games []*Game, path string) (record.Replay, error) {
	data, err := files.ReadUpTo(record.MaxFileSize, path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	_, replay, err := checkReplay(ctx, games, path, data)
	return replay, err
}

// checkReplay parses a replay file, and plays it through.
func checkReplay(ctx context.Context, games []*Game, name string, data []byte) (*record.File, record.Replay, error) {
	file, err := record.ParseFile(name, data)
	if err != nil {
		return nil, nil, err
	}
	for _, warning := range file.Warnings {
		fmt.Fprintln(os.Stderr, warning)
	}
	i := slices.IndexFunc(games, func(game *Game) bool { return game.Name == file.Game && game.Replay != nil })
	if i < 0 {
		return nil, nil, fmt.Errorf("%s: unknown game %.40q", name, file.Game)
	}
	replay, err := games[i].Replay(ctx, file)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	return file, replay, nil
}
