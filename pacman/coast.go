package pacman

import "gamehall/pacman/entity"

// This file is tuning, and holds no rule. In most frames a ghost is far from Pac-Man and
// only goes straight on, so it is spared [State.playGhost]. docs/performance.md has the gain.

// moveGhosts does what playGhost does for each ghost, and reports whether any caught Pac-Man.
func (s *State) moveGhosts(t *trail, guide Guide) (caught bool) {
	speed := s.level.Stint(s.mode).Speed
	size := s.maze.size
	nearPacMan := zoneAround(s.pacMan.At, entity.CellSize+max(s.level.PacManSpeed, speed), size)
	ghosts := s.activeGhosts()
	for i := 0; ; i++ {
		i += coast(ghosts[i:], speed, nearPacMan, size)
		if i == len(ghosts) {
			return caught
		}
		if g := &ghosts[i]; !g.frightened && !nearPacMan.holds(g.At) && !s.waiting(g) {
			s.moveGhost(i, speed, false, guide) // it has only come to a centre
		} else if s.playGhost(i, t, guide) {
			caught = true
		}
	}
}

// coast moves ghosts until it comes to one that has more to do than go straight on, and
// returns how many it moved. A ghost that is waiting stands on a centre, so it cannot coast.
func coast(ghosts []ghost, speed entity.Distance, nearPacMan zone, size entity.Point) int {
	for i := range ghosts {
		g := &ghosts[i]
		if g.frightened || nearPacMan.holds(g.At) {
			return i
		}
		if !g.Coast(speed, size) {
			return i
		}
	}
	return len(ghosts)
}

// A zone is a square around a point. It is a quick way to rule out
// [entity.Screen.Within], which must allow for the wrap.
type zone struct {
	topLeft entity.Point
	side    uint32
}

// zoneAround returns a zone that holds every point within reach of the centre.
// Where that would cross an edge, it is the whole screen.
func zoneAround(centre entity.Point, reach entity.Distance, size entity.Point) zone {
	if centre.X < reach || centre.Y < reach || centre.X > size.X-reach || centre.Y > size.Y-reach {
		return zone{side: uint32(max(size.X, size.Y))}
	}
	return zone{entity.Point{X: centre.X - reach, Y: centre.Y - reach}, uint32(2 * reach)}
}

func (z zone) holds(p entity.Point) bool {
	// A negative offset becomes a very large one.
	return uint32(p.X-z.topLeft.X) < z.side && uint32(p.Y-z.topLeft.Y) < z.side
}
