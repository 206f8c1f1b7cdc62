package pacman

import (
	"unicode"

	"gamehall/pacman/entity"
	"gamehall/pacman/factory"
	"gamehall/source"
)

// ParseMaze reads a map file. The maze is nil if any problem is an error.
func ParseMaze(name string, data []byte) (*Maze, source.Problems) {
	f := source.Decode(name, data)
	maze := readMaze(f)
	if f.Failed() {
		return nil, f.Problems()
	}
	return maze, f.Problems()
}

// readMaze returns as much of the maze as it could read, even from a bad file.
func readMaze(f *source.File) *Maze {
	m := new(Maze)
	if f.Failed() {
		return m
	}
	rows, wellShaped := m.splitRows(f)
	m.characters = make([]byte, m.screen.CellCount())
	for c := range m.screen.Cells() {
		m.characters[c.Index()] = floor
		row := c.Row() - m.area.Top
		column := c.Column() - m.area.Left
		if !m.area.holds(c) {
			m.place(f, joiningWall, c)
		} else if row < len(rows) && column < len(rows[row]) {
			m.place(f, rows[row][column], c)
		}
	}
	m.buildTables()
	m.checkCounts(f)
	// In a maze of the wrong shape, what is walled off would be a guess.
	if wellShaped && len(m.layout.PacMen) > 0 {
		m.checkReach(f)
	}
	return m
}

func (m *Maze) place(f *source.File, written rune, at entity.Cell) {
	character := lowerCase(written)
	if creator, ok := factory.For(character); ok {
		m.characters[at.Index()] = byte(character)
		creator.Create(at).AddTo(&m.layout)
	} else if character != floor {
		line, column := m.PlaceOf(at)
		f.Warnf(line, column, "unknown map character %q is taken as floor", written)
	}
}

// lowerCase leaves alone the letters of other alphabets, some of which would become ours.
func lowerCase(written rune) rune {
	if 'A' <= written && written <= 'Z' {
		return unicode.ToLower(written)
	}
	return written
}

func (m *Maze) errorAt(f *source.File, at entity.Cell, format string, args ...any) {
	line, column := m.PlaceOf(at)
	f.Errorf(line, column, format, args...)
}

func (m *Maze) checkCounts(f *source.File) {
	if pacMen := m.layout.PacMen; len(pacMen) == 0 {
		f.WholeErrorf(1, "the map has no Pac-Man; mark his start with p")
	} else {
		line, column := m.PlaceOf(pacMen[0].Start)
		for _, extra := range pacMen[1:] {
			m.errorAt(f, extra.Start, "a second Pac-Man; there is already a p at line %d, column %d", line, column)
		}
	}
	if len(m.layout.Pellets) == 0 {
		f.WholeErrorf(1, "the map has no pellet; mark at least one with 7")
	}
	if ghosts := m.layout.Ghosts; len(ghosts) > MaxGhosts {
		m.errorAt(f, ghosts[MaxGhosts].Start, "the map has %d ghosts, over the limit of %d", len(ghosts), MaxGhosts)
	}
}

// checkReach reports each walled-off area once, at its first pellet.
func (m *Maze) checkReach(f *source.File) {
	var seen CellSet
	m.flood(m.layout.PacMen[0].Start, &seen)
	unseen := func() (n int) {
		for _, pellet := range m.layout.Pellets {
			if !seen.Has(pellet.At) {
				n++
			}
		}
		return n
	}
	for _, pellet := range m.layout.Pellets {
		if seen.Has(pellet.At) {
			continue
		}
		before := unseen()
		m.flood(pellet.At, &seen)
		if others := before - unseen() - 1; others > 0 {
			m.errorAt(f, pellet.At, "this pellet cannot be reached from Pac-Man's start, nor can %d more beyond it", others)
		} else {
			m.errorAt(f, pellet.At, "this pellet cannot be reached from Pac-Man's start")
		}
	}
}
