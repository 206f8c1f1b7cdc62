package arena

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Jobs share out some games, which are numbered from 0.
type Jobs struct {
	Total             int
	started, finished atomic.Int64
}

// A Job plays one game after another.
type Job func(ctx context.Context, number int) error

// Progress returns how many games have been played, and how many there are.
func (j *Jobs) Progress() (played, total int) { return int(j.finished.Load()), j.Total }

// Share plays every game, so many at a time, unless one fails or the context ends first.
func (j *Jobs) Share(ctx context.Context, count int, newJob func() Job) error {
	jobs := make([]Job, min(count, j.Total))
	for i := range jobs {
		jobs[i] = newJob()
	}
	group, groupContext := errgroup.WithContext(ctx)
	for _, job := range jobs {
		group.Go(func() error { return j.work(groupContext, job) })
	}
	err := group.Wait()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// work plays the next game that nobody has started, until there is none.
func (j *Jobs) work(ctx context.Context, job Job) error {
	for ctx.Err() == nil {
		number := int(j.started.Add(1)) - 1
		if number >= j.Total {
			break
		}
		if err := job(ctx, number); err != nil {
			return err
		}
		j.finished.Add(1)
	}
	return nil
}
