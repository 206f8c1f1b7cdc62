package episode

import (
	"math"
	"math/bits"
	"slices"

	"gamehall/internal/bots/gym"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// An observer is one way to describe a game in numbers. docs/python.md says what each number means.
type observer struct {
	spaces gym.Spaces
	write  func(e *Episode, memory []byte)
}

var observers = map[string]*observer{
	"grid": {
		gym.Spaces{Actions: directions, Type: gym.Uint8, Highest: highestInGrid(), StepsPerTask: 256},
		(*Episode).writeGrid,
	},
	"features": {
		gym.Spaces{Actions: directions, Type: gym.Float32, Highest: slices.Repeat([]int{1}, featureCount), StepsPerTask: 64},
		(*Episode).writeFeatures,
	},
}

// The bits of a cell in the grid. The top two are the way that whoever is there faces.
const (
	wallBit = 1 << iota
	pelletBit
	powerBit
	pacManBit
	ghostBit
	frightenedBit

	facingShift = iota
)

// ghostBits are by mode. A ghost that is waiting can neither catch nor be caught.
var ghostBits = [...]byte{pacman.Scatter: ghostBit, pacman.Chase: ghostBit, pacman.Frightened: frightenedBit, pacman.Waiting: 0}

func highestInGrid() []int {
	const most = math.MaxUint8
	cells := slices.Repeat([]int{most}, entity.Cells)
	return append(cells, entity.Rows-1, entity.Columns-1, directions-1, most, most, int(pacman.Frightened), most)
}

// writeGrid writes a number for each cell, and then those that belong to no cell.
func (e *Episode) writeGrid(memory []byte) {
	s := &e.state
	cells := (*[entity.Cells]byte)(memory)
	e.drawCells(cells)
	pacMan := s.PacMan()
	mode, framesLeft := s.ModeLeft()
	rest := memory[entity.Cells:]
	rest[0] = byte(pacMan.Next.Row())
	rest[1] = byte(pacMan.Next.Column())
	rest[2] = byte(pacMan.Facing)
	rest[3] = byte(min(s.Lives(), math.MaxUint8))
	rest[4] = byte(min(s.LevelNumber(), math.MaxUint8))
	rest[5] = byte(mode)
	rest[6] = byte(min(max(framesLeft, 0)*pacman.FrameMillis/100, math.MaxUint8))
}

// drawCells puts Pac-Man on the centre where his choice will count, and each ghost on its nearest.
func (e *Episode) drawCells(cells *[entity.Cells]byte) {
	s := &e.state
	e.scenery.update(s)
	*cells = e.scenery.cells
	place := func(at entity.Cell, bit byte, facing entity.Direction) {
		const withoutFacing = 1<<facingShift - 1
		cells[at] = cells[at]&withoutFacing | bit | byte(facing)<<facingShift
	}
	for i := range s.GhostCount() {
		ghost, mode := s.Ghost(i)
		if mode != pacman.Waiting {
			place(ghost.At.Cell(), ghostBits[mode], ghost.Facing)
		}
	}
	pacMan := s.PacMan()
	place(pacMan.Next, pacManBit, pacMan.Facing)
}

// A scenery is the walls and pellets of a grid. It is kept because a step changes little of it.
type scenery struct {
	maze    *pacman.Maze
	pellets pacman.CellSet
	cells   [entity.Cells]byte
	// full is the cells at the start of the maze. It never changes, so clones share it.
	full *[entity.Cells]byte
}

func (c *scenery) update(s *pacman.State) {
	if c.maze != s.Maze() {
		*c = scenery{maze: s.Maze(), full: fullCells(s.Maze())}
		for i, cell := range c.full {
			c.cells[i] = cell & wallBit
		}
	}
	for i, now := range s.Pellets() {
		for changed := now ^ c.pellets[i]; changed != 0; changed &= changed - 1 {
			at := i*64 + bits.TrailingZeros64(changed)
			c.cells[at] ^= c.full[at]
		}
		c.pellets[i] = now
	}
}

func fullCells(maze *pacman.Maze) *[entity.Cells]byte {
	var cells [entity.Cells]byte
	layout := maze.Layout()
	for _, wall := range layout.Walls {
		cells[wall.At] = wallBit
	}
	for _, door := range layout.Doors {
		cells[door.At] = wallBit
	}
	for _, pellet := range layout.Pellets {
		cells[pellet.At] = pelletBit
		if pellet.Power {
			cells[pellet.At] = powerBit
		}
	}
	return &cells
}
