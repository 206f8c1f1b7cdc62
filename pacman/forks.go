package pacman

import "gamehall/pacman/entity"

// This file is tuning, and holds no rule. docs/performance.md has the gain.

// GhostMayChoose reports false only if no ghost can come to a [Fork] in the next frame. That is so
// of most frames, which then need no [Guide].
func (s *State) GhostMayChoose() bool {
	if s.phase == Ready && s.PhaseFrames() < ReadyFrames {
		return false
	}
	fastest := max(s.level.Scatter.Speed, s.level.Chase.Speed)
	for i := range s.activeGhosts() {
		g := &s.ghosts[i]
		if g.Ahead < fastest && (fastest > entity.CellSize || s.waysOpen(g).Count() > 1) {
			return true
		}
	}
	return false
}
