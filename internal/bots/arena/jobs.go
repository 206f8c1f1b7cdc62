package arena

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"gamehall/internal/bots"
)

// jobs share out some games, which are numbered from 0.
type jobs struct {
	total             int
	started, finished atomic.Int64
}

// A job plays the game with a number, at a table that nothing else is using.
type job func(ctx context.Context, number int, table *bots.Table) error

// Progress implements [Arena].
func (j *jobs) Progress() (played, total int) { return int(j.finished.Load()), j.total }

// share plays every game, so many at a time, unless one fails or the context ends first.
func (j *jobs) share(ctx context.Context, o Options, play job) error {
	group, groupContext := errgroup.WithContext(ctx)
	for range min(o.Jobs, j.total) {
		group.Go(func() error { return j.work(groupContext, bots.NewTable(o.Setup), play) })
	}
	err := group.Wait()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// work plays the next game that nobody has started, until there is none.
func (j *jobs) work(ctx context.Context, table *bots.Table, play job) error {
	for ctx.Err() == nil {
		number := int(j.started.Add(1)) - 1
		if number >= j.total {
			break
		}
		if err := play(ctx, number, table); err != nil {
			return err
		}
		j.finished.Add(1)
	}
	return nil
}
