package live

import (
	"gamehall/internal/games/pacman/play"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
)

// A pilot lets a built-in bot steer. It watches the screen and presses keys, as a distant player does.
type pilot struct {
	session   *session
	bot       autopilot.Bot
	questions chan pacman.State
}

func startPilot(s *session) error {
	bot, err := autopilot.New(s.options.Bot)
	if err != nil {
		return err
	}
	p := &pilot{session: s, bot: bot, questions: make(chan pacman.State, rewindFrames)}
	s.match.Watch(p.look)
	go p.run()
	return nil
}

// look asks the bot for a key if the frame on the screen needs one. It never waits.
func (p *pilot) look() {
	shown := p.session.screen.moment().State
	if !shown.Deciding() {
		return
	}
	select {
	case p.questions <- shown:
	default: // the bot is so far behind that its answer would come too late
	}
}

func (p *pilot) run() {
	m := p.session.match
	defer m.StopOnPanic()
	dice := play.BotDice(m.Header.Seed)
	answered := -1
	for {
		select {
		case <-m.Context().Done():
			return
		case asked := <-p.questions:
			frame := asked.FrameNumber()
			shown := p.session.screen.moment().State
			if frame != answered && shown.FrameNumber()-frame < rewindFrames && !p.session.isRemote() {
				answered = frame
				_ = p.session.press(frame+1, p.bot.Choose(&asked, &dice)) // the status tells of any trouble
			}
		}
	}
}
