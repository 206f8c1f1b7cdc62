package pacman

import (
	"errors"

	"gamehall/pacman/entity"
)

// A FullView is a [View] from which [State.Rebuild] has nothing to guess.
type FullView struct {
	View
	Memory Memory `json:"memory"`
}

// A Memory is what no [View] shows, but a player who has watched the whole game knows.
type Memory struct {
	PhaseBegan, ModeEnds, GhostPoints int
	Chasing, InFright                 bool
	Wanted                            entity.Direction
	Ghosts                            []GhostMemory
}

// A GhostMemory is one ghost's part of a [Memory].
type GhostMemory struct {
	UnderWay   bool
	WaitsUntil int32
}

// FullView is for a game that is still going.
func (s *State) FullView() FullView {
	m := Memory{
		PhaseBegan: s.phaseBegan, ModeEnds: s.modeEnds, GhostPoints: s.ghostPoints,
		Chasing: s.mode == Chase, InFright: s.inFright, Wanted: s.wanted,
	}
	for _, g := range s.activeGhosts() {
		m.Ghosts = append(m.Ghosts, GhostMemory{g.underWay, g.waitsUntil})
	}
	return FullView{s.View(), m}
}

func (s *State) recall(m *Memory) error {
	// READY! ends only at its own last frame, so one that is past it would never end.
	isStuck := s.phase == Ready && s.frame >= m.PhaseBegan+ReadyFrames
	if len(m.Ghosts) != s.GhostCount() || m.PhaseBegan > s.frame+1 || isStuck {
		return errors.New("the view's memory is of another game")
	}
	s.phaseBegan = m.PhaseBegan
	s.modeEnds = m.ModeEnds
	s.ghostPoints = m.GhostPoints
	s.inFright = m.InFright
	s.wanted = m.Wanted
	s.mode = Scatter
	if m.Chasing {
		s.mode = Chase
	}
	for i, g := range m.Ghosts {
		s.ghosts[i].underWay = g.UnderWay
		s.ghosts[i].waitsUntil = g.WaitsUntil
	}
	return nil
}
