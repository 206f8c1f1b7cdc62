package pacman

import (
	"slices"
	"strings"

	"gamehall/pacman/entity"
)

// MaxGhosts is the most ghosts that a maze may have.
const MaxGhosts = 32

// The map characters that the maze itself treats apart.
const (
	floor       = '0'
	joiningWall = '#'
	door        = '-'
)

// An Area is a rectangle of cells.
type Area struct{ Top, Left, Rows, Columns int }

var briefArea = Area{Rows: entity.Rows, Columns: entity.Columns}

func (a Area) holds(c entity.Cell) bool {
	return a.Top <= c.Row() && c.Row() < a.Top+a.Rows && a.Left <= c.Column() && c.Column() < a.Left+a.Columns
}

// A Maze is a map that is fit to play. It never changes.
type Maze struct {
	screen entity.Screen
	size   entity.Point // of the screen
	// characters, like each of the tables below, go by [entity.Cell.Index].
	characters []byte
	// area is what the map file covers. Every other cell is a wall.
	area Area
	// blankLines is how many came before a map without margins in its file.
	blankLines int
	layout     entity.Layout
	// exits are Pac-Man's. The ghosts' differ only inside a house.
	exits, ghostExits []entity.Ways
	pellets           CellSet // the power pellets included
	power             CellSet
	corners           [4]entity.Point
	dialect           Dialect
}

// buildTables works out from the layout what play needs to look up quickly.
func (m *Maze) buildTables() {
	var walls CellSet
	for _, wall := range m.layout.Walls {
		walls.add(wall.At)
	}
	m.joinWalls(&walls)
	for _, d := range m.layout.Doors {
		walls.add(d.At)
	}
	m.exits = make([]entity.Ways, m.screen.CellCount())
	for c := range m.screen.Cells() {
		for d := range entity.Direction(4) {
			if !walls.Has(c) && !walls.Has(c.Neighbour(d)) {
				m.exits[c.Index()] = m.Exits(c).With(d)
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
	m.size = m.screen.Size()
	m.corners = cornersOf(m.screen)
	m.ghostExits = slices.Clone(m.exits)
	if len(m.layout.Doors) > 0 && len(m.layout.PacMen) > 0 {
		m.leadGhostsOut()
	}
}

// Screen returns the grid that the maze is played on: the brief's, or a larger one if the map needs that.
func (m *Maze) Screen() entity.Screen { return m.screen }

// Area returns the cells that the map file covers: the whole screen, or a place in its middle.
func (m *Maze) Area() Area { return m.area }

// HasMargins reports whether the map is in the course's format, which has rows for the score and the lives.
func (m *Maze) HasMargins() bool { return m.area == briefArea }

// FillsMargins reports whether the map only happens to have the course's size, and has walls where the score would be.
func (m *Maze) FillsMargins() bool { return m.HasMargins() && strings.Contains(m.Rows()[0], "#") }

// looksLike reports whether two mazes have the same in each cell of the same screen.
func (m *Maze) looksLike(other *Maze) bool {
	return m == other || m.screen == other.screen && slices.Equal(m.characters, other.characters)
}

// Exits returns the ways that are open to Pac-Man from a cell.
func (m *Maze) Exits(c entity.Cell) entity.Ways { return m.exits[c.Index()] }

// GhostWays returns the choices of a ghost that comes to a cell facing one way. It goes back only if it must.
func (m *Maze) GhostWays(c entity.Cell, facing entity.Direction) entity.Ways {
	return onwardWays(m.ghostExits[c.Index()], facing)
}

func onwardWays(ways entity.Ways, facing entity.Direction) entity.Ways {
	if onward := ways.Without(facing.Reverse()); onward != 0 {
		return onward
	}
	return ways
}

// Layout returns the entities as they stand at the start of a level.
func (m *Maze) Layout() entity.Layout {
	return entity.Layout{
		Walls:   slices.Clone(m.layout.Walls),
		Pellets: slices.Clone(m.layout.Pellets),
		PacMen:  slices.Clone(m.layout.PacMen),
		Ghosts:  slices.Clone(m.layout.Ghosts),
		Doors:   slices.Clone(m.layout.Doors),
	}
}

// Rows returns the screen's rows in a map's characters. Around a map without margins they are all #.
func (m *Maze) Rows() []string { return m.rowsWith(&m.pellets) }

// FileRows returns the rows that a clean file of the map has.
func (m *Maze) FileRows() []string {
	rows := m.Rows()[m.area.Top:][:m.area.Rows]
	for i, row := range rows {
		rows[i] = row[m.area.Left:][:m.area.Columns]
	}
	return rows
}

// PlaceOf returns where a cell stands in the map's file, counting from 1.
func (m *Maze) PlaceOf(c entity.Cell) (line, column int) {
	return m.blankLines + c.Row() - m.area.Top + 1, c.Column() - m.area.Left + 1
}

func (m *Maze) rowsWith(pellets *CellSet) []string {
	characters := slices.Clone(m.characters)
	for _, pellet := range m.layout.Pellets {
		if !pellets.Has(pellet.At) {
			characters[pellet.At.Index()] = floor
		}
	}
	rows := make([]string, 0, m.screen.Rows())
	for row := range slices.Chunk(characters, m.screen.Columns()) {
		rows = append(rows, string(row))
	}
	return rows
}

// flood adds to reached every cell that Pac-Man could get to from start.
func (m *Maze) flood(start entity.Cell, reached *CellSet) {
	reached.add(start)
	for d := range entity.Direction(4) {
		if next := start.Neighbour(d); m.Exits(start).Has(d) && !reached.Has(next) {
			m.flood(next, reached)
		}
	}
}
