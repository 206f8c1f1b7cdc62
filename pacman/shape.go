package pacman

import (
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

// The most rows and columns that a map may have.
const (
	MaxMapRows    = entity.MaxRows - topMargin - bottomMargin
	MaxMapColumns = entity.MaxColumns
)

// MaxSmallRows is the most rows that a map without margins may have on the brief's screen.
const MaxSmallRows = entity.Rows - topMargin - bottomMargin

// splitRows returns a file's rows, and sets the screen and the area of it that they cover.
func (m *Maze) splitRows(f *source.File) (rows [][]rune, wellShaped bool) {
	for line := range strings.Lines(strings.TrimRightFunc(f.Text(), unicode.IsSpace)) {
		rows = append(rows, []rune(strings.TrimRightFunc(line, unicode.IsSpace)))
	}
	blankLines := max(slices.IndexFunc(rows, func(row []rune) bool { return len(row) > 0 }), 0)
	// A map is stored without its blank lines, and must then be of the same kind.
	if isTheCourses(rows) || isTheCourses(rows[blankLines:]) {
		m.screen = entity.BriefScreen()
		m.area = briefArea
		return rows, checkCourseShape(f, rows)
	}

	m.blankLines = blankLines
	rows = rows[blankLines:]
	wellShaped = true
	if len(rows) > MaxMapRows {
		wellShaped = false
		f.WholeErrorf(blankLines+MaxMapRows+1, "the map has %d rows, over the limit of %d", len(rows), MaxMapRows)
		rows = rows[:MaxMapRows]
	}
	columns := usualLength(rows)
	m.centre(len(rows), min(columns, MaxMapColumns))
	if columns > MaxMapColumns {
		f.Errorf(blankLines+1, MaxMapColumns+1, "the map has %d columns, over the limit of %d", columns, MaxMapColumns)
		return rows, false
	}
	for i, row := range rows {
		if len(row) != columns {
			wellShaped = false
			reportRow(f, blankLines+i+1, len(row), columns)
		}
	}
	return rows, wellShaped
}

// centre puts a map between the margins of a screen that has room for it.
func (m *Maze) centre(rows, columns int) {
	const margins = topMargin + bottomMargin
	m.screen = entity.ScreenFor(rows+margins, columns)
	m.area = Area{
		Top:     topMargin + (m.screen.Rows()-margins-rows)/2,
		Left:    (m.screen.Columns() - columns) / 2,
		Rows:    rows,
		Columns: columns,
	}
}

// isTheCourses reports whether a map is in the course's format. One that begins with the
// margin and is a few rows out was surely meant to be, and its maker needs to be told.
func isTheCourses(rows [][]rune) bool {
	const fewRows = 4
	switch {
	case usualLength(rows) != entity.Columns:
		return false
	case len(rows) == entity.Rows || marginTrimmed(rows):
		return true
	case len(rows) < entity.Rows-fewRows || len(rows) > entity.Rows+fewRows:
		return false
	default:
		return !slices.ContainsFunc(slices.Concat(rows[:topMargin]...), holdsSomething)
	}
}

func holdsSomething(written rune) bool {
	_, ok := factory.For(lowerCase(written))
	return ok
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

func checkCourseShape(f *source.File, rows [][]rune) (wellShaped bool) {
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
		f.WholeErrorf(min(n, entity.Rows+1), "the map has %d rows, and must have %d; for another size, leave out the empty rows at the top", n, entity.Rows)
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
