package pacman

import "gamehall/pacman/entity"

// GhostCount returns how many ghosts the present level has.
func (s *State) GhostCount() int { return len(s.activeGhosts()) }

// Ghost returns where a ghost is, and its mode. Ghosts count from 0, in the order of the map.
func (s *State) Ghost(i int) (entity.Mover, Mode) {
	g := &s.ghosts[i]
	return g.Mover, s.modeOf(g)
}
