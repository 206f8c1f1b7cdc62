package episode

import (
	"sync/atomic"
	"unsafe"

	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// This file is tuning, and holds no rule. It keeps what observations work out about a maze,
// because that is the same for every game. docs/performance.md has the gain.

// outlookRoom is how many bytes of outlooks an atlas keeps. One of the brief's mazes needs under
// two megabytes. Once the room is used up, any other outlook is worked out each time that it is needed.
const outlookRoom = 32 << 20

// An atlas has a chart for each maze of a setup. All of its games share it, on any goroutines.
type atlas struct {
	charts   map[*pacman.Maze]*chart
	roomLeft atomic.Int64
}

// A chart's lists go by [entity.Cell.Index].
type chart struct {
	cells []byte
	// outlooks are nil until Pac-Man has been there.
	outlooks []atomic.Pointer[outlook]
}

func newAtlas(setup *pacman.Setup) *atlas {
	a := &atlas{charts: map[*pacman.Maze]*chart{}}
	a.roomLeft.Store(outlookRoom)
	for _, maze := range setup.Mazes() {
		if a.charts[maze] == nil {
			cells := fullCells(maze)
			a.charts[maze] = &chart{cells, make([]atomic.Pointer[outlook], len(cells))}
		}
	}
	return a
}

// fullCells is the function of that name. Its result is only to be read.
func (a *atlas) fullCells(maze *pacman.Maze) []byte {
	if c := a.charts[maze]; c != nil {
		return c.cells
	}
	return fullCells(maze) // the first rules make a maze of their own
}

// survey is the function of that name.
func (a *atlas) survey(maze *pacman.Maze, start entity.Cell) *outlook {
	c := a.charts[maze]
	if c == nil {
		return survey(maze, fullCells(maze), start)
	}
	kept := &c.outlooks[start.Index()]
	if o := kept.Load(); o != nil {
		return o
	}
	o := survey(maze, c.cells, start)
	if a.roomLeft.Load() > 0 && kept.CompareAndSwap(nil, o) {
		a.roomLeft.Add(-int64(o.size()))
	}
	return o
}

// size returns about how many bytes an outlook takes.
func (o *outlook) size() int {
	cells := 0
	for d := range directions {
		cells += cap(o.pellets[d]) + cap(o.powerPellets[d])
	}
	return cap(o.routes)*int(unsafe.Sizeof(route(0))) + cells*int(unsafe.Sizeof(entity.Cell{}))
}
