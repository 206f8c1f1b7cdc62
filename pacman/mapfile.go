package pacman

import (
	"fmt"
	"slices"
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

// MaxSmallRows is the most rows that a map without the margins may have.
const MaxSmallRows = entity.Rows - topMargin - bottomMargin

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
	for c := range entity.Cell(entity.Cells) {
		m.characters[c] = floor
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

// splitRows returns a file's rows, and sets the area that they cover.
func (m *Maze) splitRows(f *source.File) (rows [][]rune, wellShaped bool) {
	for line := range strings.Lines(strings.TrimRightFunc(f.Text(), unicode.IsSpace)) {
		rows = append(rows, []rune(strings.TrimRightFunc(line, unicode.IsSpace)))
	}
	if len(rows) > MaxSmallRows {
		m.area = wholeScreen
		return rows, checkFullShape(f, rows)
	}
	m.blankLines = slices.IndexFunc(rows, func(row []rune) bool { return len(row) > 0 })
	rows = rows[m.blankLines:]
	columns := min(usualLength(rows), entity.Columns)
	m.area = Area{Top: topMargin + (MaxSmallRows-len(rows))/2, Left: (entity.Columns - columns) / 2, Rows: len(rows), Columns: columns}
	wellShaped = true
	for i, row := range rows {
		if len(row) != columns {
			wellShaped = false
			reportRow(f, m.blankLines+i+1, len(row), columns)
		}
	}
	return rows, wellShaped
}

// usualLength returns the length that most rows have, so that the odd ones get the blame.
func usualLength(rows [][]rune) (usual int) {
	counts := map[int]int{}
	for _, row := range rows {
		if len(row) > 0 {
			counts[len(row)]++
		}
		if counts[len(row)] > counts[usual] {
			usual = len(row)
		}
	}
	return usual
}

func reportRow(f *source.File, line, length, wanted int) {
	f.Errorf(line, min(length, wanted)+1, "this row has %d characters, and a row must have %d", length, wanted)
}

func checkFullShape(f *source.File, rows [][]rune) (wellShaped bool) {
	wellShaped = true
	for i, row := range rows {
		margin := i < topMargin || i >= entity.Rows-bottomMargin
		if len(row) != entity.Columns && (len(row) > 0 || !margin) {
			wellShaped = false
			reportRow(f, i+1, len(row), entity.Columns)
		}
	}
	if n := len(rows); n != entity.Rows && !marginTrimmed(rows) {
		wellShaped = false
		orFewer := ""
		if n <= entity.Rows-topMargin {
			orFewer = fmt.Sprintf(", or at most %d with no margins", MaxSmallRows)
		}
		f.WholeErrorf(min(n, entity.Rows+1), "the map has %d rows, and must have %d%s", n, entity.Rows, orFewer)
	}
	return wellShaped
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
		line, column := m.PlaceOf(at)
		f.Warnf(line, column, "unknown map character %q is taken as floor", written)
	}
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
