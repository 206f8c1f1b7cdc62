package match

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
)

// A Match is one match in memory. It changes only through tasks, which [Match.Do]
// runs one at a time.
type Match struct {
	Header record.Header
	// Session is the game's own part of the match.
	Session Session

	hall  *Hall
	seats seats
	// notices are other nodes' news of this match. It is nil if there are no other nodes.
	notices chan store.Notice

	// mu is held by the task that is running, and guards the next three fields.
	mu sync.Mutex
	// logged is the seq of the last record in the log.
	logged  int
	onStop  func()
	onRelay func(input string)

	// panicked is set once the game can no longer be trusted to write to its log.
	panicked atomic.Bool
	stopping atomic.Bool
	running  atomic.Bool
	watchers watchers
	// ctx is done when no more tasks will start, and unloaded is closed once the
	// match has left memory.
	ctx      context.Context
	cancel   context.CancelFunc
	unloaded chan struct{}
}

func newMatch(h *Hall, stored record.Match) *Match {
	m := &Match{Header: stored.Header, hall: h, logged: len(stored.Records), unloaded: make(chan struct{})}
	m.seats.all = stored.Seats
	m.ctx, m.cancel = context.WithCancel(context.Background())
	return m
}

// Do waits until no other task is running in the match, and then runs this one. It
// returns the task's error, or [ErrStopped] if the match has stopped or the task
// panics. A task must not call Do.
func (m *Match) Do(task func() error) (err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.Stopped() {
		return ErrStopped
	}
	defer m.StopOnPanic()
	err = ErrStopped //nolint:wastedassign // this is what a panic leaves as the result
	return task()
}

// StopOnPanic is deferred to make a panic stop this match and nothing else. The
// log is still whole, so the match starts again when it is next opened.
func (m *Match) StopOnPanic() {
	if cause := recover(); cause != nil {
		m.Log().Error("the match failed", "cause", cause, "stack", string(debug.Stack()))
		m.panicked.Store(true)
		m.stop()
	}
}

// Log returns a logger whose lines name the match.
func (m *Match) Log() *slog.Logger { return m.hall.Log.With("match", m.Header.ID) }

// Context returns a context that is done once the match has stopped.
func (m *Match) Context() context.Context { return m.ctx }

// Stopped reports whether the match must be opened again.
func (m *Match) Stopped() bool { return m.stopping.Load() }

// OnStop sets the match's last task, in which a game saves what it has not and
// gives back what it holds. Call it from [Game.Load].
func (m *Match) OnStop(task func()) { m.onStop = task }

// stop takes the match out of memory once its running task has finished. It does not wait.
func (m *Match) stop() {
	if m.stopping.Swap(true) {
		return
	}
	m.cancel()
	go func() {
		m.runLastTask()
		m.hall.forget(m.Header.ID)
		close(m.unloaded)
	}()
}

func (m *Match) runLastTask() {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer m.StopOnPanic()
	if m.onStop != nil {
		m.onStop()
	}
}
