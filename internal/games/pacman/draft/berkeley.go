package draft

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gamehall/pacman"
	"gamehall/source"
)

var (
	hasLayoutWall = regexp.MustCompile(`(?m)^[ \t]*%%`)
	// A word is two letters together, other than those that a layout gives a meaning.
	hasWord = regexp.MustCompile(`[^\PLoPG]{2}`)
)

// What each character of a layout becomes in our map. One for two teams has no P: its odd numbers play its even ones.
var (
	layoutCells = map[rune]byte{'%': '#', ' ': '0', '.': '7', 'o': 'z', 'G': 'g', 'P': 'p', '1': 'g', '2': 'g', '3': 'g', '4': 'g'}
	teamCells   = map[rune]byte{'%': '#', ' ': '0', '.': '7', 'o': 'z', 'G': 'g', '1': 'p', '2': 'g', '3': '0', '4': 'g'}
)

// A layoutRow is a line of the file without the space around it, which Berkeley's own reader drops too.
type layoutRow struct {
	text         string
	line, indent int
}

// columnOf returns where a cell of the row stands in the file.
func (r layoutRow) columnOf(index int) int { return r.indent + index + 1 }

// fromBerkeley reports every problem to the file, in a layout's own terms. It returns nil if any is an error.
func fromBerkeley(file *source.File) *Import {
	rows := layoutRows(file)
	if file.Failed() {
		return nil
	}
	cells := layoutCells
	differences := []string{
		"everyone moves at once, in real time, and not by turns",
		"he has three lives, a move costs no points, and pellets score as in gamehall",
	}
	if !anyRowHas(rows, "P") && anyRowHas(rows, "1") {
		cells = teamCells
		differences = append(differences, "there are no teams: Pac-Man starts on the 1, and ghosts on the 2 and 4; he must eat the food on both sides")
	}
	converted := convertRows(file, rows, cells)
	if file.Failed() {
		return nil
	}
	maze := checkLayout(file, rows, converted)
	if maze == nil {
		return nil
	}
	if len(maze.Layout().Ghosts) > 0 {
		differences = append(differences, "ghosts scatter and chase by gamehall's rules")
	}
	return &Import{New(converted), differences}
}

func anyRowHas(rows []layoutRow, characters string) bool {
	return slices.ContainsFunc(rows, func(row layoutRow) bool { return strings.ContainsAny(row.text, characters) })
}

// layoutRows returns the lines from the first row to the last. Any others are comments.
func layoutRows(file *source.File) []layoutRow {
	var lines []layoutRow
	first, last := -1, -1
	for i, line := range rowsOf(file) {
		text := strings.TrimLeftFunc(line, unicode.IsSpace)
		lines = append(lines, layoutRow{text: text, line: i + 1, indent: len([]rune(line)) - len([]rune(text))})
		if strings.HasPrefix(text, "%") && !hasWord.MatchString(text) {
			last = i
			if first < 0 {
				first = i
			}
		}
	}
	if first < 0 {
		file.WholeErrorf(1, "the layout has no rows; a row starts with %%, and has no words in it")
		return nil
	}
	for i, line := range lines {
		isRow := first <= i && i <= last
		if isRow && line.text == "" {
			file.Errorf(line.line, 1, "this line is blank, in the middle of the layout; take it out")
		} else if !isRow && line.text != "" {
			file.Warnf(line.line, 1, "this line is no row of the layout, so it is taken as a comment")
		}
	}
	return withoutSpareWalls(lines[first : last+1])
}

// withoutSpareWalls drops any wall that is beyond both a row's own border and the end of the first row.
// Berkeley's reader never looks there, and one of its own layouts has some.
func withoutSpareWalls(rows []layoutRow) []layoutRow {
	width := len(rows[0].text)
	for i, row := range rows {
		if len(row.text) > width && len(strings.TrimRight(row.text, "%")) < width {
			rows[i].text = row.text[:width]
		}
	}
	return rows
}

// convertRows returns a layout in our characters, with its rows equally long.
func convertRows(file *source.File, rows []layoutRow, cells map[rune]byte) []string {
	columns := 0
	for _, row := range rows {
		columns = max(columns, len([]rune(row.text)))
	}
	if columns > pacman.MaxMapColumns || len(rows) > pacman.MaxMapRows {
		file.WholeErrorf(rows[0].line, "the layout has %d columns and %d rows, over the limit of %d by %d",
			columns, len(rows), pacman.MaxMapColumns, pacman.MaxMapRows)
		return nil
	}
	var converted []string
	var pacMan source.Place
	for _, row := range rows {
		var text []byte
		for i, written := range []rune(row.text) {
			cell, known := cells[written]
			switch {
			case !known:
				file.Warnf(row.line, row.columnOf(i), "unknown layout character %q is taken as floor", written)
				cell = '0'
			case cell == 'p' && pacMan.Line > 0:
				file.Errorf(row.line, row.columnOf(i), "a second Pac-Man; there is already a %c at line %d, column %d", written, pacMan.Line, pacMan.Column)
			case cell == 'p':
				pacMan = source.Place{Line: row.line, Column: row.columnOf(i)}
			}
			text = append(text, cell)
		}
		if len(text) < columns {
			file.Warnf(row.line, row.columnOf(len(text)), "this row has %d characters, and the longest has %d, so the rest is taken as wall", len(text), columns)
		}
		converted = append(converted, string(text)+strings.Repeat("#", columns-len(text)))
	}
	if pacMan.Line == 0 {
		file.WholeErrorf(rows[0].line, "the layout has no Pac-Man; mark his start with P")
	}
	if !anyRowHas(rows, ".o") {
		file.WholeErrorf(rows[0].line, "the layout has no pellet; mark at least one with a full stop")
	}
	return converted
}

// checkLayout has our own reader judge a converted layout, and moves what it finds to the layout's places.
func checkLayout(file *source.File, rows []layoutRow, converted []string) *pacman.Maze {
	maze, problems := pacman.ParseMaze("", []byte(strings.Join(converted, "\n")))
	for _, problem := range problems {
		row := rows[min(problem.Line, len(rows))-1]
		file.Errorf(row.line, row.columnOf(problem.Column-1), "%s", problem.Message)
	}
	if file.Failed() {
		return nil
	}
	for _, ghost := range maze.TrappedGhosts() {
		line, column := maze.PlaceOf(ghost.Start)
		row := rows[line-1]
		file.Warnf(row.line, row.columnOf(column-1), "this ghost can never reach Pac-Man")
	}
	return maze
}
