package live

import (
	"errors"
	"slices"

	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/match"
)

// The troubles that hold a game up. It goes on by itself when they pass.
const (
	cannotSave = "The server cannot save this game just now."
	noRoom     = "The server is full. This game starts when there is room."
)

// sit counts in a connection of the player's. It starts a game that has not begun,
// and brings any other to this node. When the last connection leaves, the game pauses.
// If any of that fails, the game's status says so.
func (s *session) sit(p *player) (leave func()) {
	_ = s.match.Do(func() error {
		var begun, remote bool
		s.locked(func() {
			s.seat.players = append(s.seat.players, p)
			begun = s.saved.FrameNumber() > 0 || s.timeline.now().FrameNumber() > 0
			remote = s.remote()
		})
		switch {
		case !begun:
			return s.resume()
		case remote:
			return s.claim()
		default:
			return nil
		}
	})
	return func() { _ = s.match.Do(func() error { return s.leave(p) }) }
}

func (s *session) leave(p *player) error {
	var last bool
	s.locked(func() {
		if len(s.seat.players) == 1 {
			s.stepBackIfOverdue()
		}
		s.seat.players = slices.DeleteFunc(s.seat.players, func(other *player) bool { return other == p })
		last = len(s.seat.players) == 0
	})
	if !last {
		return nil
	}
	return s.pause()
}

// Pause stops the frames, on whichever node they are being played.
func (s *session) Pause() error {
	return s.match.Do(func() error {
		err := s.pause()
		if err != nil && !errors.Is(err, match.ErrStale) {
			return err
		}
		if s.isRemote() {
			return s.claim()
		}
		return err
	})
}

// pause is a task that stops the frames on this node, and saves them.
func (s *session) pause() error {
	var wasWanted bool
	s.locked(func() {
		wasWanted = s.wanted && !s.over()
		if wasWanted {
			s.stepBackIfOverdue()
			s.wanted = false
			s.status = view.Status{Paused: true}
		}
	})
	if !wasWanted {
		return nil
	}
	return s.saveAll()
}

// Resume starts the frames again on this node, after a countdown.
func (s *session) Resume() error { return s.match.Do(s.resume) }

func (s *session) resume() error {
	var needless, full bool
	s.locked(func() {
		needless = s.over() || s.running()
		full = s.host.Running() >= s.roomLimit()
	})
	if needless {
		return nil
	}
	var err error
	if !full {
		err = s.claim()
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.show()
	// This comes after the claim, which may learn of a rival's and then unsets it.
	s.wanted = true
	s.seat.had = s.timeline.now().FrameNumber()
	switch {
	case err != nil || s.over():
		return err
	case full || !s.takeRoom():
		s.halt(noRoom)
		return s.host.errTooManyRunning()
	case s.timeline.now().FrameNumber() == 0: // READY! is countdown enough
		s.status = view.Status{}
		s.stepIn(1)
	default:
		s.status = view.Status{Countdown: countdownFrom}
		s.stepIn(countdownBeats)
	}
	return nil
}

// retry is a task that resumes a game which trouble held up, unless its player
// has moved to another node meanwhile.
func (s *session) retry() error {
	if err := s.match.CatchUp(); err != nil {
		s.locked(func() { s.stepIn(retryBeats) })
		return err
	}
	var wanted bool
	s.locked(func() { wanted = s.wanted })
	if !wanted {
		return nil
	}
	return s.resume()
}

// halt pauses the game where its log ends, and tries again later. It needs mu.
func (s *session) halt(trouble string) {
	s.backToLog()
	s.status = view.Status{Paused: true, Trouble: trouble}
	s.stepIn(retryBeats)
}

// roomLimit is how many games may be running once this one is. A game that has
// begun may go a quarter over, so that a pause does not cost it its place. It needs mu.
func (s *session) roomLimit() int {
	limit := s.host.maxRunning
	if s.saved.FrameNumber() > 0 {
		limit += (limit + 3) / 4
	}
	return limit
}

// takeRoom counts the game among the running ones, if there is room. It needs mu.
func (s *session) takeRoom() bool {
	s.leaveRoom()
	s.counted = true
	s.match.SetRunning(true)
	if int(s.host.running.Add(1)) > s.roomLimit() {
		s.leaveRoom()
	}
	return s.counted
}

// leaveRoom needs mu.
func (s *session) leaveRoom() {
	if s.counted {
		s.counted = false
		s.match.SetRunning(false)
		s.host.running.Add(-1)
	}
}
