package draft

import (
	"math"
	"slices"
	"strings"

	"gamehall/pacman"
	"gamehall/pacman/factory"
	"gamehall/source"
)

// Open returns the draft that a config and its maps hold, faults and all. It fails only if they are too unlike ours to be edited.
func Open(config []byte, find pacman.MapFinder, mostLevels int) (d Draft, ok bool) {
	root := source.Decode("", config).JSON().Object("name", "map", "numLives", "levels")
	d.Title = root.Optional("name").Text()
	d.Lives = numberOr(root.Optional("numLives"), 3)
	levels := root.Optional("levels").List(1, mostLevels+1)
	var paths []string
	for _, v := range levels {
		level := v.Object("levelNo", "map", "pacmanSpeed", "ghostSpeed", "modeLengths")
		path := root.Optional("map").Path()
		if own := level.Optional("map"); own.Present() {
			path = own.Path()
		}
		if !slices.Contains(paths, path) {
			_, data, err := find(path)
			rows := RowsOf(data)
			if err != nil || rows == nil {
				return d, false
			}
			paths = append(paths, path)
			d.Maps = append(d.Maps, rows)
		}
		d.Levels = append(d.Levels, Level{
			Map:         slices.Index(paths, path),
			PacManSpeed: numberOr(level.Optional("pacmanSpeed"), usualLevel.PacManSpeed),
			GhostSpeed:  byModeOr(level.Optional("ghostSpeed"), usualLevel.GhostSpeed),
			ModeLengths: byModeOr(level.Optional("modeLengths"), usualLevel.ModeLengths),
		})
	}
	return d, len(levels) > 0 && len(levels) <= mostLevels
}

// numberOr takes any number, however far out of range. What is no number at all becomes 0, so that it is still a fault.
func numberOr(v source.Value, absent float64) float64 {
	if !v.Present() {
		return absent
	}
	if n, ok := v.Number(-math.MaxFloat64, math.MaxFloat64); ok {
		return n
	}
	return 0
}

func byModeOr(v source.Value, absent ByMode) ByMode {
	modes := v.Object("chase", "scatter", "frightened")
	return ByMode{
		Chase:      numberOr(modes.Optional("chase"), absent.Chase),
		Scatter:    numberOr(modes.Optional("scatter"), absent.Scatter),
		Frightened: numberOr(modes.Optional("frightened"), absent.Frightened),
	}
}

// RowsOf returns the rows of a map's file, made equally long, or nil if it is too unlike one of ours.
func RowsOf(data []byte) []string {
	rows := rowsOf(source.Decode("", data))
	if maze, _ := pacman.ParseMaze("", data); maze != nil {
		if maze.FillsMargins() { // the reader may have added a bottom margin, which is no part of such a maze
			return maze.FileRows()[:len(rows)]
		}
		return maze.FileRows()
	}
	columns := 0
	for i, row := range rows {
		rows[i] = strings.Map(asMapCharacter, strings.ToLower(row))
		columns = max(columns, len(rows[i]))
	}
	if columns == 0 || columns > 2*pacman.MaxMapColumns || len(rows) > 2*pacman.MaxMapRows {
		return nil
	}
	for i, row := range rows {
		rows[i] = row + strings.Repeat("0", columns-len(row))
	}
	return rows
}

func asMapCharacter(written rune) rune {
	if _, known := factory.For(written); known {
		return written
	}
	return '0'
}
