package pacman

import (
	"strings"
	"unicode"

	"gamehall/pacman/entity"
	"gamehall/pacman/factory"
	"gamehall/source"
)

// The rows above and below the maze, where the score and the lives stand.
const (
	topMargin    = 3
	bottomMargin = 2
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
	rows, wellShaped := splitRows(f)
	for c := range entity.Cell(entity.Cells) {
		m.characters[c] = floor
		if c.Row() < len(rows) && c.Column() < len(rows[c.Row()]) {
			m.place(f, rows[c.Row()][c.Column()], c)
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

func splitRows(f *source.File) (rows [][]rune, wellShaped bool) {
	wellShaped = true
	for line := range strings.Lines(strings.TrimRightFunc(f.Text(), unicode.IsSpace)) {
		row := []rune(strings.TrimRightFunc(line, unicode.IsSpace))
		rows = append(rows, row)
		n := len(rows)
		margin := n <= topMargin || n > entity.Rows-bottomMargin
		if len(row) != entity.Columns && (len(row) > 0 || !margin) {
			wellShaped = false
			f.Errorf(n, min(len(row), entity.Columns)+1, "this row has %d characters, and a row must have %d", len(row), entity.Columns)
		}
	}
	if n := len(rows); n != entity.Rows && !marginTrimmed(rows) {
		wellShaped = false
		f.Errorf(min(n, entity.Rows+1), 1, "the map has %d rows, and must have %d", n, entity.Rows)
	}
	return rows, wellShaped
}

// marginTrimmed reports whether only the bottom margin is missing, as when an
// editor trims blank lines. A map one row short that still ends in two empty
// rows has lost some other row.
func marginTrimmed(rows [][]rune) bool {
	const lastOfMaze = entity.Rows - bottomMargin - 1
	return len(rows) == lastOfMaze+1 ||
		len(rows) == lastOfMaze+2 && strings.Trim(string(rows[lastOfMaze]), string(floor)) != ""
}

func (m *Maze) place(f *source.File, written rune, at entity.Cell) {
	character := written
	if 'A' <= written && written <= 'Z' {
		character = unicode.ToLower(written)
	}
	if creator, ok := factory.For(character); ok {
		m.characters[at] = byte(character)
		creator.Create(at).AddTo(&m.layout)
	} else if character != floor {
		f.Warnf(at.Row()+1, at.Column()+1, "unknown map character %q is taken as floor", written)
	}
}

func errorAt(f *source.File, at entity.Cell, format string, args ...any) {
	f.Errorf(at.Row()+1, at.Column()+1, format, args...)
}

func (m *Maze) checkCounts(f *source.File) {
	if pacMen := m.layout.PacMen; len(pacMen) == 0 {
		f.Errorf(1, 1, "the map has no Pac-Man; mark his start with p")
	} else {
		first := pacMen[0].Start
		for _, extra := range pacMen[1:] {
			errorAt(f, extra.Start, "a second Pac-Man; there is already a p at line %d, column %d", first.Row()+1, first.Column()+1)
		}
	}
	if len(m.layout.Pellets) == 0 {
		f.Errorf(1, 1, "the map has no pellet; mark at least one with 7")
	}
	if ghosts := m.layout.Ghosts; len(ghosts) > MaxGhosts {
		errorAt(f, ghosts[MaxGhosts].Start, "the map has %d ghosts, over the limit of %d", len(ghosts), MaxGhosts)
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
			errorAt(f, pellet.At, "this pellet cannot be reached from Pac-Man's start, nor can %d more beyond it", others)
		} else {
			errorAt(f, pellet.At, "this pellet cannot be reached from Pac-Man's start")
		}
	}
}
