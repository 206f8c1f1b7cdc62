package entity

import "iter"

// The size of the brief's screen, in cells. No screen is smaller.
const (
	Rows    = 36
	Columns = 28
)

// The size of the largest screen: a map of 64 by 64, and five rows for the score and the lives.
const (
	MaxRows    = 69
	MaxColumns = 64
	MaxCells   = MaxRows * MaxColumns
)

// A Screen is the grid that a maze is played on. Whoever leaves it at one edge comes back at the other.
type Screen struct{ rows, columns uint8 }

// BriefScreen returns the screen of the brief's maps, and of all that are smaller.
func BriefScreen() Screen { return Screen{Rows, Columns} }

// ScreenFor returns the smallest screen with room for some rows and columns, or else the largest.
func ScreenFor(rows, columns int) Screen {
	return Screen{
		rows:    uint8(min(max(rows, Rows), MaxRows)),
		columns: uint8(min(max(columns, Columns), MaxColumns)),
	}
}

// Rows returns the height in cells.
func (s Screen) Rows() int { return int(s.rows) }

// Columns returns the width in cells.
func (s Screen) Columns() int { return int(s.columns) }

// Width returns the distance from the left edge to the right.
func (s Screen) Width() Distance { return Distance(s.columns) * CellSize }

// Height returns the distance from the top to the bottom.
func (s Screen) Height() Distance { return Distance(s.rows) * CellSize }

// Size returns the bottom right corner.
func (s Screen) Size() Point { return Point{s.Width(), s.Height()} }

// CellCount returns how long a table with an entry for each [Cell.Index] is.
func (s Screen) CellCount() int { return s.Rows() * s.Columns() }

// Cells yields every cell, in reading order.
func (s Screen) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for row := range s.rows {
			for column := range s.columns {
				if !yield(Cell{row, column, s}) {
					return
				}
			}
		}
	}
}

// CellAt returns the cell at a row and column, both counted from 0.
func (s Screen) CellAt(row, column int) Cell { return Cell{uint8(row), uint8(column), s} }

// CellOf returns the cell that holds a point, which must be on the screen.
func (s Screen) CellOf(p Point) Cell {
	return Cell{uint8(uint32(p.Y) / uint32(CellSize)), uint8(uint32(p.X) / uint32(CellSize)), s}
}

// Holds reports whether a point needs no wrapping.
func (s Screen) Holds(p Point) bool { return p.isInside(s.Size()) }

// Wrap brings a point that is less than a screen off the edge back in from the far side.
func (s Screen) Wrap(p Point) Point { return Point{wrap(p.X, s.Width()), wrap(p.Y, s.Height())} }

func wrap(n, size Distance) Distance {
	switch {
	case n < 0:
		return n + size
	case n >= size:
		return n - size
	}
	return n
}

// Within reports whether two points are less than reach apart on both axes, measured across the wrap.
func (s Screen) Within(reach Distance, p, q Point) bool { return s.Gap(p, q) < reach }

// Gap returns how far apart two points are on the axis where that is further, measured across the wrap.
func (s Screen) Gap(p, q Point) Distance {
	return max(gap(p.X, q.X, s.Width()), gap(p.Y, q.Y, s.Height()))
}

func gap(a, b, size Distance) Distance {
	direct := max(a-b, b-a)
	return min(direct, size-direct)
}
