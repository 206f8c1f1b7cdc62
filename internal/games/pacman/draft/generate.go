package draft

import (
	"bytes"
	"fmt"
	"slices"

	"gamehall/chance"
	"gamehall/pacman"
)

// A Size is how many cells a maze has, with no margins.
type Size struct{ Columns, Rows int }

// UsualSize is the size of the course's maze.
var UsualSize = Size{Columns: 28, Rows: 31}

// The sides of a maze that can be generated.
const (
	LeastGenerated = 12
	MostGenerated  = min(pacman.MaxMapColumns, pacman.MaxMapRows)
)

// Generate returns a maze of the usual size, in the course's own characters. The same seed gives the same maze.
func Generate(seed chance.Seed) Draft {
	setup, _ := generate(seed, UsualSize).Setup() // every generated maze is sound, as the tests hold
	d, _ := ForCourse(setup)
	return d
}

// GenerateOfSize is [Generate] for any size.
func GenerateOfSize(seed chance.Seed, size Size) (Draft, error) {
	if min(size.Columns, size.Rows) < LeastGenerated || max(size.Columns, size.Rows) > MostGenerated {
		return Draft{}, fmt.Errorf("a generated maze has from %d to %d columns and rows, not %d columns and %d rows",
			LeastGenerated, MostGenerated, size.Columns, size.Rows)
	}
	if size == UsualSize {
		return Generate(seed), nil
	}
	return generate(seed, size), nil
}

func generate(seed chance.Seed, size Size) Draft {
	dice := seed.Dice()
	g := gridFor(size)
	pieces := choosePieces(g, &dice)
	p := plan{grid: g, size: size, pathRows: pathRows(g, size), pathColumns: choosePathColumns(g, size, &dice)}
	half := p.carve(pieces)
	p.furnish(half, &dice)
	d := New(p.wholeMap(half))
	d.Levels = append(d.Levels,
		Level{PacManSpeed: 3.2, GhostSpeed: ByMode{2.5, 2.2, 1.4}, ModeLengths: ByMode{20, 6, 6}},
		Level{PacManSpeed: 3.4, GhostSpeed: ByMode{3, 2.7, 1.6}, ModeLengths: ByMode{20, 5, 4}})
	return d
}

// leastGap is from one path to the next, which leaves a wall two cells thick.
const leastGap = 3

// The paths run from the second row to the last but one, and from the second column to just short of the middle.
func (s Size) lastPathRow() int    { return s.Rows - 2 }
func (s Size) lastPathColumn() int { return (s.Columns - 1 - leastGap) / 2 }

// gridFor returns blocks of about three cells by four.
func gridFor(size Size) grid {
	blocksInAHalf := (size.lastPathColumn() + 1) / (leastGap + 1)
	return grid{rows: (size.lastPathRow() - 1) / leastGap, columns: 2*blocksInAHalf + 1}
}

// A plan says on which cells the blocks' borders lie. Its columns are those of the left half.
type plan struct {
	grid
	size                  Size
	pathRows, pathColumns []int
}

// pathRows gives any cells that are left over to the ghosts' bar.
func pathRows(g grid, size Size) []int {
	rows := make([]int, g.rows+1)
	for i := range rows {
		if i <= g.ghostsRow() {
			rows[i] = 1 + i*leastGap
		} else {
			rows[i] = size.lastPathRow() - (g.rows-i)*leastGap
		}
	}
	return rows
}

// usualPathColumns are the choices that look best in the usual width.
var usualPathColumns = [][]int{{1, 4, 8, 12}, {1, 5, 9, 12}, {1, 6, 9, 12}, {1, 5, 8, 12}}

// choosePathColumns gives each cell that is left over to a block at random.
func choosePathColumns(g grid, size Size, dice *chance.Dice) []int {
	if size.Columns == UsualSize.Columns {
		return usualPathColumns[dice.Roll(len(usualPathColumns))]
	}
	columns := make([]int, g.middle()+1)
	for i := range columns {
		columns[i] = 1 + i*leastGap
	}
	for columns[g.middle()] < size.lastPathColumn() {
		for i := 1 + dice.Roll(g.middle()); i < len(columns); i++ {
			columns[i]++
		}
	}
	return columns
}

// carve returns the left half of a map, with any middle column. It is all wall but for pellets along the borders between pieces.
func (p plan) carve(pieces *pieces) [][]byte {
	half := make([][]byte, p.size.Rows)
	for y := range half {
		half[y] = bytes.Repeat([]byte("#"), (p.size.Columns+1)/2)
	}
	ends := append(slices.Clone(p.pathColumns[1:]), len(half[0])-1)
	for row, top := range p.pathRows {
		for column, left := range p.pathColumns {
			here := pieces.at(block{row, column})
			for x := left; x <= ends[column] && here != pieces.at(block{row - 1, column}); x++ {
				half[top][x] = '7'
			}
			for y := top; row < p.rows && y <= p.pathRows[row+1] && here != pieces.at(block{row, column - 1}); y++ {
				half[y][left] = '7'
			}
		}
	}
	return half
}

// tunnels are the rows of a band that are open at the sides.
var tunnels = [][]int{{4}, {5}, {3, 6}, {4, 7}, {2, 6}}

// furnish adds the tunnels and the power pellets.
func (p plan) furnish(half [][]byte, dice *chance.Dice) {
	// A narrower maze has wall beyond its sides.
	if p.size.Columns >= UsualSize.Columns {
		// Every border of a row has a path at the edge, as no two notches are neighbours.
		for _, row := range chooseRows(tunnels, p.rows, dice) {
			half[p.pathRows[row]][0] = '0'
		}
	}
	// Neither a band's first row nor Pac-Man's has a notch.
	for row := 0; row < p.pacManRow()-1; row += bandRows {
		half[p.pathRows[row]+2][1] = 'z'
	}
	half[p.pathRows[p.pacManRow()]+2][1] = 'z'
}

// wholeMap mirrors a half, and adds the actors.
func (p plan) wholeMap(half [][]byte) []string {
	middle := p.size.Columns / 2
	rows := make([]string, len(half))
	for y, left := range half {
		right := slices.Clone(left[:middle])
		slices.Reverse(right)
		row := slices.Concat(left, right)
		switch y {
		case p.pathRows[p.ghostsRow()]:
			copy(row[middle-4:], "s0b00i0c")
		case p.pathRows[p.pacManRow()]:
			copy(row[middle-1:], "p0")
		}
		rows[y] = string(row)
	}
	return rows
}
