package match

import (
	"slices"
	"sync"
	"sync/atomic"
)

// watchers are those who want to know when a match changes.
type watchers struct {
	mu sync.Mutex
	// all is replaced and never changed, so that telling takes no lock.
	all atomic.Pointer[[]*func()]
}

// Watch implements [Match].
func (w *watchers) Watch(changed func()) (stop func()) {
	w.edit(func(all []*func()) []*func() { return append(all, &changed) })
	return func() {
		w.edit(func(all []*func()) []*func() {
			return slices.DeleteFunc(all, func(other *func()) bool { return other == &changed })
		})
	}
}

func (w *watchers) list() []*func() {
	if all := w.all.Load(); all != nil {
		return *all
	}
	return nil
}

func (w *watchers) edit(change func([]*func()) []*func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.all.Store(new(change(slices.Clone(w.list()))))
}

func (w *watchers) tell() {
	for _, changed := range w.list() {
		(*changed)()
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
