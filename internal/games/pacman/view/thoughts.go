package view

import (
	"gamehall/internal/games/pacman/sprites"
	"gamehall/pacman"
)

// A ThoughtsMessage is what the ghosts mean to do, as of the frame that is sent next.
type ThoughtsMessage struct {
	Type  string      `json:"messagetype"`
	Frame int         `json:"frame"`
	Mode  pacman.Mode `json:"mode"`
	// FramesLeft is for how long the mode lasts.
	FramesLeft int `json:"framesLeft"`
	// Ghosts are in the order of the actors.
	Ghosts []GhostThought `json:"ghosts"`
}

// A GhostThought is one ghost's target and route, in pixels. It has neither while frightened or waiting.
type GhostThought struct {
	Colour string       `json:"colour"`
	Target *[2]float64  `json:"target"`
	Route  [][2]float64 `json:"route"`
}

// Thoughts describes what the ghosts mean to do.
func Thoughts(s *pacman.State) *ThoughtsMessage {
	m := &ThoughtsMessage{Type: "thoughts", Frame: s.FrameNumber(), Ghosts: []GhostThought{}}
	m.Mode, m.FramesLeft = s.ModeLeft()
	if s.Phase().Ended() {
		return m
	}
	for _, thought := range s.Thoughts() {
		ghost := GhostThought{Colour: sprites.Colour(thought.Kind), Route: [][2]float64{}}
		if thought.Route != nil {
			ghost.Target = &[2]float64{thought.Target.X.Pixels(), thought.Target.Y.Pixels()}
		}
		for _, cell := range thought.Route {
			ghost.Route = append(ghost.Route, [2]float64{cell.Centre().X.Pixels(), cell.Centre().Y.Pixels()})
		}
		m.Ghosts = append(m.Ghosts, ghost)
	}
	return m
}
