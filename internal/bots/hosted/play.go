package hosted

import (
	"context"
	"errors"
	"time"

	"gamehall/internal/bots"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/store"
)

// saveEvery is how much of an outside bot's thinking a crash may lose, in a game for one. It is then asked again.
const saveEvery = 500 * time.Millisecond

// Seats are who plays a match on this node.
type Seats struct {
	Game  *Game
	Match *match.Match
	// Bots and Outside are as a [bots.Table] has them.
	Bots    [2]bots.Bot
	Outside [2]bool
}

// Play has the bots play until the match has ended. An error means that the context has
// ended or the match has stopped, and the game goes on.
func (s Seats) Play(ctx context.Context) (bots.Outcome, error) {
	changed, unwatch := s.Match.Changes()
	defer unwatch()
	sitting := sitting{Seats: s}
	for {
		err := sitting.play(ctx, nil)
		var again <-chan time.Time
		switch {
		case err == nil && sitting.table.Episode.Turn() == 0:
			return sitting.table.Outcome(), nil
		case errors.Is(err, match.ErrUnsaved) || store.IsFault(err): // which is no fault of a bot's
			again = time.After(match.RetryEvery)
		case err != nil:
			return bots.Outcome{}, err
		}
		select {
		case <-changed:
		case <-again:
		case <-ctx.Done():
			return bots.Outcome{}, ctx.Err()
		case <-s.Match.Context().Done():
			return bots.Outcome{}, match.ErrStopped
		}
	}
}

// Change lets a function forfeit the match or call it off, and logs what comes of that. It
// returns the table as it then is. It is for seats with no bots, and never waits for one.
func (s Seats) Change(ctx context.Context, change func(*bots.Table)) (*bots.Table, error) {
	sitting := sitting{Seats: s}
	err := sitting.play(ctx, change)
	return sitting.table, err
}

// A sitting plays on a table of its own, and adds what happens there to the match's log.
type sitting struct {
	Seats
	// table is nil until it has been built from the log. It goes on from so many records.
	table   *bots.Table
	logged  int
	savedAt time.Time
}

// play goes as far as it can without waiting for another seat. If somebody else writes to the
// log first, it starts again from what they wrote. Change may be nil.
func (s *sitting) play(ctx context.Context, change func(*bots.Table)) error {
	for {
		err := s.catchUp(ctx)
		if err == nil {
			if change != nil {
				change(s.table)
			}
			err = s.table.Play(ctx)
		}
		if err == nil {
			err = s.save()
		} else if ctx.Err() != nil && s.table != nil && s.Outside[0] && s.Game.Seats == 1 {
			_ = s.save() // or dropping the connection would take back the latest moves; if this fails, they are asked for again
		}
		if err != nil {
			s.table = nil // it may be ahead of the log
		}
		if !errors.Is(err, match.ErrStale) {
			return err
		}
	}
}

// catchUp brings the table up to the end of the log.
func (s *sitting) catchUp(ctx context.Context) error {
	if s.table == nil {
		setup, err := s.Game.Open(ctx, s.Match.Header)
		if err != nil {
			return err
		}
		s.table = bots.NewTable(setup)
		s.table.Bots = s.Bots
		s.table.Outside = s.Outside
		s.table.AfterInput = s.saveIfDue
		s.table.Start(s.Match.Header.Seed, 0)
		s.logged = 0
		s.savedAt = time.Now()
	}
	records, err := s.Match.RecordsAfter(ctx, s.logged)
	if err != nil {
		return err
	}
	s.logged += len(records)
	return s.table.Follow(records)
}

// saveIfDue saves each action of a game for two, as the other seat may be waiting to see it.
// A built-in bot's game for one is saved whole, so that a crash cannot change its dice.
func (s *sitting) saveIfDue() error {
	if s.Game.Seats == 2 || s.Outside[0] && time.Since(s.savedAt) >= saveEvery {
		return s.save()
	}
	return nil
}

func (s *sitting) save() error {
	records := s.table.Unlogged()
	if records == nil {
		return nil
	}
	return s.Match.Do(func() error {
		if s.Match.Logged() != s.logged {
			return match.ErrStale
		}
		s.logged += len(records)
		s.savedAt = time.Now()
		return s.Match.Commit(records...)
	})
}
