package live

import (
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/match"
)

// Lengths of time, in beats of the frame clock.
const (
	// With the frames that may still be rewound, saveEvery puts each frame on disk within a second.
	saveEvery      = 17
	countdownBeats = 15
	retryBeats     = int(match.RetryEvery / frameTime)
)

const (
	countdownFrom = 3
	// maxUnsaved is how many frames a game may run ahead of a slow disk before it waits.
	maxUnsaved = 60
)

// doWhatIsDue is the session's step. It needs mu.
func (s *session) doWhatIsDue(beat int) {
	switch {
	case s.over():
	case s.wanted && s.attend():
	case s.wanted && s.status.Paused:
		s.startTask(s.retry)
	case !s.claimed:
		s.status = view.Status{Paused: !s.advance(true)}
		s.show()
	case s.status.Paused:
	case s.status.Countdown > 1:
		s.status.Countdown--
		s.stepIn(countdownBeats)
		s.show()
	default:
		s.status.Countdown = 0
		s.playFrame(beat)
	}
}

// playFrame needs mu.
func (s *session) playFrame(beat int) {
	frame := s.timeline.now().FrameNumber()
	if frame-s.saved.FrameNumber() < maxUnsaved && s.mayPlayNext() {
		s.timeline.playTo(frame + 1)
		s.show()
	}
	if s.over() {
		s.startTask(s.saveAll)
		return
	}
	s.stepIn(max(s.slowdown, 1))
	if beat%saveEvery == pingBeat {
		s.seat.ask(s.timeline.now().FrameNumber())
	}
	// All the games of a clock save on the same beat, so that they share one write to the disk.
	if beat%saveEvery == 0 && !s.saving {
		s.saving = true
		s.startTask(s.saveProgress)
	}
}
