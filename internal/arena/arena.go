// Package arena plays many games between bots, on all cores, and sums them up.
// Each game has a seed of its own and results are whole-number sums, so a
// tournament comes out the same however many jobs play it.
package arena

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"gamehall/chance"
	"gamehall/internal/files"
	"gamehall/internal/replay"
)

// Options are what any tournament needs.
type Options struct {
	// Bots are built-in names, or "exec:COMMAND".
	Bots []string
	// Games is for each pairing of the card game, or for each bot in Pac-Man.
	Games int
	Seed  chance.Seed
	Jobs  int
	// Timeout is how long an outside bot has for each answer.
	Timeout time.Duration
	// Replays is a folder to save every game in, or empty.
	Replays string
}

// A Tournament is ready to run, once.
type Tournament struct {
	options Options
	total   int
	played  atomic.Int64
	// newTable returns what one job plays its games with.
	newTable func() table
	report   func(*tally) *Report
}

// A table plays one game at a time.
type table interface {
	play(ctx context.Context, game int, into *tally) error
}

// Progress returns how many games have been played, and of how many.
func (t *Tournament) Progress() (played, total int) { return int(t.played.Load()), t.total }

// Run plays every game, unless the context ends first.
func (t *Tournament) Run(ctx context.Context) (*Report, error) {
	if t.options.Replays != "" {
		if err := os.MkdirAll(t.options.Replays, 0o755); err != nil {
			return nil, err
		}
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var next atomic.Int64
	var jobs sync.WaitGroup
	tallies := make([]tally, min(t.options.Jobs, t.total))
	for i := range tallies {
		jobs.Go(func() {
			table := t.newTable()
			for game := int(next.Add(1)) - 1; game < t.total && ctx.Err() == nil; game = int(next.Add(1)) - 1 {
				if err := table.play(ctx, game, &tallies[i]); err != nil {
					stop(err)
				}
				t.played.Add(1)
			}
		})
	}
	jobs.Wait()
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	for i := range tallies[1:] {
		tallies[0].add(&tallies[i+1])
	}
	report := t.report(&tallies[0])
	report.Games, report.Steps, report.Forfeits = t.total, tallies[0].steps, tallies[0].forfeits
	return report, nil
}

// save writes a game's replay, and overwrites nothing.
func (o *Options) save(game int, file *replay.File) error {
	data, err := json.Marshal(file)
	if err != nil {
		return err
	}
	return files.WriteNew(filepath.Join(o.Replays, fmt.Sprintf("%s-%06d.replay.json", file.Game, game+1)), data)
}

// playerName shortens a bot's name to what a replay allows.
func playerName(bot string) string {
	return fmt.Sprintf("%.32s", strings.Join(strings.Fields(bot), " "))
}
