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
	// wanted is whether the player asked for the game to run, whether or not it can.
	wanted bool
	// claimed is whether this actor wrote the log's last claim, and so may play frames.
	claimed bool
	// counted is whether the game is among the hall's running ones.
	counted bool
	// ahead are another node's records that are not yet shown.
	ahead []store.Record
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
	// remote is set if any frames are played by another node.
	remote bool
}

func newPacMan(a *actor, setup *pacman.Setup, stored store.Match) (*PacMan, error) {
	state, err := ReplayPacMan(setup, stored)
	if err != nil {
		return nil, err
	}
	p := &PacMan{actor: a, line: newTimeline(state), status: Status{Paused: !state.Phase().Ended()}}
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

func (p *PacMan) show() {
	if p.status.Paused || p.over() || !p.claimed {
		p.leaveRoom()
	}
	p.publish(p.moment())
}

func (p *PacMan) moment() PacManMoment {
	return PacManMoment{p.logged, p.line.now, p.line.hud, p.status, p.remote()}
}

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

// Sit counts a player's connection in, brings the game to this node, and starts
// it if it has not begun. When the last one leaves, the game pauses.
func (p *PacMan) Sit(ctx context.Context) (leave func(), err error) {
	err = p.do(ctx, func() error {
		if p.players++; p.line.now.FrameNumber() == 0 {
			_ = p.resume() // the status tells of any trouble
		} else if p.remote() {
			_ = p.claim() // likewise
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
	switch {
	case p.Bot() != "":
		return &tactics.Refusal{Code: tactics.NotYourTurn, Message: "A bot is steering."}
	case p.Latest().Moment.remote:
		return p.hall.Peers.Relay(ctx, store.Notice{Match: p.ID(), Input: key.String()})
	default:
		return p.do(ctx, func() error { return p.press(frame, key) })
	}
}

func (p *PacMan) press(frame int, key command.Command) error {
	if p.over() || p.remote() {
		return nil
	}
	if p.line.press(frame, key); p.over() {
		p.finishFrame()
	}
	if p.status.Trouble == cannotSave {
		return ErrUnsaved
	}
	return nil
}

// Pause stops the frames, wherever they are being played.
func (p *PacMan) Pause(ctx context.Context) error {
	return p.do(ctx, func() error {
		if err := p.pause(); err != nil && !errors.Is(err, ErrStale) || !p.remote() {
			return err
		}
		return p.claim()
	})
}

// Resume starts the frames again on this node, after a countdown.
func (p *PacMan) Resume(ctx context.Context) error { return p.do(ctx, p.resume) }
