package pacman

import (
	"math"

	"gamehall/pacman/entity"
)

type corner uint8

const (
	topLeft corner = iota
	topRight
	bottomLeft
	bottomRight
)

// cornersOf returns those of the maze, which leaves out the screen's margins.
func cornersOf(screen entity.Screen) [4]entity.Point {
	top := topMargin * entity.CellSize
	bottom := screen.Height() - bottomMargin*entity.CellSize
	return [4]entity.Point{
		topLeft:     {X: 0, Y: top},
		topRight:    {X: screen.Width(), Y: top},
		bottomLeft:  {X: 0, Y: bottom},
		bottomRight: {X: screen.Width(), Y: bottom},
	}
}

type ghost struct {
	entity.Mover
	kind   entity.GhostKind
	corner corner
	// underWay is false until it leaves its start, from where it may go any way.
	underWay   bool
	frightened bool
	// waitsUntil is the frame in which an eaten ghost sets off again.
	waitsUntil int32
}

func (s *State) sendHome(i int) {
	g := &s.ghosts[i]
	*g = ghost{Mover: entity.StartAt(s.maze.layout.Ghosts[i].Start), kind: g.kind, corner: g.corner}
}

// playGhost plays a ghost's frame in full, and reports whether it caught Pac-Man.
func (s *State) playGhost(i int, t *trail, guide Guide) (caught bool) {
	g := &s.ghosts[i]
	if s.waiting(g) {
		return false
	}
	speed := s.level.Stint(s.modeOf(g)).Speed
	screen := s.maze.screen
	// No ghost further off than this can touch him in this frame.
	near := screen.Within(entity.CellSize+max(s.level.PacManSpeed, speed), g.At, s.pacMan.At)
	met := near && (t.touches(g.At, screen) || screen.Within(entity.CellSize, g.At, s.pacMan.At))
	metOnTheWay := s.moveGhost(i, speed, near, guide)
	switch {
	case !met && !metOnTheWay:
		return false
	case s.pelletsLeft == 0: // pellets count before ghosts
		return false
	case g.frightened:
		s.eatGhost(i)
		return false
	default:
		return true
	}
}

// moveGhost spends a distance, and reports whether a ghost that is near touched
// Pac-Man on the way.
func (s *State) moveGhost(i int, left entity.Distance, near bool, guide Guide) (touched bool) {
	g := &s.ghosts[i]
	for left > 0 {
		if g.OnCentre() && !s.steerGhost(i, guide) {
			break
		}
		length := min(left, g.Ahead)
		if near && (entity.Leg{From: g.At, Length: length, Heading: g.Facing}).Touches(s.pacMan.At, s.maze.screen) {
			touched = true
		}
		g.Advance(length)
		left -= length
	}
	return touched
}

// steerGhost sends a ghost off from a centre, unless it is walled in.
func (s *State) steerGhost(i int, guide Guide) bool {
	g := &s.ghosts[i]
	ways := s.waysOpen(g)
	switch n := ways.Count(); {
	case n == 0:
		return false
	case n == 1:
		g.Depart(ways.Nth(0))
	case g.frightened:
		g.Depart(ways.Nth(s.dice.Roll(n)))
	case guide != nil:
		g.Depart(s.guidedWay(i, guide))
	default:
		g.Depart(nearestWay(g.Next, ways, s.target(g)))
	}
	g.underWay = true
	return true
}

// waysOpen returns a ghost's choices at its next centre.
func (s *State) waysOpen(g *ghost) entity.Ways {
	ways := s.maze.ghostExits[g.Next.Index()]
	if g.underWay {
		return onwardWays(ways, g.Facing)
	}
	return ways
}

// target returns where a ghost aims, unless it is frightened.
func (s *State) target(g *ghost) entity.Point {
	if s.mode == Scatter {
		return s.maze.corners[g.corner]
	}
	return s.chaseTarget(g)
}

func nearestWay(from entity.Cell, ways entity.Ways, target entity.Point) (nearest entity.Direction) {
	least := int64(math.MaxInt64)
	for ; ways != 0; ways = ways.Without(ways.Nth(0)) {
		d := ways.Nth(0)
		if distance := from.Neighbour(d).Centre().SquaredDistance(target); distance < least {
			nearest = d
			least = distance
		}
	}
	return nearest
}
