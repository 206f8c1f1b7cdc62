package match

import (
	"time"

	"gamehall/internal/hall/store"
	"gamehall/tactics"
)

const (
	// maxPlay is how long a card game may be played for; the player then on turn loses.
	maxPlay = 24 * time.Hour
	// A longer gap between actions is a break, and not play.
	longestThought = time.Minute
)

// A turnClock times a card game from its records, so it survives a restart.
type turnClock struct {
	// limit is how long a turn may last, or 0.
	limit                 time.Duration
	turnBegan, lastAction time.Time
	played                time.Duration
}

func (c *turnClock) note(action tactics.Action, at time.Time) {
	c.played += min(max(at.Sub(c.lastAction), 0), longestThought)
	if c.lastAction = at; action.Verb == tactics.End {
		c.turnBegan = at
	}
}

// deadline returns when the present turn ends by itself, or the zero time. No
// clock runs until the guest has come.
func (c *turnClock) deadline(guest store.Seat) time.Time {
	if c.limit == 0 || guest.Taken.IsZero() {
		return time.Time{}
	}
	if guest.Taken.After(c.turnBegan) {
		return guest.Taken.Add(c.limit)
	}
	return c.turnBegan.Add(c.limit)
}
