package host

import (
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
)

// A pilot lets a bot steer. The bot thinks on a goroutine of its own, and its keys
// are stamped with their frame like those of a distant player.
type pilot struct {
	session   *session
	bot       autopilot.Bot
	questions chan pacman.State
	// lastAsked is the frame of the last question. The session's mu guards it.
	lastAsked int
}

func startPilot(s *session) (*pilot, error) {
	bot, err := autopilot.New(s.options.Bot)
	if err != nil {
		return nil, err
	}
	p := &pilot{session: s, bot: bot, questions: make(chan pacman.State, rewindFrames), lastAsked: -1}
	go p.run()
	return p, nil
}

// consider asks the bot for a key if this frame needs one. It never waits.
func (p *pilot) consider(state *pacman.State) {
	if !state.Deciding() || state.FrameNumber() == p.lastAsked {
		return
	}
	p.lastAsked = state.FrameNumber()
	select {
	case p.questions <- *state:
	default: // the bot is so far behind that its answer would come too late
	}
}

func (p *pilot) run() {
	m := p.session.match
	defer m.StopOnPanic()
	dice := m.Header.Seed.Branch(1).Dice()
	for {
		select {
		case <-m.Context().Done():
			return
		case asked := <-p.questions:
			now := p.session.moment()
			if now.State.FrameNumber()-asked.FrameNumber() < rewindFrames {
				key := p.bot.Choose(&asked, &dice)
				_ = p.session.press(asked.FrameNumber()+1, key) // the status tells of any trouble
			}
		}
	}
}
