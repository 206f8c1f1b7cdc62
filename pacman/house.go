package pacman

import "gamehall/pacman/entity"

// A house is whatever Pac-Man cannot reach, but a door leads out of.

// leadGhostsOut leaves each cell of a house one exit for ghosts: the first step of the
// shortest way out. No exit leads into a door from outside, so no ghost goes back in.
func (m *Maze) leadGhostsOut() {
	var done, walls CellSet
	m.flood(m.layout.PacMen[0].Start, &done)
	for _, wall := range m.layout.Walls {
		walls.add(wall.At)
	}
	// The search spreads from the outside inwards, so each cell is met from its way out.
	var queue []entity.Cell
	for c := range m.screen.Cells() {
		if done.Has(c) {
			queue = append(queue, c)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for d := range entity.Direction(4) {
			inner := queue[0].Neighbour(d)
			if !done.Has(inner) && !walls.Has(inner) {
				done.add(inner)
				m.ghostExits[inner.Index()] = entity.Ways(0).With(d.Reverse())
				queue = append(queue, inner)
			}
		}
	}
}

// TrappedGhosts returns the ghosts that can never reach Pac-Man.
func (m *Maze) TrappedGhosts() (trapped []entity.Ghost) {
	var outside CellSet
	m.flood(m.layout.PacMen[0].Start, &outside)
	for _, g := range m.layout.Ghosts {
		// A house's exits lead straight out, so following the first one is enough.
		at := g.Start
		for steps := 0; steps < m.screen.CellCount() && !outside.Has(at) && m.ghostExits[at.Index()] != 0; steps++ {
			at = at.Neighbour(m.ghostExits[at.Index()].Nth(0))
		}
		if !outside.Has(at) {
			trapped = append(trapped, g)
		}
	}
	return trapped
}
