package league

import (
	"sync"
	"time"
)

// A clock times one seat's answers in one game. It outlasts a connection, so connecting again wins no time.
type clock struct {
	mu sync.Mutex
	// seq is that of the question which is waiting, and since is when that was first asked. It is zero if none is.
	seq   int
	since time.Time
	// spent is how long the bot's machine is known to have had that question, on earlier connections.
	spent time.Duration
	// overdue is how late its earlier answers have been in all, as a bad network can make them.
	overdue     time.Duration
	hasAnswered bool
}

// A timeLimit is what a league allows a bot.
type timeLimit struct {
	// first is for its first answer in a game, and later for each of the others.
	first, later time.Duration
	// outages is for all the time in one game in which a question may not have reached it.
	outages time.Duration
}

// start returns the limit for a question, and how much of that is left. That may be less than nothing.
func (c *clock) start(seq int, limits timeLimit, now time.Time) (limit, left time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.since.IsZero() || seq > c.seq {
		c.seq = seq
		c.since = now
		c.spent = 0
	}
	limit = limits.first
	if c.hasAnswered {
		limit = limits.later
	}
	return limit, min(limit-c.spent, limit+max(limits.outages-c.overdue, 0)-now.Sub(c.since))
}

// cutOff notes that a connection has ended, after the bot's machine had been heard on it for a time.
func (c *clock) cutOff(heardFor time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.spent += max(heardFor, 0)
}

// stop notes an answer to the question, whose limit it is given.
func (c *clock) stop(limit time.Duration, now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.since.IsZero() {
		c.overdue += max(now.Sub(c.since)-limit, 0)
	}
	c.since = time.Time{}
	c.hasAnswered = true
}

// excuse starts the question's time afresh, after trouble on this side.
func (c *clock) excuse() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.since = time.Time{}
}
