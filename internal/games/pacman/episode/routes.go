package episode

import (
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// A route says how far a cell is, and which directions start a shortest path to it.
// No direction does if it cannot be reached.
type route uint16

// The ways take the low bits of a route. The rest have room for a path through every cell of the largest map.
const wayBits = directions

func routeOf(distance int, ways entity.Ways) route { return route(distance)<<wayBits | route(ways) }

func (r route) distance() int { return int(r >> wayBits) }

func (r route) ways() entity.Ways { return entity.Ways(r & (1<<wayBits - 1)) }

// An outlook is all that the features need to know of a maze, as seen from one cell. It never changes.
type outlook struct {
	// routes go by [entity.Cell.Index].
	routes []route
	// pellets and powerPellets are those to which each direction starts a shortest path, the nearest first.
	pellets, powerPellets [directions][]entity.Cell
}

// survey searches a maze breadth first. Its cells are as the grid has them before anything is eaten.
func survey(maze *pacman.Maze, cells []byte, start entity.Cell) *outlook {
	o := &outlook{routes: make([]route, len(cells))}
	// A ghost in his own cell is as near as can be, whichever way he goes. A pellet there
	// counts for no way, because he eats it in any case.
	o.routes[start.Index()] = routeOf(1, maze.Exits(start))
	queue := make([]entity.Cell, 0, len(cells))
	for d := range maze.Exits(start).All() {
		next := start.Neighbour(d)
		o.routes[next.Index()] = routeOf(1, entity.Ways(0).With(d))
		queue = append(queue, next)
	}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		here := o.routes[at.Index()]
		o.notePellet(at, cells[at.Index()], here.ways())
		onward := routeOf(here.distance()+1, here.ways())
		for d := range maze.Exits(at).All() {
			next := at.Neighbour(d)
			switch known := &o.routes[next.Index()]; {
			case *known == 0:
				*known = onward
				queue = append(queue, next)
			case known.distance() == onward.distance():
				*known |= onward // another path that is as short
			}
		}
	}
	return o
}

func (o *outlook) notePellet(at entity.Cell, cell byte, ways entity.Ways) {
	for d := range ways.All() {
		switch cell {
		case pelletBit:
			o.pellets[d] = append(o.pellets[d], at)
		case powerBit:
			o.powerPellets[d] = append(o.powerPellets[d], at)
		}
	}
}
