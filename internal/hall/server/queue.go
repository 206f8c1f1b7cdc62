package server

import (
	"context"
	"net/http"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"gamehall/internal/hall/match"
)

// A Queue bounds one kind of work that visitors can ask for. A few jobs run at once,
// some more wait for their turn, and the rest are refused at once.
type Queue struct {
	// what names the jobs, in the plural.
	what    string
	running *semaphore.Weighted
	// size counts the jobs that are running or waiting.
	size  atomic.Int64
	limit int64
}

// NewQueue returns a queue in which so many jobs may run, and so many more may wait.
func NewQueue(what string, running, waiting int64) *Queue {
	return &Queue{what: what, running: semaphore.NewWeighted(running), limit: running + waiting}
}

// Enter waits for a turn, which lasts until leave is called. A request whose client
// has gone gives up its place.
func (q *Queue) Enter(ctx context.Context) (leave func(), err error) {
	if q.size.Add(1) > q.limit {
		q.size.Add(-1)
		return nil, q.busy()
	}
	waiting, cancel := context.WithTimeoutCause(ctx, match.LongestWait, q.busy())
	defer cancel()
	if q.running.Acquire(waiting, 1) != nil {
		q.size.Add(-1)
		return nil, context.Cause(waiting)
	}
	return func() {
		q.running.Release(1)
		q.size.Add(-1)
	}, nil
}

// Run waits for a turn, and then does a job.
func (q *Queue) Run(ctx context.Context, job func() error) error {
	leave, err := q.Enter(ctx)
	if err != nil {
		return err
	}
	defer leave()
	return job()
}

func (q *Queue) busy() error {
	return newError(http.StatusTooManyRequests, "busy", "the server is busy with %s, of which it takes %d at a time; try again shortly", q.what, q.limit)
}
