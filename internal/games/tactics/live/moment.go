package live

import (
	"sync/atomic"
	"time"

	"gamehall/internal/games/tactics/play"
	"gamehall/tactics"
)

// A moment is the game just after a move, or just after its guest came. It never changes.
//
// Each moment links to the one after it. The session only adds to that chain, and each
// client follows it at its own pace, so no client can hold the match up.
type moment struct {
	game play.Game
	past play.Past
	// events are what the move did, secrets included.
	events []tactics.Event
	// waiting is set until the invited player has come.
	waiting bool
	// deadline is when the turn ends by itself, or zero.
	deadline time.Time
	next     atomic.Pointer[moment]
}

// seq counts the moves so far.
func (m *moment) seq() int { return m.game.Seq }

// knownTo returns what a seat may know of the game.
func (m *moment) knownTo(seat tactics.Seat) tactics.Knowledge { return m.game.State.KnownTo(seat) }

// seenBy returns what the move did, as a seat saw it.
func (m *moment) seenBy(seat tactics.Seat) []tactics.Event { return tactics.SeenBy(seat, m.events) }

// publish adds a moment to the chain, and tells the watchers.
func (s *Session) publish(now *moment) {
	now.past = s.past
	guest := s.match.GuestSeat()
	now.waiting = guest.Number != 0 && guest.TokenHash == ""
	if !now.game.State.Over() {
		now.deadline = s.clock.deadline(guest.Taken)
	}
	if last := s.latest.Load(); last != nil {
		last.next.Store(now)
	}
	s.latest.Store(now)
	s.match.Changed()
}
