package live

import (
	"slices"
	"time"

	"gamehall/internal/games/pacman/view"
)

// A game must not cost its player anything while they cannot see it. So the frames are followed
// by pings, whose answers prove how far the player has got. If those stop, the game goes
// back to there. A lost life is sent only once every frame before it is known to have arrived, so
// no silence, real or staged, can undo one that was shown.
const (
	// pingBeat comes rewindFrames before each save, so that in usual play no save waits for an answer.
	pingBeat = saveEvery - rewindFrames
	// An answer is overdue once a key would be too late as well.
	overdueAfter = rewindFrames * frameTime
	// lateAfter is a break in the picture that is worth playing again.
	lateAfter = 1200 * time.Millisecond
	// holdAfter is the silence that stops the game.
	holdAfter = 2 * time.Second
)

const playerSilent = "The player's connection is silent."

// A seat is the ways in which its player reaches a game.
type seat struct {
	players []*player
	// lastRequest is when the player last acted over HTTP.
	lastRequest time.Time
	// had is the last frame that the player is known to have been brought.
	had int
	// wasLate is set if the last answer was.
	wasLate bool
}

// A player is a connection that holds the seat.
type player struct {
	link link
	// isPage is set for our own page, which asks its player before going on.
	isPage bool
	// askedAt is when a ping was sent that has had no answer, or zero. It followed askedFrame.
	askedAt    time.Time
	askedFrame int
}

// A link is as much of a connection as tells what has reached its other end.
type link interface {
	Ask()
	Answered() bool
}

// isWatched reports whether the player depends on a connection. A program that plays over HTTP does not.
func (s *seat) isWatched() bool {
	return len(s.players) > 0 && time.Since(s.lastRequest) > holdAfter
}

// ask pings each connection that has answered its last ping.
func (s *seat) ask(frame int) {
	for _, p := range s.players {
		if p.askedAt.IsZero() {
			p.askedAt = time.Now()
			p.askedFrame = frame
			p.link.Ask()
		}
	}
}

// listen takes in the answers that have come.
func (s *seat) listen() {
	for _, p := range s.players {
		if !p.askedAt.IsZero() && p.link.Answered() {
			s.had = max(s.had, p.askedFrame)
			p.askedAt = time.Time{}
		}
	}
}

// hasWaited reports whether every connection has kept a ping waiting for so long.
func (s *seat) hasWaited(limit time.Duration) bool {
	isPrompt := func(p *player) bool { return p.askedAt.IsZero() || time.Since(p.askedAt) <= limit }
	return s.isWatched() && !slices.ContainsFunc(s.players, isPrompt)
}

// noteKey takes a key as a sign of life. One that names no frame is from a program that keeps its own time.
func (s *seat) noteKey(frame, now int) {
	s.had = max(s.had, min(frame-1, now))
	if frame == nextFrame {
		for _, p := range s.players {
			p.askedAt = time.Time{}
		}
	}
}

// lastSeen returns the frame that the game would go back to. A bot sees them all. It needs mu.
func (s *session) lastSeen() int {
	now := s.timeline.now().FrameNumber()
	if !s.seat.isWatched() || s.options.Bot != "" {
		s.seat.had = now
	}
	return min(max(s.seat.had, s.timeline.lastBreak, s.timeline.settled.FrameNumber()), now)
}

// stepBack forgets the frames that the player may have missed. They are under maxUnsaved, as none has been saved. It needs mu.
func (s *session) stepBack(frame int) {
	s.timeline.goBack(frame)
	s.seat.had = frame
	for _, p := range s.seat.players {
		p.askedFrame = min(p.askedFrame, frame)
	}
}

// stepBackIfOverdue is for a game that is about to be paused, perhaps because its connection has failed. It needs mu.
func (s *session) stepBackIfOverdue() {
	s.seat.listen()
	if s.running() && s.seat.hasWaited(overdueAfter) {
		s.stepBack(s.lastSeen())
	}
}

// attend listens for the player, and reports whether it has held the game up for them. It needs mu.
func (s *session) attend() (held bool) {
	seen, had := s.lastSeen(), s.seat.had
	isLate := s.seat.hasWaited(lateAfter)
	s.seat.listen()
	switch {
	case s.seat.hasWaited(holdAfter):
		s.holdForSilence()
		return true
	case isLate && s.seat.hasWaited(lateAfter): // there is no answer yet
		return false
	// A connection that is always this slow would never get on.
	case isLate && !s.seat.wasLate && s.running() && s.options.Bot == "":
		s.seat.wasLate = true
		s.stepBack(seen)
		s.status = view.Status{Countdown: countdownFrom}
		s.stepIn(countdownBeats)
		s.show()
		return true
	case !isLate && s.seat.had > had:
		s.seat.wasLate = false
	}
	return false
}

// holdForSilence stops the frames. For our page that is a pause. Another program may
// not know to resume, so its game goes on once it is heard again. It needs mu.
func (s *session) holdForSilence() {
	wasRunning := s.running()
	if wasRunning {
		s.stepBack(s.lastSeen())
	}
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

// mayPlayNext holds back a frame that would cost a life, until the player has all those before it. It needs mu.
func (s *session) mayPlayNext() bool {
	now := s.timeline.now().FrameNumber()
	if s.lastSeen() == now || !s.timeline.nextCostsALife() {
		return true
	}
	s.seat.ask(now)
	s.seat.listen()
	return s.lastSeen() == now
}
