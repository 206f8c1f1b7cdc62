package draft

import (
	"slices"
	"strings"

	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// ForCourse returns a draft in the course's own format that plays exactly as a setup does.
// That format has no doors, one size and only one map, so for some setups there is none.
func ForCourse(setup *pacman.Setup) (d Draft, ok bool) {
	d = Of(setup)
	if len(d.Maps) > 1 || len(setup.Maze().Layout().Doors) > 0 || setup.Screen() != entity.BriefScreen() {
		return d, false
	}
	d.Maps[0] = courseRows(setup.Maze())
	return d, true
}

// courseRows returns a maze as 36 rows of 28, with a digit for every wall that anyone could meet.
func courseRows(maze *pacman.Maze) []string {
	var cells []byte
	for _, row := range maze.Rows() {
		cells = append(cells, row...)
	}
	isOpen := func(c entity.Cell) bool { return !strings.ContainsRune("123456#", rune(cells[c.Index()])) }
	written := slices.Clone(cells)
	for _, wall := range maze.Layout().Walls {
		if cells[wall.At.Index()] != '#' {
			continue
		}
		blocksAWay := false
		for d := range entity.Direction(4) {
			blocksAWay = blocksAWay || isOpen(wall.At.Neighbour(d))
		}
		if wall.Arms == 0 && !blocksAWay {
			written[wall.At.Index()] = '0' // the course leaves the inside of a block empty
		} else {
			written[wall.At.Index()] = digitFor(wall.Arms)
		}
	}
	var rows []string
	for row := range slices.Chunk(written, entity.Columns) {
		rows = append(rows, string(row))
	}
	return rows
}

// digitFor returns the wall that looks most like one with some arms. The course has no T or cross.
func digitFor(arms entity.Ways) byte {
	up := arms.Has(entity.Up)
	down := arms.Has(entity.Down)
	left := arms.Has(entity.Left)
	right := arms.Has(entity.Right)
	switch {
	case left && right || !up && !down:
		return '1'
	case up && down || !left && !right:
		return '2'
	case up && left:
		return '3'
	case up:
		return '4'
	case left:
		return '5'
	default:
		return '6'
	}
}
