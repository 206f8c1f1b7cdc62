// Package errand runs work on a goroutine that exists only while there is work,
// so that a great many idle matches and sockets cost no stacks.
package errand

import "sync/atomic"

// An Errand is a function that is run on demand, and never twice at once.
type Errand struct {
	Run func()
	// Crew, unless nil, lends the goroutine.
	Crew  *Crew
	wakes atomic.Int64
}

// Wake makes sure that a run starts after this call. It never waits.
func (e *Errand) Wake() {
	switch {
	case e.wakes.Add(1) > 1:
	case e.Crew == nil:
		go e.work()
	default:
		e.Crew.send(e)
	}
}

func (e *Errand) work() {
	for heard := e.wakes.Load(); heard > 0; heard = e.wakes.Add(-heard) {
		e.Run()
	}
}
