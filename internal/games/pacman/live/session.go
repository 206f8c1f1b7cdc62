package live

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/match"
	"gamehall/pacman/command"
)

// nextFrame is the frame for a key that should take effect as soon as it can.
const nextFrame = math.MaxInt

// A session is a game whose frames run on the clock, for a person or a [pilot]. It is paused
// when it loads. While another node plays the frames, it only follows the log.
type session struct {
	*follower

	// The follower's mu guards the rest.
	seat   seat
	status view.Status
	// slowdown is how many beats a frame takes in slow motion, or 0.
	slowdown int
	// keyFrame is the frame that came with the player's last key.
	keyFrame int
	// wanted is whether the player asked for the game to run, whether or not it can.
	wanted bool
	// claimed is whether this session wrote the log's last claim, and so may play frames.
	claimed bool
	// counted is whether the game is among the host's running ones.
	counted bool
	// saving is whether a task has been started to save the latest frames.
	saving bool
}

func newSession(f *follower) (*session, error) {
	s := &session{follower: f, status: view.Status{Paused: !f.over()}}
	s.step = s.doWhatIsDue
	s.show()
	s.match.OnStop(s.stop)
	s.match.OnRelay(s.takeRelayedKey)
	if s.options.Bot == "" {
		return s, nil
	}
	return s, startPilot(s)
}

// locked runs a function while holding mu.
func (s *session) locked(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

// running reports whether this node is playing the frames. It needs mu.
func (s *session) running() bool { return s.claimed && !s.status.Paused && !s.over() }

// show lets clients see the game as it is now. It needs mu.
func (s *session) show() {
	if !s.running() {
		s.leaveRoom()
	}
	// A crash may lose the last few frames, but it must never take back a result that someone has seen.
	if s.over() && !s.saved.Phase().Ended() {
		return
	}
	status := s.status
	status.Slowdown = s.slowdown
	s.draw(status, s.keyFrame)
}

// Act implements [match.Session] with a direction, "pause" or "resume". The game
// runs on by itself, so the seq is ignored.
func (s *session) Act(ctx context.Context, _ int, _ *int, action string) error {
	if now := s.screen.moment(); now.State.Phase().Ended() {
		return &match.Refusal{Code: "game-over", Message: "The game is over."}
	}
	s.locked(func() { s.seat.lastRequest = time.Now() })
	key, err := command.Parse(action)
	switch {
	case err == nil:
		return s.Press(ctx, nextFrame, key)
	case strings.EqualFold(action, "pause"):
		return s.Pause()
	case strings.EqualFold(action, "resume"):
		return s.Resume()
	default:
		return &match.Refusal{Code: "bad-action", Message: "An action is up, down, left, right, pause or resume."}
	}
}

// Press applies a player's key just before the frame that they were about to see.
func (s *session) Press(ctx context.Context, frame int, key command.Command) error {
	if s.options.Bot != "" {
		return errBotSteers
	}
	if s.match.Stopped() {
		return match.ErrStopped
	}
	if s.isRemote() {
		return s.match.Relay(ctx, key.String())
	}
	return s.press(frame, key)
}

// press does nothing if another node plays the frames.
func (s *session) press(frame int, key command.Command) error {
	defer s.match.StopOnPanic()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.over() || s.remote() {
		return nil
	}
	if s.options.Bot == "" {
		s.seat.noteKey(frame, s.timeline.now().FrameNumber())
	}
	s.timeline.press(frame, key)
	if frame != nextFrame && s.options.Bot == "" {
		s.keyFrame = frame
	}
	if s.over() { // the frames that were played again have ended the game
		s.startTask(s.saveAll)
	}
	if s.status.Trouble == cannotSave {
		return match.ErrUnsaved
	}
	return nil
}

// SlowDown makes each frame last for so many beats, in practice.
func (s *session) SlowDown(times int) error {
	if !s.options.Practice || !slices.Contains([]int{1, 2, 4}, times) {
		return errors.New("slowdown takes 1, 2 or 4, and is only for a game of practice")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.slowdown = times
	s.show()
	return nil
}

// startTask runs a task without waiting for it. If it fails, the game's status says so.
func (s *session) startTask(task func() error) {
	go func() { _ = s.match.Do(task) }()
}
