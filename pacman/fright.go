package pacman

const (
	powerPelletPoints = 50
	firstGhostPoints  = 200
	mostGhostPoints   = 1600
	// waitFrames is the second that an eaten ghost spends at its start.
	waitFrames = 29
)

// frighten starts the fright, or starts it again, from this frame.
func (s *State) frighten() {
	frames := s.level.Frightened.Frames
	if frames == 0 {
		return
	}
	// A ghost that comes back during the fright scatters.
	s.inFright = true
	s.mode = Scatter
	s.modeEnds = s.frame + frames - 1
	s.ghostPoints = firstGhostPoints
	for i := range s.activeGhosts() {
		s.ghosts[i].frightened = !s.waiting(&s.ghosts[i])
	}
}

func (s *State) endFright() {
	for i := range s.activeGhosts() {
		s.ghosts[i].frightened = false
	}
	s.beginMode(Scatter, s.frame)
}

func (s *State) eatGhost(i int) {
	s.score += s.ghostPoints
	s.lastBonus = s.ghostPoints
	s.ghostPoints = min(2*s.ghostPoints, mostGhostPoints)
	s.sendHome(i)
	s.ghosts[i].waitsUntil = int32(s.frame + waitFrames)
}

func (s *State) waiting(g *ghost) bool { return int(g.waitsUntil) > s.frame }

func (s *State) modeOf(g *ghost) Mode {
	switch {
	case g.frightened:
		return Frightened
	case s.waiting(g):
		return Waiting
	default:
		return s.mode
	}
}

// FrightLeft returns how many more frames the fright lasts.
func (s *State) FrightLeft() int {
	if !s.inFright {
		return 0
	}
	return s.modeEnds - s.frame
}

// LastBonus returns the points for the ghost that was eaten last.
func (s *State) LastBonus() int { return s.lastBonus }

// MostPoints returns a score that no game can pass: every pellet, and every ghost for each power pellet.
func (s *Setup) MostPoints() (points int) {
	for _, maze := range s.mazes {
		allGhosts := 0
		next := firstGhostPoints
		for range maze.layout.Ghosts {
			allGhosts += next
			next = min(2*next, mostGhostPoints)
		}
		for _, pellet := range maze.layout.Pellets {
			if pellet.Power {
				points += powerPelletPoints + allGhosts
			} else {
				points += pelletPoints[maze.dialect]
			}
		}
	}
	return points
}
