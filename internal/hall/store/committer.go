package store

import (
	"context"
	"errors"
)

// A committer is a node's one writer. Whatever arrives while the disk is syncing
// goes into the next transaction together, so many writes share each sync.
type committer[W any] struct {
	// commit stores a group, and gives each job that it does not keep an error.
	commit         func(group []*job[W])
	jobs           chan *job[W]
	stopping, done chan struct{}
}

type job[W any] struct {
	write W
	err   error
	done  chan struct{}
}

const maxGroup = 512

var errClosed = errors.New("the store is closed")

func newCommitter[W any](commit func([]*job[W])) *committer[W] {
	c := &committer[W]{commit: commit, jobs: make(chan *job[W]), stopping: make(chan struct{}), done: make(chan struct{})}
	go c.run()
	return c
}

func (c *committer[W]) stop() {
	close(c.stopping)
	<-c.done
}

// write stops for the context only while it is waiting its turn. After that the
// caller learns whether the change was kept.
func (c *committer[W]) write(ctx context.Context, write W) error {
	j, err := c.submit(ctx, write)
	if err != nil {
		return err
	}
	<-j.done
	return j.err
}

// writeBefore stops for the context at any point, and the change may then have been kept.
func (c *committer[W]) writeBefore(ctx context.Context, write W) error {
	j, err := c.submit(ctx, write)
	if err != nil {
		return err
	}
	select {
	case <-j.done:
		return j.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *committer[W]) submit(ctx context.Context, write W) (*job[W], error) {
	j := &job[W]{write: write, done: make(chan struct{})}
	select {
	case c.jobs <- j:
		return j, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-c.stopping:
		return nil, errClosed
	}
}

func (c *committer[W]) run() {
	defer close(c.done)
	for {
		select {
		case <-c.stopping:
			return
		case first := <-c.jobs:
			group := c.gather(first)
			c.commit(group)
			for _, j := range group {
				close(j.done)
			}
		}
	}
}

func (c *committer[W]) gather(first *job[W]) []*job[W] {
	group := []*job[W]{first}
	for len(group) < maxGroup {
		select {
		case j := <-c.jobs:
			group = append(group, j)
		default:
			return group
		}
	}
	return group
}

func failAll[W any](group []*job[W], err error) {
	for _, j := range group {
		j.err = err
	}
}
