package host

import "gamehall/internal/hall/match"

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

// stepIn makes the game's next step some beats from now. It needs mu.
func (s *session) stepIn(beats int) {
	s.beatsLeft = beats
	if !s.onClock {
		s.onClock = true
		s.host.clocks.add(s)
	}
}

// beat is called by the frame clock, and reports whether the game wants another.
// Many games share a clock, so it never waits for the store or for a client.
func (s *session) beat(number int) (more bool) {
	defer s.match.StopOnPanic()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.match.Stopped() {
		return false
	}
	s.beatsLeft--
	if s.beatsLeft == 0 {
		s.step(number)
	}
	s.onClock = s.beatsLeft > 0
	return s.onClock
}

// step does what is due. It needs mu.
func (s *session) step(beat int) {
	// A game that is not playing a frame on every beat has few steps, so it listens at each.
	listens := beat%listenEvery == 0 || s.status.Paused || s.status.Countdown > 0 || s.slowdown > 1
	switch {
	case s.over():
	case s.wanted && listens && s.playerIsSilent():
		s.holdForSilence()
	case s.wanted && s.status.Paused:
		s.startTask(s.retry)
	case !s.claimed:
		s.showNextLoggedFrame()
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
	if frame-s.saved.FrameNumber() < maxUnsaved {
		s.timeline.playTo(frame + 1)
		s.show()
	}
	if s.over() {
		s.startTask(s.saveAll)
		return
	}
	s.stepIn(max(s.slowdown, 1))
	// All the games of a clock save on the same beat, so that they share one write to the disk.
	if beat%saveEvery == 0 && !s.saving {
		s.saving = true
		s.startTask(s.saveProgress)
	}
}
