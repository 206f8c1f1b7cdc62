package arena

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"gamehall/internal/bots"
)

// Progress is how far an arena has got with one stage of its work, such as "games".
type Progress struct {
	Stage       string
	Done, Total int
}

// jobs share out the work of one stage after another.
type jobs struct{ now atomic.Pointer[stage] }

// A stage is some pieces of work, which are numbered from 0.
type stage struct {
	name              string
	total             int
	started, finished atomic.Int64
}

// A job does the piece with a number, at a table that nothing else is using.
type job func(ctx context.Context, number int, table *bots.Table) error

// Progress implements [Arena].
func (j *jobs) Progress() Progress {
	s := j.now.Load()
	if s == nil {
		return Progress{}
	}
	return Progress{s.name, int(s.finished.Load()), s.total}
}

// share does every piece of a stage, so many at a time, unless one fails or the context ends first.
func (j *jobs) share(ctx context.Context, o Options, name string, total int, do job) error {
	s := &stage{name: name, total: total}
	j.now.Store(s)
	group, groupContext := errgroup.WithContext(ctx)
	for range min(o.Jobs, total) {
		group.Go(func() error { return s.work(groupContext, bots.NewTable(o.Setup), do) })
	}
	err := group.Wait()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// work does the next piece that nobody has started, until there is none.
func (s *stage) work(ctx context.Context, table *bots.Table, do job) error {
	for ctx.Err() == nil {
		number := int(s.started.Add(1)) - 1
		if number >= s.total {
			break
		}
		if err := do(ctx, number, table); err != nil {
			return err
		}
		s.finished.Add(1)
	}
	return nil
}
