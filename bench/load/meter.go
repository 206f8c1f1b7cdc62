//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
)

// A meter collects a delay for each unit of work that the clients see done.
type meter struct {
	mu      sync.Mutex
	delays  []time.Duration
	refused int
}

func (m *meter) count(delay time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.delays = append(m.delays, delay)
}

func (m *meter) refuse() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.refused++
}

// take returns what has been collected, and starts afresh.
func (m *meter) take() (delays []time.Duration, refused int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delays = m.delays
	refused = m.refused
	m.delays = nil
	m.refused = 0
	return delays, refused
}

// A client plays one match to its end.
type client func(ctx context.Context, at site, m *meter) error

// A result is how a server did under load.
type result struct {
	perCPUSecond, perSecond float64
	median, p99             time.Duration
	refused                 int
}

// measure keeps some matches going on a fresh server, each followed at once by another.
func (b *bench) measure(ctx context.Context, start starter, matches int, play client) (result, error) {
	s, err := start(ctx)
	if err != nil {
		return result{}, err
	}
	defer s.stop()
	var m meter
	var clients sync.WaitGroup
	defer clients.Wait()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	for i := range matches {
		clients.Go(func() {
			// The clients start one after another, over a third of the window.
			delay := b.window / 3 * time.Duration(i) / time.Duration(matches)
			for wait(ctx, delay) == nil {
				delay = 0
				if err := play(ctx, s.siteFor(i), &m); errors.Is(err, errFull) {
					m.refuse()
					delay = 5 * time.Second
				} else if err != nil {
					fail(err)
				}
			}
		})
	}
	if err := wait(ctx, b.window/2); err != nil {
		return result{}, err
	}
	m.take()
	began := time.Now()
	before, _, err := s.usage()
	var delays []time.Duration
	var refused int
	// A short window on a busy machine may see nothing, and is then stretched.
	for err == nil && len(delays) == 0 {
		err = wait(ctx, b.window)
		delays, refused = m.take()
		if len(delays) == 0 && time.Since(began) > time.Minute {
			err = fmt.Errorf("%s did no work", s.processes[0])
		}
	}
	took := time.Since(began)
	after, _, errAfter := s.usage()
	if err := cmp.Or(err, errAfter); err != nil {
		return result{}, err
	}
	slices.Sort(delays)
	count := float64(len(delays))
	return result{count / (after - before), count / took.Seconds(), percentile(delays, 50), percentile(delays, 99), refused}, nil
}

func percentile(sorted []time.Duration, percent int) time.Duration {
	return sorted[min(len(sorted)*percent/100, len(sorted)-1)].Round(100 * time.Microsecond)
}

func wait(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return context.Cause(ctx)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
