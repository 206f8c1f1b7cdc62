package match

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"strings"
	"sync"

	screen "gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/store"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/command"
	"gamehall/tactics"
)

// Now is the frame for a key that should take effect as soon as it can.
const Now = math.MaxInt

// PacMan is a live game of Pac-Man. It is paused when it loads.
type PacMan struct {
	actor
	pulse
	line    timeline
	status  Status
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
	bot   autopilot.Bot // nil if a person steers

	// looking guards shown, which is written over rather than allocated for each frame.
	looking sync.Mutex
	shown   PacManMoment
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

func (p *PacMan) setUp(h *Hall, setup *pacman.Setup, stored store.Match) error {
	state, err := ReplayPacMan(setup, stored)
	if err != nil {
		return err
	}
	p.actor.setUp(h, stored, p)
	p.line.start(state)
	p.status.Paused = !state.Phase().Ended()
	if err := json.Unmarshal([]byte(stored.Options), &p.options); err != nil {
		return err
	}
	p.show()
	if p.options.Bot != "" {
		p.bot, err = autopilot.New(p.options.Bot)
	}
	return err
}

// Bot returns the name of the bot that steers, if one does.
func (p *PacMan) Bot() string { return p.options.Bot }

func (p *PacMan) show() {
	if p.status.Paused || p.over() || !p.claimed {
		p.leaveRoom()
	}
	p.publish()
}

func (p *PacMan) publish() {
	p.looking.Lock()
	p.shown.Seq, p.shown.State, p.shown.HUD, p.shown.Status, p.shown.remote = p.logged, *p.line.now, p.line.hud, p.status, p.remote()
	p.looking.Unlock()
	p.tell()
}

// Look lends the present moment to one function at a time, which must not wait.
func (p *PacMan) Look(see func(now *PacManMoment)) {
	p.looking.Lock()
	defer p.looking.Unlock()
	see(&p.shown)
}

// Moment returns a copy of the present moment.
func (p *PacMan) Moment() *PacManMoment {
	p.looking.Lock()
	defer p.looking.Unlock()
	return new(p.shown)
}

func (p *PacMan) over() bool { return p.line.now.Phase().Ended() }

// Snapshot implements [Match].
func (p *PacMan) Snapshot(int) Snapshot {
	now := p.Moment()
	return Snapshot{p.ID(), p.Game(), now.Seq, now.State.View()}
}

// Await implements [Match].
func (p *PacMan) Await(ctx context.Context, after int) {
	p.await(ctx, func() bool {
		now := p.Moment()
		return now.Seq > after || now.State.Phase().Ended()
	})
}

// Act implements [Match] with a direction, "pause" or "resume". The game runs
// on by itself, so the seq is ignored.
func (p *PacMan) Act(ctx context.Context, _ int, _ *int, text string) error {
	if p.Moment().State.Phase().Ended() {
		return &tactics.Refusal{Code: tactics.GameOver, Message: "The game is over."}
	}
	switch key, err := command.Parse(text); {
	case err == nil:
		return p.Press(ctx, Now, key)
	case strings.EqualFold(text, "pause"):
		return p.Pause()
	case strings.EqualFold(text, "resume"):
		return p.Resume()
	default:
		return &tactics.Refusal{Code: tactics.BadAction, Message: "An action is up, down, left, right, pause or resume."}
	}
}

// Sit counts a player's connection in, brings the game to this node, and starts
// it if it has not begun. When the last one leaves, the game pauses.
func (p *PacMan) Sit() (leave func()) {
	p.perform(func() {
		if p.players++; p.line.now.FrameNumber() == 0 {
			_ = p.resume() // the status tells of any trouble
		} else if p.remote() {
			_ = p.claim() // likewise
		}
	})
	return func() {
		p.perform(func() {
			if p.players--; p.players == 0 {
				_ = p.pause() // likewise
			}
		})
	}
}

// Press applies a key just before the frame that the player was about to see.
func (p *PacMan) Press(ctx context.Context, frame int, key command.Command) error {
	if p.Bot() != "" {
		return &tactics.Refusal{Code: tactics.NotYourTurn, Message: "A bot is steering."}
	}
	var remote bool
	err := p.do(func() error {
		remote = p.remote()
		return p.press(frame, key)
	})
	if remote {
		return p.hall.Peers.Relay(ctx, store.Notice{Match: p.ID(), Input: key.String()})
	}
	return err
}

func (p *PacMan) press(frame int, key command.Command) error {
	if p.over() || p.remote() {
		return nil
	}
	if p.line.press(frame, key); p.over() {
		p.saveResult()
	}
	if p.status.Trouble == cannotSave {
		return ErrUnsaved
	}
	return nil
}

// Pause stops the frames, wherever they are being played.
func (p *PacMan) Pause() error {
	return p.do(func() error {
		if err := p.pause(); err != nil && !errors.Is(err, ErrStale) || !p.remote() {
			return err
		}
		return p.claim()
	})
}

// Resume starts the frames again on this node, after a countdown.
func (p *PacMan) Resume() error { return p.do(p.resume) }
