package match

import (
	"context"
	"sync/atomic"
)

// An Update is one link in the chain of a match's moments. The actor only adds
// links, and each reader follows at its own pace, so none can hold it up.
type Update[T any] struct {
	Moment T
	next   *Update[T]
	ready  chan struct{}
}

// Ready is closed when [Update.Next] may be called.
func (u *Update[T]) Ready() <-chan struct{} { return u.ready }

// Next returns the following update, or nil if the actor has stopped.
func (u *Update[T]) Next() *Update[T] { return u.next }

// A feed is the newest end of a chain of updates.
type feed[T any] struct{ latest atomic.Pointer[Update[T]] }

// Latest returns the present moment.
func (f *feed[T]) Latest() *Update[T] { return f.latest.Load() }

func (f *feed[T]) publish(moment T) {
	u := &Update[T]{Moment: moment, ready: make(chan struct{})}
	if last := f.latest.Swap(u); last != nil {
		last.next = u
		close(last.ready)
	}
}

func (f *feed[T]) close() { close(f.Latest().ready) }

func (f *feed[T]) await(ctx context.Context, enough func(*T) bool) {
	for u := f.Latest(); u != nil && !enough(&u.Moment); u = u.next {
		select {
		case <-u.ready:
		case <-ctx.Done():
			return
		}
	}
}
