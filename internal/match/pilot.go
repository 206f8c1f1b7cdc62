package match

import "gamehall/pacman"

// PacManOptions are the choices that a Pac-Man header keeps.
type PacManOptions struct {
	// Bot steers instead of the player, who may only pause. Such a game sets no high score.
	Bot string `json:"bot,omitempty"`
}

func (p *PacMan) wake() {
	if p.bot == nil {
		return
	}
	questions, asked := make(chan pacman.State, rewindFrames), -1
	p.Watch(func() {
		p.Look(func(now *PacManMoment) {
			if frame := now.State.FrameNumber(); now.State.Deciding() && !now.remote && frame != asked && len(questions) < cap(questions) {
				asked = frame
				questions <- now.State
			}
		})
	})
	go p.pilot(questions)
}

// pilot lets the bot steer until the match stops. It thinks outside the actor,
// and its keys are stamped with their frame like a distant player's.
func (p *PacMan) pilot(questions <-chan pacman.State) {
	defer p.contain()
	dice := p.header.Seed.Branch(1).Dice()
	for {
		select {
		case <-p.stopping:
			return
		case s := <-questions:
			if frame := s.FrameNumber(); p.Moment().State.FrameNumber()-frame < rewindFrames {
				key := p.bot.Choose(&s, &dice)
				_ = p.do(func() error { return p.press(frame+1, key) }) // the status tells of any trouble
			}
		}
	}
}
