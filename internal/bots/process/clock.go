package process

import (
	"context"
	"time"
)

// A stopwatch returns how much of the time since it was last called is held against a program.
type stopwatch func() time.Duration

// lookEvery is how often a stopwatch is read. Most answers come before the first look, and so cost nothing to time.
const lookEvery = 20 * time.Millisecond

// awaitInTime waits for a value, until the context ends or the process with an id has used up a limit.
func awaitInTime[T any](ctx context.Context, values <-chan T, id int, limit time.Duration) (value T, came bool) {
	looks := time.NewTicker(lookEvery)
	defer looks.Stop()
	lap := newStopwatch(id)
	for used := time.Duration(0); used < limit || len(values) > 0; {
		select {
		case value = <-values:
			return value, true
		case <-ctx.Done():
			return value, false
		case <-looks.C:
			used += lap()
		}
	}
	return value, false
}
