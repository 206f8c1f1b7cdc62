package errand

import (
	"runtime"
	"sync/atomic"
)

// spare is how many of a crew's goroutines may wait for work.
const spare = 256

// A Crew keeps some goroutines between errands, as growing a new one's stack
// can cost more than the errand. It never makes one wait.
type Crew struct {
	errands chan *Errand
	waiting atomic.Int64
}

// NewCrew returns a crew, which must be dismissed.
func NewCrew() *Crew { return &Crew{errands: make(chan *Errand)} }

func (c *Crew) send(e *Errand) {
	select {
	case c.errands <- e:
	default:
		go c.serve(e)
	}
}

func (c *Crew) serve(e *Errand) {
	for e != nil {
		e.work()
		if e = nil; c.waiting.Add(1) <= spare {
			e = <-c.errands
		}
		c.waiting.Add(-1)
	}
}

// Dismiss ends the goroutines that wait, and lets no more do so. Errands are still run.
func (c *Crew) Dismiss() {
	for c.waiting.Add(spare); c.waiting.Load() > spare; runtime.Gosched() {
		select {
		case c.errands <- nil:
		default:
		}
	}
}
