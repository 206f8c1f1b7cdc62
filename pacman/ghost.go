package pacman

import (
	"math"
	"math/bits"

	"gamehall/pacman/entity"
)

type corner uint8

const (
	topLeft corner = iota
	topRight
	bottomLeft
	bottomRight
)

// The corners are those of the maze, not of the screen.
var corners = [4]entity.Point{
	topLeft:     {X: 0, Y: topMargin * entity.CellSize},
	topRight:    {X: entity.Width, Y: topMargin * entity.CellSize},
	bottomLeft:  {X: 0, Y: entity.Height - bottomMargin*entity.CellSize},
	bottomRight: {X: entity.Width, Y: entity.Height - bottomMargin*entity.CellSize},
}

type ghost struct {
	entity.Mover
	kind   entity.GhostKind
	corner corner
	// underWay is false until it leaves its start, from where it may go any way.
	underWay bool
}

func (s *State) sendHome(i int) {
	g := &s.ghosts[i]
	*g = ghost{Mover: entity.StartAt(s.setup.maze.layout.Ghosts[i].Start), kind: g.kind, corner: g.corner}
}

// moveGhosts moves every ghost and reports whether one caught Pac-Man.
func (s *State) moveGhosts(t *trail) (caught bool) {
	level := s.level()
	speed := level.stint(s.mode).Speed
	// No ghost further off than this can touch him in this frame.
	reach := entity.CellSize + max(level.PacManSpeed, speed)
	for i := range s.activeGhosts() {
		g := &s.ghosts[i]
		near := g.At.Within(reach, s.pacMan.At)
		met := near && (t.touches(g.At) || g.At.Within(entity.CellSize, s.pacMan.At))
		if s.moveGhost(g, speed, near) || met {
			caught = true
		}
	}
	return caught
}

// moveGhost spends a distance, and reports whether a ghost that is near touched
// Pac-Man on the way.
func (s *State) moveGhost(g *ghost, left entity.Distance, near bool) (touched bool) {
	for left > 0 {
		if g.OnCentre() && !s.steerGhost(g) {
			break
		}
		length := min(left, g.Ahead)
		if near && (entity.Leg{From: g.At, Length: length, Heading: g.Facing}).Touches(s.pacMan.At) {
			touched = true
		}
		g.Advance(length)
		left -= length
	}
	return touched
}

// steerGhost sends a ghost off from a centre, unless it is walled in.
func (s *State) steerGhost(g *ghost) bool {
	ways := s.setup.maze.exits[g.Next]
	if onward := ways.Without(g.Facing.Reverse()); g.underWay && onward != 0 {
		ways = onward
	}
	switch bits.OnesCount8(uint8(ways)) {
	case 0:
		return false
	case 1:
		g.Depart(entity.Direction(bits.TrailingZeros8(uint8(ways))))
	default:
		g.Depart(nearestWay(g.Next, ways, s.target(g)))
	}
	g.underWay = true
	return true
}

func (s *State) target(g *ghost) entity.Point {
	if s.mode == Scatter {
		return corners[g.corner]
	}
	return s.pacMan.At
}

func nearestWay(from entity.Cell, ways entity.Ways, target entity.Point) (nearest entity.Direction) {
	least := int64(math.MaxInt64)
	for d := range entity.Direction(4) {
		if !ways.Has(d) {
			continue
		}
		if distance := from.Neighbour(d).Centre().SquaredDistance(target); distance < least {
			nearest, least = d, distance
		}
	}
	return nearest
}
