//go:build !linux

package process

import "time"

// newStopwatch counts all the time that passes, as only Linux says whether a process is waiting for a core.
func newStopwatch(int) stopwatch {
	last := time.Now()
	return func() time.Duration {
		passed := time.Since(last)
		last = last.Add(passed)
		return passed
	}
}
