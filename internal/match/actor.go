package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"gamehall/internal/store"
)

// retryEvery is how often a match tries again to go on by itself, while it cannot be saved.
const retryEvery = time.Second

// rules are what a game adds to an actor. The actor's goroutine calls them all.
type rules interface {
	// wake is called at the start, and whenever the alarm goes.
	wake()
	// follow applies records that another node wrote; there are none if only the seats changed.
	follow([]store.Record) error
	// obey takes an input that another node relayed.
	obey(input string)
	// retire saves anything unsaved, when the actor is stopped in good order.
	retire()
	// close tells the readers that nothing more will come.
	close()
}

// An actor is the goroutine that owns a live match.
type actor struct {
	seats
	hall   *Hall
	header store.Header
	game   rules

	inbox chan func()
	// notices is nil unless there are other nodes.
	notices chan store.Notice
	alarm   *time.Timer
	// logged is the seq of the last record.
	logged int

	stop     func()
	stopping chan struct{}
}

func newActor(h *Hall, stored store.Match) *actor {
	a := &actor{
		seats: seats{store: h.Store, match: stored.ID, taken: stored.Seats},
		hall:  h, header: stored.Header, logged: len(stored.Records),
		inbox: make(chan func()), stopping: make(chan struct{}), alarm: time.NewTimer(time.Hour),
	}
	a.alarm.Stop()
	a.stop = sync.OnceFunc(func() { close(a.stopping) })
	return a
}

func (a *actor) log() *slog.Logger { return a.hall.Log.With("match", a.ID()) }

// ID implements [Match].
func (a *actor) ID() string { return a.header.ID }

// Game implements [Match].
func (a *actor) Game() string { return a.header.Game }

func (a *actor) run(game rules, ready func()) {
	a.game = game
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
		case notice := <-a.notices:
			a.heed(notice)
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
		a.log().Error("the match failed", "cause", cause, "stack", string(debug.Stack()))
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

// append numbers records and stores them, all or none. If another node wrote
// first, it catches up with that and returns [ErrStale].
func (a *actor) append(records ...store.Record) error {
	for i := range records {
		records[i].Seq, records[i].Time = a.logged+1+i, time.Now()
	}
	switch err := a.store.Append(context.Background(), a.ID(), records...); {
	case err == nil:
		a.logged += len(records)
		if last := records[len(records)-1]; last.Kind == store.Result {
			a.log().Info("a match ended", "game", a.Game(), "result", last.Text)
		}
		return nil
	case errors.Is(err, store.ErrConflict):
		before := a.logged
		if err = a.catchUp(); err == nil && a.logged > before {
			return ErrStale
		}
		return cmp.Or(err, ErrStopped)
	default:
		a.hall.complaints.Do(func() { a.log().Error("cannot save", "cause", err) })
		return fmt.Errorf("%w: %w", ErrUnsaved, err)
	}
}

// heed acts on a notice. One that this node sent is no news, and costs nothing.
func (a *actor) heed(notice store.Notice) {
	if notice.Seq > a.logged || notice.Seated > a.seated() {
		_ = a.catchUp() // the hall's next look brings the notice again
	}
	if notice.Input != "" {
		a.game.obey(notice.Input)
	}
}

// catchUp reads what other nodes have done to the match.
func (a *actor) catchUp() error {
	seats, records, err := a.store.Since(context.Background(), a.ID(), a.logged)
	if err != nil {
		return err
	}
	if joined := a.update(seats); !joined && len(records) == 0 {
		return nil
	}
	a.logged += len(records)
	return a.checked(a.game.follow(records))
}

// checked stops a match whose log has turned out to be wrong. Opening it again says so.
func (a *actor) checked(fault error) error {
	if fault == nil {
		return nil
	}
	a.log().Error("cannot follow the log", "cause", fault)
	a.stop()
	return ErrStopped
}
