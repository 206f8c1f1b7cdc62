package pacman

// Lengths of time. All but the first are in frames.
const (
	// FrameMillis is the length of a frame, whatever the display's rate.
	FrameMillis = 34
	// ReadyFrames is how long READY! shows.
	ReadyFrames = 100
	// EndFrames is how long GAME OVER or YOU WIN! shows.
	EndFrames = 147
	// MaxFrames is 24 hours. A game still going after that is lost.
	MaxFrames = 24 * 60 * 60 * 1000 / FrameMillis

	mouthFrames = 8
)

// Seconds returns how long a number of frames lasts.
func Seconds(frames int) float64 { return float64(frames) * FrameMillis / 1000 }

// A Phase is a part of a game with its own screen.
type Phase uint8

// The phases.
const (
	Ready Phase = iota
	Playing
	GameOver
	Won
)

// Ended reports whether the phase is one of the two end screens.
func (p Phase) Ended() bool { return p >= GameOver }

func (p Phase) String() string { return [...]string{"ready", "playing", "gameover", "won"}[p] }

// MarshalText implements [encoding.TextMarshaler].
func (p Phase) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// A Mode is how a ghost behaves for a while.
type Mode uint8

// The modes.
const (
	Scatter Mode = iota
	Chase
	Frightened
	// Waiting is an eaten ghost at its start.
	Waiting
)

func (m Mode) String() string { return [...]string{"scatter", "chase", "frightened", "waiting"}[m] }

// MarshalText implements [encoding.TextMarshaler].
func (m Mode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// Stint returns the level's speed and length for a mode. Waiting has neither.
func (l *Level) Stint(m Mode) Stint {
	switch m {
	case Scatter:
		return l.Scatter
	case Chase:
		return l.Chase
	case Frightened:
		return l.Frightened
	default:
		return Stint{}
	}
}

// other returns chase for scatter, and scatter for chase.
func (m Mode) other() Mode {
	if m == Scatter {
		return Chase
	}
	return Scatter
}

// beginMode starts a mode at the given frame, or the other one if the level
// skips it.
func (s *State) beginMode(m Mode, first int) {
	if s.level.Stint(m).Frames == 0 {
		m = m.other()
	}
	s.inFright = false
	s.mode = m
	s.modeEnds = first + s.level.Stint(m).Frames - 1
}

func (s *State) changeMode() {
	if s.inFright {
		s.endFright()
	} else {
		s.beginMode(s.mode.other(), s.frame)
	}
}
