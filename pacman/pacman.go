package pacman

import "gamehall/pacman/entity"

// A trail is the way that Pac-Man went in one frame.
type trail struct {
	legs  [maxSpeed/entity.CellSize + 1]entity.Leg
	count int
}

func (t *trail) touches(p entity.Point, on entity.Screen) bool {
	for _, leg := range t.legs[:t.count] {
		if leg.Touches(p, on) {
			return true
		}
	}
	return false
}

// movePacMan plays his part of a frame.
func (s *State) movePacMan(t *trail, guide Guide) {
	m := &s.pacMan
	// In most frames he goes straight on and passes no centre, so the whole distance is one leg.
	leg := &t.legs[0]
	leg.From = m.At
	leg.Length = s.level.PacManSpeed
	leg.Heading = m.Facing
	if s.wanted == m.Facing.Reverse() || !m.Coast(leg.Length, s.maze.size) {
		s.walkPacMan(leg.Length, t, guide)
		return
	}
	t.count = 1
	if c := m.Cell(); s.pellets.Has(c) {
		s.eat(c)
	}
}

// walkPacMan spends a distance.
func (s *State) walkPacMan(left entity.Distance, t *trail, guide Guide) {
	m := &s.pacMan
	// His key was chosen for this centre. Any other that he leaves in the frame is a fork.
	keyIsFor := m.Next
	if !m.OnCentre() && s.wanted == m.Facing.Reverse() {
		m.TurnBack()
	}
	for left > 0 {
		if guide != nil && m.OnCentre() && (t.count > 1 || m.Next != keyIsFor) {
			s.guidePacMan(guide)
		}
		if m.OnCentre() && !s.leaveCentre() {
			return
		}
		length := min(left, m.Ahead)
		t.legs[t.count] = entity.Leg{From: m.At, Length: length, Heading: m.Facing}
		t.count++
		m.Advance(length)
		left -= length
		if c := m.Cell(); s.pellets.Has(c) {
			s.eat(c)
		}
	}
}

// leaveCentre sends Pac-Man the way he wants, or else straight on, and reports
// whether either was open.
func (s *State) leaveCentre() bool {
	switch exits := s.maze.Exits(s.pacMan.Next); {
	case exits.Has(s.wanted):
		s.pacMan.Depart(s.wanted)
	case exits.Has(s.pacMan.Facing):
		s.pacMan.Depart(s.pacMan.Facing)
	default:
		return false
	}
	return true
}

func (s *State) eat(c entity.Cell) {
	s.pellets.remove(c)
	s.pelletsLeft--
	if maze := s.maze; maze.power.Has(c) {
		s.score += powerPelletPoints
		s.frighten()
	} else {
		s.score += pelletPoints[maze.dialect]
	}
}

func (s *State) mouthOpen() bool {
	return s.phase != Playing || (s.frame-s.phaseBegan)/mouthFrames%2 == 0
}
