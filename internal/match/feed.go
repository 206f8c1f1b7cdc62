package match

import (
	"slices"
	"sync"
	"sync/atomic"
)

// A Watcher wants to know when a match changes or stops.
type Watcher interface {
	// Changed must not wait, act on the match, or start or stop watching it.
	Changed()
}

// A bell is a watcher that can be waited for.
type bell chan struct{}

func (b bell) Changed() {
	select {
	case b <- struct{}{}:
	default:
	}
}

type watchers struct {
	mu  sync.Mutex
	all []Watcher
	// room holds the usual few, where the processor's cache has them already.
	room [2]Watcher
}

// Watch implements [Match].
func (w *watchers) Watch(watcher Watcher) (stop func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.all == nil {
		w.all = w.room[:0]
	}
	if w.all = append(w.all, watcher); cap(w.all) > len(w.room) {
		clear(w.room[:])
	}
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.all = slices.DeleteFunc(w.all, func(other Watcher) bool { return other == watcher })
	}
}

func (w *watchers) tell() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, watcher := range w.all {
		watcher.Changed()
	}
}

// An Update is one link in the chain of a card game's moments. The actor only adds
// links, and each reader follows at its own pace, so none can hold it up.
type Update struct {
	Moment TacticsMoment
	next   atomic.Pointer[Update]
}

// Next returns the following update, or nil if there is none yet.
func (u *Update) Next() *Update { return u.next.Load() }
