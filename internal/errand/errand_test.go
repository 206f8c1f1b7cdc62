package errand

import (
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestNoWakeIsLostAndRunsNeverOverlap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { wakeOften(t, nil) })
	// The bubble also fails if a goroutine is left behind.
	synctest.Test(t, func(t *testing.T) {
		crew := NewCrew()
		wakeOften(t, crew)
		crew.Dismiss()
		wakeOften(t, crew)
	})
}

func wakeOften(t *testing.T, crew *Crew) {
	var posted, running atomic.Int64
	var seen int64
	e := &Errand{Crew: crew, Run: func() {
		if running.Add(1) > 1 {
			t.Error("two runs overlap")
		}
		seen = posted.Load()
		running.Add(-1)
	}}
	for round := range int64(200) {
		var wakers sync.WaitGroup
		for range 10 {
			wakers.Go(func() {
				posted.Add(1)
				e.Wake()
			})
		}
		wakers.Wait()
		if synctest.Wait(); seen != 10*(round+1) {
			t.Fatalf("the last run saw %d of %d", seen, posted.Load())
		}
	}
}
