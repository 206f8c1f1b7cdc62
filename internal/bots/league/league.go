// Package league runs live leagues: students' bots connect from their own machines, and the
// server pairs, rates and shows them. No student's code runs here.
//
// A league is stored as a match of its own kind: a header, and a log of who joined, who was
// paired and how their games ended. So it gets from the hall what any match does: it survives a
// crash, several nodes can share it, and backups, copies and retention cover it. Each of its
// games is an ordinary match, which [hosted.Seats] play.
package league

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"gamehall/internal/bots"
	"gamehall/internal/bots/hosted"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
)

// stepEvery is how often a league looks for what is due.
const stepEvery = 200 * time.Millisecond

// A League is a league in memory. It is a [match.Session].
type League struct {
	host     *Host
	match    *match.Match
	game     *hosted.Game
	setup    *bots.Setup
	settings Settings

	// mu guards the rest. It is never held while waiting for the store or for a bot.
	mu sync.Mutex
	// state changes only in the match's tasks.
	state    *state
	presence presence
	// runners play seats of the running games on this node.
	runners map[seatKey]*runner
	// settling are the matches that are being ended because a bot is away.
	settling map[string]bool
	// ratedEvents is how long the log was at the last rating.
	ratedEvents int
	rateAgainAt time.Time
}

// Load implements [match.Game].
func (h *Host) Load(m *match.Match, stored record.Match) (match.Session, error) {
	l := &League{host: h, match: m, presence: newPresence(), runners: map[seatKey]*runner{}, settling: map[string]bool{}, ratedEvents: -1}
	if stored.Rules > formatVersion {
		return nil, fmt.Errorf("%w (league format %d; this one reads up to %d)", match.ErrNewer, stored.Rules, formatVersion)
	}
	if err := json.Unmarshal([]byte(stored.Options), &l.settings); err != nil {
		return nil, err
	}
	l.game = h.gameNamed(l.settings.Game)
	if l.game == nil {
		return nil, fmt.Errorf("unknown game %q", l.settings.Game)
	}
	var err error
	l.setup, err = l.game.Open(m.Context(), record.Header{Content: stored.Content, Options: string(l.settings.Choice.Options)})
	if err != nil {
		return nil, err
	}
	l.state = newState(l.settings)
	if err := l.Follow(stored.Records); err != nil {
		return nil, err
	}
	l.rate()
	m.OnRelay(l.takeReport)
	h.server.Go(l.run)
	return l, nil
}

// Follow implements [match.Session].
func (l *League) Follow(records []record.Record) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range records {
		if err := l.state.follow(r); err != nil {
			return err
		}
	}
	return nil
}

// Snapshot implements [match.Session] with the standings.
func (l *League) Snapshot(int) match.Snapshot {
	view := l.standings()
	return match.Snapshot{Seq: view.Seq, Over: view.Closed, View: view}
}

// Act implements [match.Session].
func (*League) Act(context.Context, int, *int, string) error {
	return server.BadRequest("that id is a league's; its routes are under /api/leagues")
}

// change adds to the log the events that decide returns. If another node writes first, decide
// is asked again, about the newer state. So no bot is paired twice, and no game is counted twice.
func (l *League) change(decide func(*state) ([]event, error)) error {
	return l.match.Do(func() error {
		for {
			records, err := l.decideRecords(decide)
			if err != nil || len(records) == 0 {
				return err
			}
			if err := l.match.Commit(records...); !errors.Is(err, match.ErrStale) {
				return err
			}
		}
	})
}

func (l *League) decideRecords(decide func(*state) ([]event, error)) (records []record.Record, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	events, err := decide(l.state)
	for _, e := range events {
		text, _ := json.Marshal(e) // text and numbers always marshal
		records = append(records, record.Record{Kind: record.Action, Text: string(text)})
	}
	return records, err
}

// run does what is due, for as long as the league is in memory.
func (l *League) run(serverContext context.Context) {
	defer l.match.StopOnPanic()
	ctx, stop := context.WithCancel(serverContext)
	defer stop()
	forget := context.AfterFunc(l.match.Context(), stop)
	defer forget()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(stepEvery):
		}
		l.step(ctx)
	}
}

func (l *League) step(ctx context.Context) {
	l.checkConnections()
	reportErr := l.report(ctx)
	l.rate()
	changeErr := l.change(func(s *state) ([]event, error) {
		return append(s.newRatings(), s.pairings(l.game.Seats, l.presence.online)...), nil
	})
	l.mu.Lock()
	defer l.mu.Unlock()
	if hadTrouble := l.presence.noteStep(reportErr == nil && changeErr == nil); hadTrouble {
		for _, g := range l.state.running {
			g.clocks[0].excuse()
			g.clocks[1].excuse()
		}
	}
	l.tendRunners(ctx)
	l.settleAbsences(ctx)
}

// goWork runs some work for the league without waiting for it.
func (l *League) goWork(work func()) {
	l.host.server.Go(func(context.Context) {
		defer l.match.StopOnPanic()
		work()
	})
}
