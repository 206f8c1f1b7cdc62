package draft

import (
	"slices"

	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// The generator sees a maze as a coarse grid of blocks. It joins the blocks into pieces,
// and runs a path wherever two different pieces meet. A border between pieces never just
// stops, so the maze has no dead end. Only the left half is chosen; the right mirrors it.
const (
	blockColumns = 7
	blockRows    = 9
	middleBlock  = blockColumns / 2
)

// outerWall is the piece around the maze, and undecided a block that has no piece yet.
const (
	undecided = 0
	outerWall = -1
)

// A block is a row and a column of the coarse grid.
type block struct{ row, column int }

func (b block) inGrid() bool {
	return 0 <= b.row && b.row < blockRows && 0 <= b.column && b.column < blockColumns
}

func (b block) mirrored() block { return block{b.row, blockColumns - 1 - b.column} }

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
	of    [blockRows][blockColumns]int
	count int
}

func (p *pieces) at(b block) int {
	if !b.inGrid() {
		return outerWall
	}
	return p.of[b.row][b.column]
}

// place adds a piece and its mirror image, if both fit. One that crosses the middle must be its own image.
func (p *pieces) place(blocks []block) bool {
	crossesMiddle := slices.ContainsFunc(blocks, func(b block) bool { return b.column >= middleBlock })
	for _, b := range blocks {
		if p.at(b) != undecided || crossesMiddle && !slices.Contains(blocks, b.mirrored()) {
			return false
		}
	}
	p.count += 2
	for _, b := range blocks {
		p.of[b.row][b.mirrored().column] = p.count
	}
	for _, b := range blocks {
		p.of[b.row][b.column] = p.count - 1
	}
	return true
}

// The ghosts start above a bar in the middle, and Pac-Man above a T further down.
const (
	ghostsRow = 4
	pacManRow = 7
)

// choosePieces fills the grid, and returns how many blocks of the left half fitted no shape.
func choosePieces(dice *chance.Dice) (p *pieces, leftOver int) {
	p = new(pieces)
	p.place([]block{{ghostsRow, middleBlock - 1}, {ghostsRow, middleBlock}, {ghostsRow, middleBlock + 1}})
	p.place([]block{{pacManRow, middleBlock - 1}, {pacManRow, middleBlock}, {pacManRow, middleBlock + 1}, {pacManRow + 1, middleBlock}})
	// Some blocks at the side join the outer wall, so that the edge is not one straight run.
	for _, row := range [][]int{{3}, {5}, {2, 6}, {3, 5}, {4}, {2, 5}}[dice.Roll(6)] {
		p.of[row][0] = outerWall
		p.of[row][blockColumns-1] = outerWall
	}
	for row := range blockRows {
		for column := middleBlock; column >= 0; column-- {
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

// pathRows are the rows of cells on which the blocks' borders lie, and pathColumns the
// choices for those of the left half. Each is three or more from the next.
var (
	pathRows    = [blockRows + 1]int{1, 4, 7, 10, 13, 17, 20, 23, 26, 29}
	pathColumns = [][]int{{1, 4, 8, 12}, {1, 5, 9, 12}, {1, 6, 9, 12}, {1, 5, 8, 12}}
)

// A half is the left half of a map.
type half [pacman.MaxSmallRows][entity.Columns / 2]byte

// carve returns a half that is all wall but for pellets along the borders between pieces.
func carve(p *pieces, columns []int) *half {
	h := new(half)
	for row := range h {
		for column := range h[row] {
			h[row][column] = '#'
		}
	}
	ends := append(slices.Clone(columns[1:]), len(h[0])-1)
	for row, top := range pathRows {
		for column, left := range columns {
			here := p.at(block{row, column})
			for x := left; x <= ends[column] && here != p.at(block{row - 1, column}); x++ {
				h[top][x] = '7'
			}
			for y := top; row < blockRows && y <= pathRows[row+1] && here != p.at(block{row, column - 1}); y++ {
				h[y][left] = '7'
			}
		}
	}
	return h
}

// furnish adds the tunnels and the power pellets, and returns the whole map with its actors.
func (h *half) furnish(dice *chance.Dice) []string {
	// Every border of a row has a path at the edge, as no two blocks in the outer wall are neighbours.
	for _, row := range [][]int{{4}, {5}, {3, 6}, {4, 7}, {2, 6}}[dice.Roll(5)] {
		h[pathRows[row]][0] = '0'
	}
	h[pathRows[0]+2][1] = 'z'
	h[pathRows[blockRows]-4][1] = 'z'
	rows := make([]string, len(h))
	for y, left := range h {
		right := left
		slices.Reverse(right[:])
		row := slices.Concat(left[:], right[:])
		switch y {
		case pathRows[ghostsRow]:
			copy(row[10:], "s0b00i0c")
		case pathRows[pacManRow]:
			copy(row[13:], "p0")
		}
		rows[y] = string(row)
	}
	return rows
}

// Generate returns a maze in the course's own characters. The same seed gives the same maze.
func Generate(seed chance.Seed) Draft {
	const mostLeftOver = 1
	dice := seed.Dice()
	p, leftOver := choosePieces(&dice)
	for leftOver > mostLeftOver {
		p, leftOver = choosePieces(&dice)
	}
	d := New(carve(p, pathColumns[dice.Roll(len(pathColumns))]).furnish(&dice))
	d.Levels = append(d.Levels,
		Level{PacManSpeed: 3.2, GhostSpeed: ByMode{2.5, 2.2, 1.4}, ModeLengths: ByMode{20, 6, 6}},
		Level{PacManSpeed: 3.4, GhostSpeed: ByMode{3, 2.7, 1.6}, ModeLengths: ByMode{20, 5, 4}})
	setup, _ := d.Setup() // every generated maze is sound, as the tests hold
	d, _ = ForCourse(setup)
	return d
}
