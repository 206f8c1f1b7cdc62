package match

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"gamehall/internal/errand"
	"gamehall/internal/hall/store"
)

// retryEvery is how often a match tries again to go on by itself, while it cannot be saved.
const retryEvery = time.Second

// rules are what a game adds to an actor. They are called only from its tasks.
type rules interface {
	// wake is called once the match has loaded.
	wake()
	// follow applies records that another node wrote; there are none if only the seats changed.
	follow([]store.Record) error
	// obey takes an input that another node relayed.
	obey(input string)
	// retire saves anything unsaved, when the actor is stopped in good order.
	retire()
	// close gives back what the game holds, however the actor stopped.
	close()
}

// An actor owns a live match, and runs its tasks one at a time. It has no
// goroutine of its own: a stack would be most of an idle match's memory, and a
// switch to it much of a frame's cost.
type actor struct {
	seats
	header store.Header
	hall   *Hall
	watchers

	// turn is held by the task that is running, and guards the game and what follows.
	turn sync.Mutex
	game rules
	// logged is the seq of the last record.
	logged int
	// broken is set by a panic, after which the game cannot be trusted to save itself.
	broken bool
	halted atomic.Bool

	// notices is nil unless there are other nodes.
	notices chan store.Notice
	reader  errand.Errand

	// stopping is closed when no more tasks will start, and stopped once the match has left memory.
	stopping, stopped chan struct{}
}

func (a *actor) setUp(h *Hall, stored store.Match, game rules) {
	a.seats = seats{store: h.Store, match: stored.ID, taken: stored.Seats}
	a.hall, a.header, a.logged, a.game = h, stored.Header, len(stored.Records), game
	a.stopping, a.stopped = make(chan struct{}), make(chan struct{})
	if h.Peers != nil {
		a.notices, a.reader.Run = make(chan store.Notice, noticeRoom), a.readNotices
	}
}

func (a *actor) log() *slog.Logger { return a.hall.Log.With("match", a.ID()) }

// ID implements [Match].
func (a *actor) ID() string { return a.header.ID }

// Game implements [Match].
func (a *actor) Game() string { return a.header.Game }

// Stopped implements [Match].
func (a *actor) Stopped() bool { return a.halted.Load() }

// stop lets the running task finish, and then saves the match and takes it out of memory. It does not wait.
func (a *actor) stop() {
	if a.halted.Swap(true) {
		return
	}
	close(a.stopping)
	go func() {
		defer close(a.stopped)
		defer a.hall.forget(a.ID())
		a.turn.Lock()
		defer a.turn.Unlock()
		defer a.tell()
		defer a.game.close()
		defer a.contain()
		if !a.broken {
			a.game.retire()
		}
	}()
}

// contain, when deferred, makes a panic stop this match and nothing else. Its
// log is whole, so it starts again when it is next opened.
func (a *actor) contain() {
	if cause := recover(); cause != nil {
		a.log().Error("the match failed", "cause", cause, "stack", string(debug.Stack()))
		a.stop()
	}
}

// do waits for the actor's turn, and runs a task.
func (a *actor) do(task func() error) error {
	a.turn.Lock()
	return a.finish(task)
}

// finish runs a task for whoever has taken the turn, and gives the turn back.
func (a *actor) finish(task func() error) (err error) {
	defer a.turn.Unlock()
	if err = ErrStopped; a.Stopped() {
		return err
	}
	defer a.contain()
	a.broken = true // unless the task returns
	err, a.broken = task(), false
	return err
}

// perform runs a task that has no answer. A stopped match drops it, tells its
// watchers that it has stopped, and does what is due when it next loads.
func (a *actor) perform(task func()) {
	_ = a.do(func() error {
		task()
		return nil
	})
}

// later performs a task that nobody waits for.
func (a *actor) later(task func()) { go a.perform(task) }

// await returns when a condition holds, the match stops or the context is done.
func (a *actor) await(ctx context.Context, enough func() bool) {
	changed := make(bell, 1)
	defer a.Watch(changed)()
	for !enough() && !a.Stopped() {
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}
