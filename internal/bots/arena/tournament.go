package arena

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"gamehall/internal/bots"
	"gamehall/internal/files"
)

// A tournament is an [Arena] that keeps only sums, so it may have any number of games.
// It has all of the first pairing's games, then all of the second's, and so on.
type tournament struct {
	Options
	jobs
	pairings [][2]*Entrant
	total    int
	// mu guards the tally and the counter.
	mu    sync.Mutex
	tally *tally
}

func newTournament(o Options) (*tournament, error) {
	o.Programs.Notes = o.Replays != ""
	var entrants []*Entrant
	for _, name := range o.Bots {
		entrant, err := NewEntrant(o.Setup.Game, name)
		if err != nil {
			return nil, err
		}
		entrants = append(entrants, entrant)
	}
	enrol(entrants)
	t := &tournament{Options: o, pairings: pairingsOf(entrants, o.Setup.Seats), tally: newTally(entrants)}
	t.total = len(t.pairings) * o.Games
	return t, nil
}

// Run implements [Arena].
func (t *tournament) Run(ctx context.Context) (Report, error) {
	if err := t.prepareReplays(); err != nil {
		return nil, err
	}
	if err := t.share(ctx, t.Options, "games", t.total, t.play); err != nil {
		return nil, err
	}
	summary := t.tally.summary(t.Setup.Seats, t.tally.ratings(t.Setup.Seats))
	if t.Counter == nil {
		return summary, nil
	}
	return t.Counter.Report(summary), nil
}

func (t *tournament) play(ctx context.Context, number int, table *bots.Table) error {
	round := number % t.Games
	f := fixture{seed: t.Seed.Branch(uint64(number)), round: round, seats: seating(t.pairings[number/t.Games], round)}
	if t.Setup.Seats == 1 { // every bot meets the same seeds
		f.seed = t.Seed.Branch(uint64(round))
	}
	if _, err := f.play(ctx, table, t.Programs); err != nil {
		return fmt.Errorf("game %d: %w", number+1, err)
	}
	t.count(number+1, f, table)
	if t.Replays == "" {
		return nil
	}
	data, err := f.replay(table)
	if err != nil {
		return err
	}
	return files.WriteNew(filepath.Join(t.Replays, t.replayName(number+1)), data)
}

func (t *tournament) count(game int, f fixture, table *bots.Table) {
	outcome := table.Outcome()
	for i, fault := range outcome.Faults {
		if fault != nil && f.seats[i].BuiltIn == nil {
			fault.Repeat = t.repeatLine(f, i)
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.tally.add(game, f.seats, outcome)
	if t.Counter != nil {
		t.Counter.Count(table.Episode, outcome)
	}
}

func (t *tournament) replayName(game int) string {
	return fmt.Sprintf("%s-%06d.replay.json", t.Setup.Name, game)
}

// prepareReplays makes their folder, and refuses one that has a file in the way.
func (t *tournament) prepareReplays() error {
	if t.Replays == "" {
		return nil
	}
	if err := os.MkdirAll(t.Replays, 0o755); err != nil {
		return err
	}
	entries, err := os.ReadDir(t.Replays)
	for _, entry := range entries {
		var game int
		_, _ = fmt.Sscanf(entry.Name(), t.Setup.Name+"-%d", &game) // another kind of name leaves it 0
		if 1 <= game && game <= t.total && entry.Name() == t.replayName(game) {
			return fmt.Errorf("%s exists already, so no game was played; choose another folder for --replays", filepath.Join(t.Replays, entry.Name()))
		}
	}
	return err
}
