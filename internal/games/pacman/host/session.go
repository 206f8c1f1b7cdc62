package host

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

// nextFrame is the frame for a key that should take effect as soon as it can.
const nextFrame = math.MaxInt

// A session is a live game of Pac-Man. It is paused when it loads.
//
// Anything that uses the store is a task of the match, and may take a while.
// Frames and keys must not wait for that, so they need only mu.
type session struct {
	host    *Host
	match   *match.Match
	options play.Options
	pilot   *pilot // nil unless a built-in bot steers
	// waiting is for a game that an outside bot steers. Only the match's tasks use it.
	waiting *waitingGame

	// mu guards the rest. It is never held while waiting for the store.
	mu sync.Mutex
	// saved is the game as its log has it, and seq is that of the log's last record.
	saved pacman.State
	seq   int
	// timeline is the game as it is now.
	timeline timeline
	status   view.Status
	// slowdown is how many beats a frame takes in slow motion, or 0.
	slowdown int
	// keyFrame is the frame that came with the player's last key.
	keyFrame int
	// shown is what clients may see, and display is what the viewers have been sent.
	shown   view.Moment
	display view.Display
	viewers []viewer

	players []*player
	// lastRequest is when the player last acted over HTTP.
	lastRequest time.Time
	// wanted is whether the player asked for the game to run, whether or not it can.
	wanted bool
	// claimed is whether this session wrote the log's last claim, and so may play frames.
	claimed bool
	// counted is whether the game is among the host's running ones.
	counted bool
	// saving is whether a task has been started to save the latest frames.
	saving bool
	// loggedKeys are another node's keys that have yet to be shown here.
	loggedKeys []play.Key

	// onClock is whether the frame clock has the game, and beatsLeft is how many
	// beats will pass until its next step.
	onClock   bool
	beatsLeft int
}

// Load implements [server.Game].
func (h *Host) Load(m *match.Match, stored record.Match) (match.Session, error) {
	setup, err := h.setups.Get(m.Context(), stored.Content)
	if err != nil {
		return nil, err
	}
	s := &session{host: h, match: m, seq: len(stored.Records)}
	if err := json.Unmarshal([]byte(stored.Options), &s.options); err != nil {
		return nil, err
	}
	s.saved, err = play.Load(setup.Value, stored)
	if err != nil {
		return nil, err
	}
	s.timeline.start(s.saved)
	s.status.Paused = !s.over() && !s.waitsForBot()
	s.show()
	if s.options.Bot != "" && !s.waitsForBot() {
		s.pilot, err = startPilot(s)
	}
	m.OnStop(s.stop)
	m.OnRelay(s.takeRelayedKey)
	return s, err
}

// locked runs a function while holding mu.
func (s *session) locked(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
}

// over needs mu.
func (s *session) over() bool { return s.timeline.now().Phase().Ended() }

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
	s.shown.State = *s.timeline.now()
	s.shown.HUD = s.timeline.hud
	s.shown.Status = s.status
	s.shown.Status.Slowdown = s.slowdown
	s.shown.KeyFrame = s.keyFrame
	s.sendFrame()
	s.match.Changed()
	if s.pilot != nil && !s.remote() {
		s.pilot.consider(&s.shown.State)
	}
}

// moment returns a copy of what clients are sent.
func (s *session) moment() view.Moment {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.shown
}

// Snapshot implements [match.Session].
func (s *session) Snapshot(int) match.Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return match.Snapshot{Seq: s.seq, Over: s.shown.State.Phase().Ended(), View: s.shown.State.View()}
}

// Act implements [match.Session] with a direction, "pause" or "resume". The game
// runs on by itself, so the seq is ignored.
func (s *session) Act(ctx context.Context, _ int, _ *int, action string) error {
	if now := s.moment(); now.State.Phase().Ended() {
		return &match.Refusal{Code: "game-over", Message: "The game is over."}
	}
	s.locked(func() { s.lastRequest = time.Now() })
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
	if s.pilot != nil {
		return &match.Refusal{Code: "not-your-turn", Message: "A bot is steering."}
	}
	if s.match.Stopped() {
		return match.ErrStopped
	}
	var remote bool
	s.locked(func() { remote = s.remote() })
	if remote {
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
	s.timeline.press(frame, key)
	if frame != nextFrame && s.pilot == nil {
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
