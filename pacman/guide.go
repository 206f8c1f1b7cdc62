package pacman

import "gamehall/pacman/entity"

// A Fork is a moment within a frame at which somebody is on a centre, and has a way to choose.
type Fork struct {
	// Ghost is the index of the one that chooses, or [NoGhost].
	Ghost int
	// Ways are those that are open. A ghost has two or more, and none of them leads back.
	Ways entity.Ways
	// Usual is what the rules would choose.
	Usual entity.Direction
}

// NoGhost is the [Fork.Ghost] when it is Pac-Man who chooses.
const NoGhost = -1

// A Guide chooses a way in place of the rules. It gets a copy of the game as it is at the
// fork, so it may play ahead. If its way is not open to a ghost, the usual one is taken.
type Guide func(s State, fork Fork) entity.Direction

// Guides are what [State.StepWith] asks. Either may be nil.
type Guides struct {
	// Ghosts is asked whenever a ghost that is not frightened has a choice.
	Ghosts Guide
	// PacMan is asked at each centre that he leaves in a frame, but for the one that he was
	// coming to when it began. Without it one key must do for them all.
	PacMan Guide
}

// GhostFork returns the choice that a ghost has at the centre that it is on, or is coming to.
func (s *State) GhostFork(i int) Fork {
	g := &s.ghosts[i]
	ways := s.waysOpen(g)
	return Fork{Ghost: i, Ways: ways, Usual: nearestWay(g.Next, ways, s.target(g))}
}

func (s *State) guidePacMan(guide Guide) {
	fork := Fork{Ghost: NoGhost, Ways: s.maze.Exits(s.pacMan.Next), Usual: s.wanted}
	s.Steer(guide(*s, fork))
}

func (s *State) guidedWay(i int, guide Guide) entity.Direction {
	fork := s.GhostFork(i)
	if way := guide(*s, fork) & 3; fork.Ways.Has(way) {
		return way
	}
	return fork.Usual
}
