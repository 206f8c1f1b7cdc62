package entity

// A Mover travels the lanes, which are the lines between cell centres.
type Mover struct {
	At     Point
	Ahead  Distance // to the centre of Next; 0 when standing on it
	Next   Cell
	Facing Direction
}

// StartAt returns a mover on the centre of a cell, facing left.
func StartAt(c Cell) Mover { return Mover{At: c.Centre(), Next: c, Facing: Left} }

// OnCentre reports whether the mover is exactly on a cell's centre.
func (m *Mover) OnCentre() bool { return m.Ahead == 0 }

// Cell returns the cell that holds the mover's centre.
func (m *Mover) Cell() Cell { return m.Next.screen.CellOf(m.At) }

// Depart sets off from a centre towards the neighbouring one.
func (m *Mover) Depart(d Direction) {
	m.Facing = d
	m.Next = m.Next.Neighbour(d)
	m.Ahead = CellSize
}

// TurnBack reverses the mover between two centres.
func (m *Mover) TurnBack() {
	m.Facing = m.Facing.Reverse()
	m.Next = m.Next.Neighbour(m.Facing)
	m.Ahead = CellSize - m.Ahead
}

// Advance goes straight on by a distance of at most Ahead.
func (m *Mover) Advance(distance Distance) {
	m.At = m.Next.screen.Wrap(m.At.Plus(m.Facing, distance))
	m.Ahead -= distance
}

// Coast is a quick [Mover.Advance] for the usual frame. It reports false, and
// does nothing, if the distance would pass a centre or the edge of a screen of this size.
func (m *Mover) Coast(distance Distance, size Point) bool {
	to := m.At.Plus(m.Facing, distance)
	if distance > m.Ahead || !to.isInside(size) {
		return false
	}
	m.At = to
	m.Ahead -= distance
	return true
}

// A Leg is a straight part of the way that a mover went in one frame.
type Leg struct {
	From    Point
	Length  Distance
	Heading Direction
}

// Touches reports whether the mover came under a cell's width from p, on both
// axes, anywhere along the leg.
func (l Leg) Touches(p Point, on Screen) bool {
	// A leg is at most a cell long, so the two squares around its ends leave no gap.
	to := on.Wrap(l.From.Plus(l.Heading, l.Length))
	return on.Within(CellSize, l.From, p) || on.Within(CellSize, to, p)
}
