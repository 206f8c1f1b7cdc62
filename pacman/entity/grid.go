package entity

// A Distance is in thousandths of a pixel. Whole numbers keep play the same on
// every machine.
type Distance int32

// Sizes on the screen.
const (
	Pixel    Distance = 1000
	CellSize          = 16 * Pixel
)

// Pixels returns the distance in pixels.
func (d Distance) Pixels() float64 { return float64(d) / float64(Pixel) }

// A Cell is a square of a maze. It knows its screen, and so where a tunnel leads.
type Cell struct {
	row, column uint8
	screen      Screen
}

// CellAt returns a cell of the brief's screen. For any maze, use [Screen.CellAt].
func CellAt(row, column int) Cell { return BriefScreen().CellAt(row, column) }

// Row returns the cell's row, from 0.
func (c Cell) Row() int { return int(c.row) }

// Column returns the cell's column, from 0.
func (c Cell) Column() int { return int(c.column) }

// Index returns the cell's number in reading order, from 0.
func (c Cell) Index() int { return c.Row()*c.screen.Columns() + c.Column() }

// Centre returns the middle of the cell.
func (c Cell) Centre() Point {
	return Point{Distance(c.column)*CellSize + CellSize/2, Distance(c.row)*CellSize + CellSize/2}
}

// Neighbour returns the next cell in a direction; past an edge, that is on the
// far side.
func (c Cell) Neighbour(d Direction) Cell {
	step := unitSteps[d&3]
	c.row = stepAround(c.row, step.Y, c.screen.rows)
	c.column = stepAround(c.column, step.X, c.screen.columns)
	return c
}

// stepAround adds -1, 0 or 1 to a row or a column, of which there are so many.
func stepAround(n uint8, step Distance, count uint8) uint8 {
	n += uint8(step)
	if n >= count { // -1 has become a large number
		n -= uint8(step) * count
	}
	return n
}

// A Point is a place on the screen, from its top left corner.
type Point struct{ X, Y Distance }

// Plus returns the point a distance away, which may be off the screen.
func (p Point) Plus(d Direction, distance Distance) Point {
	step := unitSteps[d&3]
	return Point{p.X + step.X*distance, p.Y + step.Y*distance}
}

// isInside reports whether the point is on a screen of a size. A negative distance becomes a very large one.
func (p Point) isInside(size Point) bool {
	return uint32(p.X) < uint32(size.X) && uint32(p.Y) < uint32(size.Y)
}

// SquaredDistance returns the square of the straight line to q, which ignores
// the wrap.
func (p Point) SquaredDistance(q Point) int64 {
	dx := int64(p.X - q.X)
	dy := int64(p.Y - q.Y)
	return dx*dx + dy*dy
}
