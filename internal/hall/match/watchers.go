package match

import (
	"context"
	"slices"
	"sync"
)

// watchers are the channels of those who want to know when a match changes.
type watchers struct {
	mu     sync.Mutex
	all    []chan struct{}
	closed bool
}

// Watch returns a channel that gets a signal after the match changes, and that is
// closed when the match stops. Several changes may give one signal, so a slow
// watcher holds nobody up. Call unwatch when it is no longer wanted.
func (m *Match) Watch() (changed <-chan struct{}, unwatch func()) {
	w := &m.watchers
	signal := make(chan struct{}, 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		close(signal)
	} else {
		w.all = append(w.all, signal)
	}
	return signal, func() { w.remove(signal) }
}

// Changed tells the watchers that there is something new to see. It never waits.
func (m *Match) Changed() {
	m.watchers.mu.Lock()
	defer m.watchers.mu.Unlock()
	for _, signal := range m.watchers.all {
		select {
		case signal <- struct{}{}:
		default: // it has a signal waiting already
		}
	}
}

// Await returns what a seat sees once the seq is past after. It returns sooner if
// the game is over, the match stops or the context is done.
func (m *Match) Await(ctx context.Context, seat, after int) Snapshot {
	changed, unwatch := m.Watch()
	defer unwatch()
	for {
		now := m.Session.Snapshot(seat)
		if now.Seq > after || now.Over || m.Stopped() {
			return now
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return now
		}
	}
}

func (w *watchers) remove(signal chan struct{}) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.all = slices.DeleteFunc(w.all, func(other chan struct{}) bool { return other == signal })
}

func (w *watchers) closeAll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, signal := range w.all {
		close(signal)
	}
	w.all = nil
	w.closed = true
}
