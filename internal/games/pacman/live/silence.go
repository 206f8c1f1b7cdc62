package live

import (
	"slices"
	"time"

	"gamehall/internal/games/pacman/view"
)

// A game must not run on while its player cannot see it, so their connection is watched closely.
const (
	// pingAfter is how long a player may be quiet before they are asked for a sign of life.
	pingAfter = 1200 * time.Millisecond
	// holdAfter is the silence that stops the game.
	holdAfter = 2600 * time.Millisecond
	// listenEvery is how many beats pass between two looks at the connections.
	listenEvery = 8
)

const playerSilent = "The player's connection is silent."

// A seat is the ways in which its player reaches a game.
type seat struct {
	players []*player
	// lastRequest is when the player last acted over HTTP.
	lastRequest time.Time
}

// A player is a connection that holds the seat.
type player struct {
	link link
	// isPage is set for our own page, which asks its player before going on.
	isPage bool
}

// A link is as much of a connection as tells whether it is alive.
type link interface {
	Silence() time.Duration
	Ping()
}

// isSilent pings any quiet connection, and reports whether all have been so for too long.
// A program that plays over HTTP has none, and is never silent.
func (s *seat) isSilent() bool {
	silent := len(s.players) > 0
	for _, p := range s.players {
		silence := p.link.Silence()
		if silence > pingAfter {
			p.link.Ping()
		}
		silent = silent && silence > holdAfter
	}
	return silent && time.Since(s.lastRequest) > holdAfter
}

// holdForSilence stops the frames. For our page that is a pause. Another program may
// not know to resume, so its game goes on once it is heard again. It needs mu.
func (s *session) holdForSilence() {
	wasRunning := s.running()
	s.status = view.Status{Paused: true}
	if slices.ContainsFunc(s.seat.players, func(p *player) bool { return p.isPage }) {
		s.wanted = false
	} else {
		s.status.Trouble = playerSilent
		s.stepIn(retryBeats)
	}
	s.show()
	if wasRunning {
		s.startTask(s.saveAll)
	}
}
