package match

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"strings"
	"time"

	"gamehall/internal/screen"
	"gamehall/internal/store"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/command"
	"gamehall/tactics"
)

const (
	frameTime = pacman.FrameMillis * time.Millisecond
	// With the rewind, this puts every frame on disk within a second.
	saveEvery = 15
	// A longer stall, as when the machine sleeps, is skipped and not caught up.
	maxCatchUp = 8 * frameTime

	countdownFrom = 3
	countdownStep = 500 * time.Millisecond
)

// Now is the frame for a key that should take effect as soon as it can.
const Now = math.MaxInt

// PacMan is a live game of Pac-Man. It is paused when it loads.
type PacMan struct {
	*actor
	feed[PacManMoment]
	line   *timeline
	status Status
	// due is when the next frame or count is to be shown.
	due     time.Time
	players int
	options PacManOptions
	// claim is this process's name until it has logged its claim to the game.
	claim string
}

// Status is whether a game's frames are running.
type Status struct {
	Paused bool `json:"paused"`
	// Countdown runs down to 0 before a paused game goes on.
	Countdown int `json:"countdown"`
	// Trouble says why the server paused the game itself.
	Trouble string `json:"trouble,omitempty"`
}

// A PacManMoment is a game just after a frame or a change of status.
type PacManMoment struct {
	// Seq is that of the last record in the log.
	Seq    int
	State  pacman.State
	HUD    screen.HUD
	Status Status
}

func newPacMan(a *actor, setup *pacman.Setup, stored store.Match, process string) (*PacMan, error) {
	state, err := ReplayPacMan(setup, stored)
	if err != nil {
		return nil, err
	}
	p := &PacMan{actor: a, line: newTimeline(state), status: Status{Paused: !state.Phase().Ended()}, claim: process}
	if err := json.Unmarshal([]byte(stored.Options), &p.options); err != nil {
		return nil, err
	}
	p.show()
	if p.options.Bot == "" {
		return p, nil
	}
	bot, err := autopilot.New(p.options.Bot)
	if err == nil {
		go p.pilot(bot)
	}
	return p, err
}

// Bot returns the name of the bot that steers, if one does.
func (p *PacMan) Bot() string { return p.options.Bot }

func (p *PacMan) show() { p.publish(PacManMoment{p.logged, p.line.now, p.line.hud, p.status}) }

func (p *PacMan) over() bool { return p.line.now.Phase().Ended() }

// Snapshot implements [Match].
func (p *PacMan) Snapshot(int) Snapshot {
	now := &p.Latest().Moment
	return Snapshot{p.ID(), p.Game(), now.Seq, now.State.View()}
}

// Await implements [Match].
func (p *PacMan) Await(ctx context.Context, after int) {
	p.await(ctx, func(m *PacManMoment) bool { return m.Seq > after || m.State.Phase().Ended() })
}

// Act implements [Match] with a direction, "pause" or "resume". The game runs
// on by itself, so the seq is ignored.
func (p *PacMan) Act(ctx context.Context, _ int, _ *int, text string) error {
	if p.Latest().Moment.State.Phase().Ended() {
		return &tactics.Refusal{Code: tactics.GameOver, Message: "The game is over."}
	}
	switch key, err := command.Parse(text); {
	case err == nil:
		return p.Press(ctx, Now, key)
	case strings.EqualFold(text, "pause"):
		return p.Pause(ctx)
	case strings.EqualFold(text, "resume"):
		return p.Resume(ctx)
	default:
		return &tactics.Refusal{Code: tactics.BadAction, Message: "An action is up, down, left, right, pause or resume."}
	}
}

// Sit counts a player's connection in, and starts a game that has not begun.
// When the last one leaves, the game pauses.
func (p *PacMan) Sit(ctx context.Context) (leave func(), err error) {
	err = p.do(ctx, func() error {
		if p.players++; p.line.now.FrameNumber() == 0 {
			_ = p.resume() // the status tells of any trouble
		}
		return nil
	})
	return func() {
		_ = p.do(context.WithoutCancel(ctx), func() error { // a stopped game is paused already
			if p.players--; p.players == 0 {
				return p.pause()
			}
			return nil
		})
	}, err
}

// Press applies a key just before the frame that the player was about to see.
func (p *PacMan) Press(ctx context.Context, frame int, key command.Command) error {
	if p.Bot() != "" {
		return &tactics.Refusal{Code: tactics.NotYourTurn, Message: "A bot is steering."}
	}
	return p.press(ctx, frame, key)
}

func (p *PacMan) press(ctx context.Context, frame int, key command.Command) error {
	return p.do(ctx, func() error {
		if p.over() {
			return nil
		}
		if p.line.press(frame, key); p.over() {
			p.finishFrame()
		}
		return nil
	})
}

// Pause stops the frames.
func (p *PacMan) Pause(ctx context.Context) error { return p.do(ctx, p.pause) }

// Resume starts the frames again, after a countdown.
func (p *PacMan) Resume(ctx context.Context) error { return p.do(ctx, p.resume) }

func (p *PacMan) pause() error {
	if p.over() || p.status.Paused {
		return nil
	}
	defer p.show()
	p.status = Status{Paused: true}
	return p.saveTo(p.line.now.FrameNumber())
}

func (p *PacMan) resume() error {
	if !p.status.Paused {
		return nil
	}
	defer p.show()
	if p.claim != "" {
		if err := p.append(store.Record{Kind: store.Claim, Frame: p.line.settled.FrameNumber(), Text: p.claim}); err != nil {
			return p.halt(err)
		}
		p.claim = ""
	}
	p.status, p.due = Status{}, time.Now()
	if p.line.now.FrameNumber() == 0 { // READY! is countdown enough
		p.wakeAfter(frameTime)
	} else {
		p.status.Countdown = countdownFrom
		p.wakeAfter(countdownStep)
	}
	return nil
}

// wakeAfter counts from when the last step was due, so that lateness does not add up.
func (p *PacMan) wakeAfter(d time.Duration) {
	if p.due = p.due.Add(d); time.Since(p.due) > maxCatchUp {
		p.due = time.Now()
	}
	p.alarm.Reset(time.Until(p.due))
}

func (p *PacMan) wake() {
	if p.status.Paused || p.over() {
		return
	}
	if p.status.Countdown = max(p.status.Countdown-1, 0); p.status.Countdown > 0 {
		p.show()
		p.wakeAfter(countdownStep)
		return
	}
	p.line.playTo(p.line.now.FrameNumber() + 1)
	p.finishFrame()
	p.wakeAfter(frameTime)
}

// finishFrame saves what is due, and a result always, before showing the frame.
func (p *PacMan) finishFrame() {
	frame := p.line.now.FrameNumber()
	if p.over() {
		_ = p.saveTo(frame) // the status tells of any trouble
	} else if frame-rewindFrames >= p.line.settled.FrameNumber()+saveEvery {
		_ = p.saveTo(frame - rewindFrames)
	}
	p.show()
}

func (p *PacMan) saveTo(frame int) error {
	if err := p.line.settle(frame, p.append); err != nil {
		return p.halt(err)
	}
	return nil
}

// halt pauses the game where its log ends, since it cannot be saved any further.
func (p *PacMan) halt(err error) error {
	p.line.revert()
	p.status = Status{Paused: true, Trouble: "The server cannot save this game just now."}
	if errors.Is(err, ErrStale) {
		p.status.Trouble = "This game has gone on somewhere else."
	}
	return err
}

func (p *PacMan) retire() { _ = p.pause() } // append has logged any trouble
