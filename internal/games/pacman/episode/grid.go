package episode

import (
	"math"
	"slices"

	"gamehall/internal/bots/gym"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// An observer is one way to describe a game in numbers. docs/python.md says what each number means.
type observer struct {
	// spaces is given a screen with room for every level.
	spaces func(entity.Screen) gym.Spaces
	write  func(e *Episode, memory []byte)
}

var observers = map[string]*observer{
	"grid":     {gridSpaces, (*Episode).writeGrid},
	"features": {featureSpaces, (*Episode).writeFeatures},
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

func gridSpaces(screen entity.Screen) gym.Spaces {
	const most = math.MaxUint8
	highest := slices.Repeat([]int{most}, screen.CellCount())
	highest = append(highest, screen.Rows()-1, screen.Columns()-1, directions-1, most, most, int(pacman.Frightened), most)
	return gym.Spaces{Actions: directions, Type: gym.Uint8, Highest: highest, StepsPerTask: 256}
}

// writeGrid writes a number for each cell, and then those that belong to no cell.
func (e *Episode) writeGrid(memory []byte) {
	s := e.now()
	grid := e.choice.screen
	e.drawCells(memory)
	if screen := s.Maze().Screen(); screen != grid {
		spread(memory[:grid.CellCount()], screen, grid)
	}
	pacMan := s.PacMan()
	mode, framesLeft := s.ModeLeft()
	rest := memory[grid.CellCount():]
	rest[0] = byte(pacMan.Next.Row())
	rest[1] = byte(pacMan.Next.Column())
	rest[2] = byte(pacMan.Facing)
	rest[3] = byte(min(s.Lives(), math.MaxUint8))
	rest[4] = byte(min(s.LevelNumber(), math.MaxUint8))
	rest[5] = byte(mode)
	rest[6] = byte(min(max(framesLeft, 0)*pacman.FrameMillis/100, math.MaxUint8))
}

// spread moves the cells of a level's screen to the top left of a larger grid, and makes the rest wall.
func spread(cells []byte, screen, grid entity.Screen) {
	drawn := slices.Clone(cells[:screen.CellCount()])
	for i := range cells {
		cells[i] = wallBit
	}
	for row := range screen.Rows() {
		copy(cells[row*grid.Columns():], drawn[row*screen.Columns():][:screen.Columns()])
	}
}

// drawCells puts Pac-Man on the centre where his choice will count, and each ghost on its nearest.
func (e *Episode) drawCells(cells []byte) {
	s := e.now()
	copy(cells, e.choice.atlas().fullCells(s.Maze()))
	for index := range s.Eaten() {
		cells[index] = 0
	}
	place := func(at entity.Cell, bit byte, facing entity.Direction) {
		const withoutFacing = 1<<facingShift - 1
		cells[at.Index()] = cells[at.Index()]&withoutFacing | bit | byte(facing)<<facingShift
	}
	for i := range s.GhostCount() {
		ghost, mode := s.Ghost(i)
		if mode != pacman.Waiting {
			place(ghost.Cell(), ghostBits[mode], ghost.Facing)
		}
	}
	pacMan := s.PacMan()
	place(pacMan.Next, pacManBit, pacMan.Facing)
}

// fullCells returns a maze's walls, and its pellets before any is eaten.
func fullCells(maze *pacman.Maze) []byte {
	cells := make([]byte, maze.Screen().CellCount())
	layout := maze.Layout()
	for _, wall := range layout.Walls {
		cells[wall.At.Index()] = wallBit
	}
	for _, door := range layout.Doors {
		cells[door.At.Index()] = wallBit
	}
	for _, pellet := range layout.Pellets {
		cells[pellet.At.Index()] = pelletBit
		if pellet.Power {
			cells[pellet.At.Index()] = powerBit
		}
	}
	return cells
}
