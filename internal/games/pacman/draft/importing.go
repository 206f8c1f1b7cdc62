package draft

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode"

	"gamehall/pacman"
	"gamehall/source"
)

// A Format is another Pac-Man's kind of file, named as in a sentence.
type Format string

// The formats that can be imported.
const (
	Berkeley Format = "a Berkeley layout"
	WakaWaka Format = "a Waka Waka config"
)

// FormatOf returns which other format a file is in, or nothing.
func FormatOf(data []byte) Format {
	file := source.Decode("", data)
	root := file.JSON()
	if !root.Present() && hasLayoutWall.MatchString(file.Text()) {
		return Berkeley
	}
	if !root.Has("levels") && root.Has("speed") && root.Has("map") {
		return WakaWaka
	}
	return ""
}

// An Import is a maze from another format.
type Import struct {
	Draft
	// Differences say what will play differently.
	Differences []string
}

// Convert reads a Berkeley layout, or a Waka Waka config with its map. The import is nil
// if any problem is an error, and the problems have their places in those files.
func Convert(name string, data []byte, find pacman.MapFinder) (*Import, source.Problems) {
	file := source.Decode(name, data)
	switch FormatOf(data) {
	case Berkeley:
		converted := fromBerkeley(file)
		return converted, file.Problems()
	case WakaWaka:
		return convertWakaWaka(file, find)
	}
	if strings.Contains(file.Text(), "{") {
		file.JSON() // which reports why it is not JSON, if it is not
	}
	if !file.Failed() {
		file.Errorf(1, 1, `this is neither a Berkeley layout, which has rows of %%, nor a Waka Waka config, which has "map" and "speed"`)
	}
	return nil, file.Problems()
}

func rowsOf(file *source.File) []string {
	rows := strings.Split(strings.TrimRightFunc(file.Text(), unicode.IsSpace), "\n")
	for i, row := range rows {
		rows[i] = strings.TrimRightFunc(row, unicode.IsSpace)
	}
	return rows
}

func convertWakaWaka(file *source.File, find pacman.MapFinder) (*Import, source.Problems) {
	converted, mapFile := fromWakaWaka(file, find)
	problems := file.Problems()
	if mapFile != nil {
		problems = append(problems, mapFile.Problems()...)
	}
	if problems.Err() != nil {
		return nil, problems
	}
	// The new map has its cells where the old one had, so only the file's name must change.
	_, faults := converted.Setup()
	for _, fault := range faults {
		fault.File = mapFile.PlaceOf(0).File
		problems = append(problems, fault)
	}
	if problems.Err() != nil {
		return nil, problems
	}
	return converted, problems
}

var wakaCells = map[rune]rune{'a': 's', 'c': 'b', 'i': 'c', 'w': 'i', '8': 'z', '9': '0', 's': '0'}

// fromWakaWaka also returns the map's file, if it found one.
func fromWakaWaka(file *source.File, find pacman.MapFinder) (*Import, *source.File) {
	config := file.JSON().Object("map", "lives", "speed", "frightenedLength", "modeLengths")
	level, differences := wakaLevel(config)
	lives := config.Required("lives").IntOr(3, 1, 99)
	path := config.Required("map").Path()
	if path == "" {
		return nil, nil
	}
	name, data, err := find(path)
	if err != nil {
		config.Optional("map").Errorf("%v", err)
		return nil, nil
	}
	mapFile := source.Decode(name, data)
	if strings.ContainsAny(mapFile.Text(), "9sS") {
		differences = append(differences, "there are no sodas, so each becomes floor")
	}
	rows := rowsOf(mapFile)
	for i, row := range rows {
		rows[i] = strings.Map(func(cell rune) rune { return cmp.Or(wakaCells[unicode.ToLower(cell)], cell) }, row)
	}
	return &Import{Draft{Lives: float64(lives), Levels: []Level{level}, Maps: [][]string{rows}}, differences}, mapFile
}

func wakaLevel(config source.Object) (level Level, differences []string) {
	// Waka Waka has 60 frames a second, so the same pace is more pixels in one of ours.
	const theirFramesInOurs = 60 * pacman.FrameMillis / 1000.0
	const aDay = 24 * 60 * 60
	theirs, _ := config.Required("speed").Number(0.01, 30)
	speed := math.Round(theirs*theirFramesInOurs*1000) / 1000
	level = Level{PacManSpeed: speed, GhostSpeed: ByMode{speed, speed, speed}, ModeLengths: usualLevel.ModeLengths}
	if fright := config.Optional("frightenedLength"); fright.Present() {
		level.ModeLengths.Frightened, _ = fright.Number(0, aDay)
	}
	lengths := config.Required("modeLengths").List(1, 1000)
	if len(lengths) > 0 {
		level.ModeLengths.Scatter, _ = lengths[0].Number(0, aDay)
		level.ModeLengths.Chase = 0
	}
	if len(lengths) > 1 {
		level.ModeLengths.Chase, _ = lengths[1].Number(0, aDay)
	}
	if len(lengths) > 2 {
		differences = append(differences, fmt.Sprintf("only the first two of the %d modeLengths are used, over and over", len(lengths)))
	}
	return level, append(differences, "pellets and ghosts score points, and an eaten ghost comes back after a second")
}
