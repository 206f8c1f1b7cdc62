package live

import (
	"errors"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/match"
	"gamehall/pacman"
)

// saveProgress is a task that logs the frames which are too old to be rewound, and which the player has had.
func (s *session) saveProgress() error {
	defer s.locked(func() { s.saving = false })
	return s.save(func() int { return min(s.timeline.now().FrameNumber()-rewindFrames, s.lastSeen()) })
}

// saveAll is a task that logs every frame so far, and shows how that went.
func (s *session) saveAll() error {
	defer s.locked(s.show)
	return s.save(func() int { return s.timeline.now().FrameNumber() })
}

// save logs the frames up to one that it asks for while it has mu. The game runs on while the disk works.
func (s *session) save(upTo func() int) error {
	var keys []play.Key
	var reached pacman.State
	var hasNew bool
	s.locked(func() {
		frame := upTo()
		hasNew = s.claimed && frame > s.saved.FrameNumber()
		if hasNew {
			keys = s.timeline.settle(frame)
			reached = s.timeline.settled
		}
	})
	if !hasNew {
		return nil
	}
	err := s.match.Append(s.options.Records(keys, &reached)...)

	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case err == nil:
		s.saved = reached
		s.seq = s.match.Logged()
	case errors.Is(err, match.ErrStale): // another node has the game, and Follow has dealt with that
	default:
		s.halt(cannotSave)
		s.show()
	}
	return err
}

// backToLog puts the game where its log ends, and forgets what was not saved. It needs mu.
func (s *session) backToLog() {
	s.timeline.restart(s.saved)
	s.loggedKeys = nil
}

// stop is the match's last task.
func (s *session) stop() {
	defer s.locked(s.leaveRoom)
	s.locked(func() { s.status.Paused = !s.over() })
	_ = s.saveAll() // the hall has logged any failure
}
