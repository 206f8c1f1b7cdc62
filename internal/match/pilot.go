package match

import "gamehall/pacman"

// PacManOptions are the choices that a Pac-Man header keeps.
type PacManOptions struct {
	// Bot steers instead of the player, who may only pause. Such a game sets no high score.
	Bot string `json:"bot,omitempty"`
}

// A pilot lets a bot steer. It thinks outside the actor, and its keys are
// stamped with their frame like a distant player's.
type pilot struct {
	*PacMan
	questions chan pacman.State
	asked     int
}

func (p *PacMan) wake() {
	if p.bot != nil {
		steering := &pilot{p, make(chan pacman.State, rewindFrames), -1}
		p.Watch(steering)
		go steering.run()
	}
}

// Changed implements [Watcher].
func (p *pilot) Changed() {
	p.Look(func(now *PacManMoment) {
		if frame := now.State.FrameNumber(); now.State.Deciding() && !now.remote && frame != p.asked && len(p.questions) < cap(p.questions) {
			p.asked = frame
			p.questions <- now.State
		}
	})
}

func (p *pilot) run() {
	defer p.contain()
	dice := p.header.Seed.Branch(1).Dice()
	for {
		select {
		case <-p.stopping:
			return
		case s := <-p.questions:
			if frame := s.FrameNumber(); p.Moment().State.FrameNumber()-frame < rewindFrames {
				key := p.bot.Choose(&s, &dice)
				_ = p.do(func() error { return p.press(frame+1, key) }) // the status tells of any trouble
			}
		}
	}
}
