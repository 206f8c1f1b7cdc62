package pacman

import "gamehall/pacman/entity"

// A Dialect is the set of rules that a map asks for by the characters it uses.
type Dialect uint8

// The dialects.
const (
	// Plain is the brief's game: one kind of ghost, and no power pellets.
	Plain Dialect = iota
	// FourGhosts adds Blinky, Pinky, Inky, Clyde and power pellets.
	FourGhosts
)

func (d Dialect) String() string { return [...]string{"plain", "four-ghost"}[d] }

// Dialect returns the maze's dialect and, unless that is plain, the first cell
// that belongs to it.
func (m *Maze) Dialect() (d Dialect, decidedBy entity.Cell) {
	decide := func(at entity.Cell) {
		if d == Plain || at.Index() < decidedBy.Index() {
			decidedBy = at
		}
		d = FourGhosts
	}
	for _, g := range m.layout.Ghosts {
		if g.Kind != entity.PlainGhost {
			decide(g.Start)
		}
	}
	for _, p := range m.layout.Pellets {
		if p.Power {
			decide(p.At)
		}
	}
	return d, decidedBy
}

// HasPowerPellets reports whether ghosts can be frightened in the maze.
func (m *Maze) HasPowerPellets() bool { return m.power != CellSet{} }

var pelletPoints = [...]int{Plain: 100, FourGhosts: 10}

// The named ghosts have corners of their own; a plain one draws its corner.
var namedCorners = [...]corner{entity.Blinky: topRight, entity.Pinky: topLeft, entity.Inky: bottomRight, entity.Clyde: bottomLeft}

// chaseTarget returns where a ghost aims in CHASE.
func (s *State) chaseTarget(g *ghost) entity.Point {
	ahead := func(cells entity.Distance) entity.Point {
		return s.pacMan.At.Plus(s.pacMan.Facing, cells*entity.CellSize)
	}
	switch g.kind {
	case entity.Pinky:
		return ahead(4)
	case entity.Inky:
		pivot := ahead(2)
		for i := range s.activeGhosts() {
			if blinky := &s.ghosts[i]; blinky.kind == entity.Blinky {
				return entity.Point{X: 2*pivot.X - blinky.At.X, Y: 2*pivot.Y - blinky.At.Y}
			}
		}
		return pivot
	case entity.Clyde:
		const tooNear = int64(8 * entity.CellSize)
		if g.At.SquaredDistance(s.pacMan.At) <= tooNear*tooNear {
			return s.maze.corners[g.corner]
		}
	case entity.PlainGhost, entity.Blinky:
	}
	return s.pacMan.At
}
