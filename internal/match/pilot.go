package match

import (
	"context"

	"gamehall/pacman/autopilot"
)

// PacManOptions are the choices that a Pac-Man header keeps.
type PacManOptions struct {
	// Bot steers instead of the player, who may only pause. Such a game sets no high score.
	Bot string `json:"bot,omitempty"`
}

// pilot lets a bot steer until the match stops. It thinks outside the actor,
// and its keys are stamped with their frame like a distant player's.
func (p *PacMan) pilot(bot autopilot.Bot) {
	defer p.contain()
	dice, asked := p.header.Seed.Branch(1).Dice(), -1
	for u := p.Latest(); u != nil; u = u.Next() {
		s := u.Moment.State
		if frame := s.FrameNumber(); s.Deciding() && !u.Moment.remote && frame != asked && p.Latest().Moment.State.FrameNumber()-frame < rewindFrames {
			asked = frame
			key := bot.Choose(&s, &dice)
			_ = p.do(context.Background(), func() error { return p.press(frame+1, key) }) // a stopped match ends the loop
		}
		<-u.Ready()
	}
}
