package pacman

import (
	"slices"

	"gamehall/pacman/entity"
)

// MaxGhosts is the most ghosts that a maze may have.
const MaxGhosts = 32

const floor = '0'

// A Maze is a map that is fit to play. It never changes.
type Maze struct {
	characters [entity.Cells]byte
	layout     entity.Layout
	exits      [entity.Cells]entity.Ways
	pellets    CellSet // the power pellets included
	power      CellSet
	dialect    Dialect
}

// buildTables works out from the layout what play needs to look up quickly.
func (m *Maze) buildTables() {
	var walls CellSet
	for _, wall := range m.layout.Walls {
		walls.add(wall.At)
	}
	for c := range entity.Cell(entity.Cells) {
		for d := range entity.Direction(4) {
			if !walls.Has(c) && !walls.Has(c.Neighbour(d)) {
				m.exits[c] = m.exits[c].With(d)
			}
		}
	}
	for _, pellet := range m.layout.Pellets {
		m.pellets.add(pellet.At)
		if pellet.Power {
			m.power.add(pellet.At)
		}
	}
	m.dialect, _ = m.Dialect()
}

// Exits returns the ways that are open from a cell.
func (m *Maze) Exits(c entity.Cell) entity.Ways { return m.exits[c] }

// Layout returns the entities as they stand at the start of a level.
func (m *Maze) Layout() entity.Layout {
	return entity.Layout{
		Walls:   slices.Clone(m.layout.Walls),
		Pellets: slices.Clone(m.layout.Pellets),
		PacMen:  slices.Clone(m.layout.PacMen),
		Ghosts:  slices.Clone(m.layout.Ghosts),
	}
}

// Rows returns the map's 36 rows, as a clean file would have them.
func (m *Maze) Rows() []string { return m.rowsWith(&m.pellets) }

func (m *Maze) rowsWith(pellets *CellSet) []string {
	characters := m.characters
	for _, pellet := range m.layout.Pellets {
		if !pellets.Has(pellet.At) {
			characters[pellet.At] = floor
		}
	}
	rows := make([]string, 0, entity.Rows)
	for row := range slices.Chunk(characters[:], entity.Columns) {
		rows = append(rows, string(row))
	}
	return rows
}

// flood adds to reached every cell that a mover can get to from start.
func (m *Maze) flood(start entity.Cell, reached *CellSet) {
	reached.add(start)
	for d := range entity.Direction(4) {
		if next := start.Neighbour(d); m.exits[start].Has(d) && !reached.Has(next) {
			m.flood(next, reached)
		}
	}
}
