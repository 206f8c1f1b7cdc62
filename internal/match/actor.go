package match

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"gamehall/internal/store"
)

// rules are what a game adds to an actor. The actor's goroutine calls them all.
type rules interface {
	// wake is called at the start, and whenever the alarm goes.
	wake()
	// retire saves anything unsaved, when the actor is stopped in good order.
	retire()
	// close tells the readers that nothing more will come.
	close()
}

// An actor is the goroutine that owns a live match.
type actor struct {
	seats
	header store.Header
	log    *slog.Logger

	inbox chan func()
	alarm *time.Timer
	// logged is the seq of the last record.
	logged int

	stop     func()
	stopping chan struct{}
}

func newActor(st store.Store, stored store.Match, log *slog.Logger) *actor {
	a := &actor{
		seats:  seats{store: st, match: stored.ID, taken: stored.Seats},
		header: stored.Header, log: log.With("match", stored.ID), logged: len(stored.Records),
		inbox: make(chan func()), stopping: make(chan struct{}), alarm: time.NewTimer(time.Hour),
	}
	a.alarm.Stop()
	a.stop = sync.OnceFunc(func() { close(a.stopping) })
	return a
}

// ID implements [Match].
func (a *actor) ID() string { return a.header.ID }

// Game implements [Match].
func (a *actor) Game() string { return a.header.Game }

func (a *actor) run(game rules, ready func()) {
	defer ready()
	defer game.close()
	defer a.contain()
	defer a.alarm.Stop()
	// Whatever fell due while the match was away happens before anyone sees it.
	game.wake()
	ready()
	for {
		select {
		case task := <-a.inbox:
			task()
		case <-a.alarm.C:
			game.wake()
		case <-a.stopping:
			game.retire()
			return
		}
	}
}

// contain, when deferred, makes a panic stop this match and nothing else. Its
// log is whole, so it starts again when it is next opened.
func (a *actor) contain() {
	if cause := recover(); cause != nil {
		a.log.Error("the match failed", "cause", cause, "stack", string(debug.Stack()))
		a.stop()
	}
}

// do runs a task on the actor's goroutine, and waits for it.
func (a *actor) do(ctx context.Context, task func() error) error {
	result := make(chan error, 1)
	select {
	case a.inbox <- func() {
		err := ErrStopped // if the task panics
		defer func() { result <- err }()
		err = task()
	}:
		return <-result
	case <-a.stopping:
		return ErrStopped
	case <-ctx.Done():
		return ctx.Err()
	}
}

// append numbers records and stores them, all or none.
func (a *actor) append(records ...store.Record) error {
	for i := range records {
		records[i].Seq, records[i].Time = a.logged+1+i, time.Now()
	}
	switch err := a.store.Append(context.Background(), a.ID(), records...); {
	case err == nil:
		a.logged += len(records)
		if last := records[len(records)-1]; last.Kind == store.Result {
			a.log.Info("a match ended", "game", a.Game(), "result", last.Text)
		}
		return nil
	case errors.Is(err, store.ErrConflict):
		// Another process wrote first. Starting again from the log catches up.
		a.stop()
		return ErrStale
	default:
		a.log.Error("cannot save", "cause", err)
		return fmt.Errorf("%w: %w", ErrUnsaved, err)
	}
}
