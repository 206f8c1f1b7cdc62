package draft

import (
	"slices"

	"gamehall/chance"
)

// The generator sees a maze as a coarse grid of blocks. It joins the blocks into pieces,
// and runs a path wherever two different pieces meet. A border between pieces never just
// stops, so the maze has no dead end. Only the left half is chosen; the right mirrors it.

// A grid is a number of blocks. Its columns are odd, so that one is in the middle.
type grid struct{ rows, columns int }

// A block is a row and a column of the grid.
type block struct{ row, column int }

func (g grid) holds(b block) bool {
	return 0 <= b.row && b.row < g.rows && 0 <= b.column && b.column < g.columns
}

func (g grid) mirrored(b block) block { return block{b.row, g.columns - 1 - b.column} }

func (g grid) middle() int { return g.columns / 2 }

// The ghosts start above a bar in the middle, and Pac-Man above a T further down.
func (g grid) ghostsRow() int { return min(g.rows/2, g.pacManRow()-1) }
func (g grid) pacManRow() int { return g.rows - 2 }

// bandRows is the height of a maze of the usual size, in blocks. A taller one is several such bands.
const bandRows = 9

// chooseRows picks one of the patterns for each band, and returns their rows that are above a limit.
func chooseRows(patterns [][]int, limit int, dice *chance.Dice) (rows []int) {
	for top := 0; top < limit; top += bandRows {
		for _, row := range patterns[dice.Roll(len(patterns))] {
			if top+row < limit {
				rows = append(rows, top+row)
			}
		}
	}
	return rows
}

// outerWall is the piece around the maze, and undecided a block that has no piece yet.
const (
	undecided = 0
	outerWall = -1
)

// shapes are I, L, T and +, each as steps from its first block. The generator turns and flips them.
var shapes = [][]block{
	{{0, 0}, {0, 1}},
	{{0, 0}, {0, 1}, {0, 2}},
	{{0, 0}, {0, 1}, {1, 1}},
	{{0, 0}, {0, 1}, {0, 2}, {1, 2}},
	{{0, 0}, {0, 1}, {0, 2}, {1, 1}},
	{{0, 0}, {1, 0}, {1, -1}, {1, 1}},
	{{0, 0}, {0, 1}, {0, 2}, {1, 1}, {-1, 1}},
}

// pieces says which piece each block belongs to.
type pieces struct {
	grid
	of    []int // in reading order
	count int
}

func (p *pieces) at(b block) int {
	if !p.holds(b) {
		return outerWall
	}
	return p.of[b.row*p.columns+b.column]
}

func (p *pieces) set(b block, piece int) { p.of[b.row*p.columns+b.column] = piece }

// place adds a piece and its mirror image, if both fit. One that crosses the middle must be its own image.
func (p *pieces) place(blocks []block) bool {
	crossesMiddle := slices.ContainsFunc(blocks, func(b block) bool { return b.column >= p.middle() })
	for _, b := range blocks {
		if p.at(b) != undecided || crossesMiddle && !slices.Contains(blocks, p.mirrored(b)) {
			return false
		}
	}
	p.count += 2
	for _, b := range blocks {
		p.set(p.mirrored(b), p.count)
	}
	for _, b := range blocks {
		p.set(b, p.count-1)
	}
	return true
}

// choosePieces fills a grid again and again, until few of its blocks stand alone.
func choosePieces(g grid, dice *chance.Dice) *pieces {
	// The usual grid may have one. Such luck is too rare in a larger grid to wait for.
	usual := gridFor(UsualSize)
	mostLeftOver := 1 + max(g.rows-usual.rows, 0)/2 + max(g.columns-usual.columns, 0)/2
	for {
		if p, leftOver := tryPieces(g, dice); leftOver <= mostLeftOver {
			return p
		}
	}
}

// notches are the rows of a band whose blocks at the side join the outer wall, so that the edge is not one straight run.
var notches = [][]int{{3}, {5}, {2, 6}, {3, 5}, {4}, {2, 5}}

// tryPieces fills a grid, and returns how many blocks of the left half fitted no shape.
func tryPieces(g grid, dice *chance.Dice) (p *pieces, leftOver int) {
	p = &pieces{grid: g, of: make([]int, g.rows*g.columns)}
	middle := g.middle()
	barIn := func(row int) []block { return []block{{row, middle - 1}, {row, middle}, {row, middle + 1}} }
	p.place(barIn(g.ghostsRow()))
	p.place(append(barIn(g.pacManRow()), block{g.pacManRow() + 1, middle}))
	for _, row := range chooseRows(notches, g.pacManRow(), dice) {
		if side := (block{row, 0}); p.at(side) == undecided {
			p.set(side, outerWall)
			p.set(g.mirrored(side), outerWall)
		}
	}
	for row := range g.rows {
		for column := middle; column >= 0; column-- {
			first := block{row, column}
			const tries = 40
			for try := 0; try < tries && p.at(first) == undecided; try++ {
				p.place(randomShapeAt(first, dice))
			}
			if p.place([]block{first}) {
				leftOver++
			}
		}
	}
	return p, leftOver
}

// randomShapeAt returns a shape, turned at random, that covers a block.
func randomShapeAt(at block, dice *chance.Dice) []block {
	shape := shapes[dice.Roll(len(shapes))]
	anchor := shape[dice.Roll(len(shape))]
	rowSign := 2*dice.Roll(2) - 1
	columnSign := 2*dice.Roll(2) - 1
	turned := dice.Roll(2) == 0
	var blocks []block
	for _, step := range shape {
		down := (step.row - anchor.row) * rowSign
		across := (step.column - anchor.column) * columnSign
		if turned {
			down, across = across, down
		}
		blocks = append(blocks, block{at.row + down, at.column + across})
	}
	return blocks
}
