// Package arena plays many games between bots, on all cores, and sums them up.
// Each game has a seed of its own and the results are sums of whole numbers, so a
// tournament comes out the same however many jobs play it.
//
// The package knows no game. Each game supplies a [Schedule].
package arena

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"gamehall/chance"
	"gamehall/internal/hall/files"
	"gamehall/internal/hall/record"
)

// Options are what any tournament needs.
type Options struct {
	// Bots are built-in names, or "exec:COMMAND".
	Bots []string
	// Games is how many each pairing plays, or each bot in a game for one.
	Games int
	Seed  chance.Seed
	Jobs  int
	// Timeout is how long an outside bot has for each answer.
	Timeout time.Duration
	// Replays is a folder to save every game in, or empty.
	Replays string
}

// A Schedule is the games of a tournament, numbered from 0.
type Schedule interface {
	// Games returns how many there are.
	Games() int
	// NewWorker returns what one job plays its games with. Every call comes before the first game.
	NewWorker() Worker
	// Report completes a summary with what the workers have counted.
	Report(Summary) Report
}

// A Worker plays one game at a time, and counts how they went.
type Worker interface {
	Play(ctx context.Context, game int) (Outcome, error)
}

// An Outcome is what the arena itself counts of a game.
type Outcome struct {
	Steps int
	// Fault, unless it is nil, is why the bot at the index Culprit forfeited.
	Fault   error
	Culprit int
}

// A Tournament is ready to run, once.
type Tournament struct {
	options  Options
	schedule Schedule
	// started and finished count games.
	started, finished atomic.Int64
}

// NewTournament returns a tournament that plays a schedule.
func NewTournament(o Options, schedule Schedule) *Tournament {
	return &Tournament{options: o, schedule: schedule}
}

// Progress returns how many games have been played, and how many there are.
func (t *Tournament) Progress() (played, total int) {
	return int(t.finished.Load()), t.schedule.Games()
}

// Run plays every game, unless the context ends first.
func (t *Tournament) Run(ctx context.Context) (Report, error) {
	if t.options.Replays != "" {
		if err := os.MkdirAll(t.options.Replays, 0o755); err != nil {
			return nil, err
		}
	}
	workers := make([]Worker, min(t.options.Jobs, t.schedule.Games()))
	tallies := make([]*tally, len(workers))
	for i := range workers {
		workers[i] = t.schedule.NewWorker()
		tallies[i] = newTally(t.options.Bots)
	}
	jobs, jobContext := errgroup.WithContext(ctx)
	for i := range workers {
		jobs.Go(func() error { return t.work(jobContext, workers[i], tallies[i]) })
	}
	err := jobs.Wait()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return nil, err
	}
	return t.schedule.Report(summarise(t.options.Bots, tallies)), nil
}

// work plays the next game that nobody has started, until there is none.
func (t *Tournament) work(ctx context.Context, worker Worker, sums *tally) error {
	for ctx.Err() == nil {
		game := int(t.started.Add(1)) - 1
		if game >= t.schedule.Games() {
			break
		}
		outcome, err := worker.Play(ctx, game)
		if err != nil {
			return err
		}
		sums.add(game, outcome)
		t.finished.Add(1)
	}
	return nil
}

// SaveReplay writes a game's replay file, and overwrites nothing.
func (o *Options) SaveReplay(game int, file *record.File) error {
	data, err := json.Marshal(file)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%s-%06d.replay.json", file.Game, game+1)
	return files.WriteNew(filepath.Join(o.Replays, name), data)
}

// PlayerName shortens the name of the bot at an index to what a replay allows.
func (o *Options) PlayerName(bot int) string {
	return fmt.Sprintf("%.32s", strings.Join(strings.Fields(o.Bots[bot]), " "))
}
