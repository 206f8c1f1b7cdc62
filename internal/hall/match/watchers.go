package match

import (
	"context"
	"slices"
	"sync"
)

// watchers are those who want to know when a match changes.
type watchers struct {
	mu sync.Mutex
	// The functions are held by pointer, because Go cannot compare them in order to remove one.
	all []*func()
}

// Watch has notify called after each change, until unwatch is called. Notify runs
// in the middle of the change, so it must only set something else going, and never wait.
func (m *Match) Watch(notify func()) (unwatch func()) {
	w := &m.watchers
	w.mu.Lock()
	defer w.mu.Unlock()
	w.all = append(w.all, &notify)
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.all = slices.DeleteFunc(w.all, func(other *func()) bool { return other == &notify })
	}
}

// Changed tells the watchers that there is something new to see.
func (m *Match) Changed() {
	m.watchers.mu.Lock()
	defer m.watchers.mu.Unlock()
	for _, notify := range m.watchers.all {
		(*notify)()
	}
}

// Changes returns a channel that is signalled after one or more changes, until unwatch is called.
func (m *Match) Changes() (changed <-chan struct{}, unwatch func()) {
	signals := make(chan struct{}, 1)
	return signals, m.Watch(func() {
		select {
		case signals <- struct{}{}:
		default: // a signal is waiting already
		}
	})
}

// Await returns what a seat sees once the seq is past after. It returns sooner if
// the game is over, the match stops or the context is done.
func (m *Match) Await(ctx context.Context, seat, after int) Snapshot {
	changed, unwatch := m.Changes()
	defer unwatch()
	for {
		now := m.Session.Snapshot(seat)
		if now.Seq > after || now.Over {
			return now
		}
		select {
		case <-changed:
		case <-m.ctx.Done():
			return now
		case <-ctx.Done():
			return now
		}
	}
}
