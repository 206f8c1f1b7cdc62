package entity

// The size of every maze, in cells.
const (
	Rows    = 36
	Columns = 28
	Cells   = Rows * Columns
)

// A Distance is in thousandths of a pixel. Whole numbers keep play the same on
// every machine.
type Distance int32

// Sizes on the screen.
const (
	Pixel    Distance = 1000
	CellSize          = 16 * Pixel
	Width             = Columns * CellSize
	Height            = Rows * CellSize
)

// Pixels returns the distance in pixels.
func (d Distance) Pixels() float64 { return float64(d) / float64(Pixel) }

// A Cell is a square of the maze, numbered in reading order.
type Cell uint16

// CellAt returns the cell at a row and column, both counted from 0.
func CellAt(row, column int) Cell { return Cell(row*Columns + column) }

// Row returns the cell's row, from 0.
func (c Cell) Row() int { return int(c / Columns) }

// Column returns the cell's column, from 0.
func (c Cell) Column() int { return int(c % Columns) }

// Centre returns the middle of the cell.
func (c Cell) Centre() Point {
	return Point{Distance(c.Column())*CellSize + CellSize/2, Distance(c.Row())*CellSize + CellSize/2}
}

// Neighbour returns the next cell in a direction; past an edge, that is on the
// far side.
func (c Cell) Neighbour(d Direction) Cell { return neighbours[c][d&3] }

var neighbours = func() (table [Cells][4]Cell) {
	for c := range Cell(Cells) {
		for d := range Direction(4) {
			table[c][d] = c.Centre().Plus(d, CellSize).Wrapped().Cell()
		}
	}
	return table
}()

// A Point is a place on the screen, from its top left corner.
type Point struct{ X, Y Distance }

// Cell returns the cell that holds the point, which must be on the screen.
func (p Point) Cell() Cell {
	return Cell(uint32(p.Y)/uint32(CellSize)*Columns + uint32(p.X)/uint32(CellSize))
}

// Plus returns the point a distance away, which may be off the screen.
func (p Point) Plus(d Direction, distance Distance) Point {
	step := unitSteps[d&3]
	return Point{p.X + step.X*distance, p.Y + step.Y*distance}
}

// Wrapped brings a point that is less than a screen off the edge back in from
// the far side.
func (p Point) Wrapped() Point { return Point{wrap(p.X, Width), wrap(p.Y, Height)} }

func wrap(n, size Distance) Distance {
	switch {
	case n < 0:
		return n + size
	case n >= size:
		return n - size
	}
	return n
}

// OnScreen reports whether the point needs no wrapping.
func (p Point) OnScreen() bool { return uint32(p.X) < uint32(Width) && uint32(p.Y) < uint32(Height) }

// Within reports whether q is less than reach away on both axes, measured
// across the wrap.
func (p Point) Within(reach Distance, q Point) bool {
	return gap(p.X, q.X, Width) < reach && gap(p.Y, q.Y, Height) < reach
}

func gap(a, b, size Distance) Distance {
	direct := max(a-b, b-a)
	return min(direct, size-direct)
}

// SquaredDistance returns the square of the straight line to q, which ignores
// the wrap.
func (p Point) SquaredDistance(q Point) int64 {
	dx := int64(p.X - q.X)
	dy := int64(p.Y - q.Y)
	return dx*dx + dy*dy
}
