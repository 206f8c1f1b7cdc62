// Package draft holds a maze that is being made, by the editor, the generator or an importer.
// A draft may have faults. It is judged by writing it as files, for the game's own reader.
package draft

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"gamehall/pacman"
	"gamehall/source"
)

// ConfigName is the name of a draft's config among its files.
const ConfigName = "config.json"

// A Draft is a config with its maps.
type Draft struct {
	Title string `json:"title,omitempty"`
	// Lives is whatever was typed, which the reader of the files then judges.
	Lives  float64 `json:"lives"`
	Levels []Level `json:"levels"`
	// Maps are lists of rows.
	Maps [][]string `json:"maps"`
}

// A Level has the keys of a config's level, but its map is an index into the draft's.
type Level struct {
	Map         int     `json:"map"`
	PacManSpeed float64 `json:"pacmanSpeed"`
	GhostSpeed  ByMode  `json:"ghostSpeed"`
	ModeLengths ByMode  `json:"modeLengths"`
}

// ByMode is a number for each of the ghosts' modes.
type ByMode struct {
	Chase      float64 `json:"chase"`
	Scatter    float64 `json:"scatter"`
	Frightened float64 `json:"frightened"`
}

var usualLevel = Level{PacManSpeed: 3, GhostSpeed: ByMode{2, 1.8, 1.2}, ModeLengths: ByMode{16, 7, 7}}

// New returns a draft of one level on a map, at a usual pace.
func New(rows []string) Draft {
	return Draft{Lives: 3, Levels: []Level{usualLevel}, Maps: [][]string{rows}}
}

// Of returns a draft that plays as a setup does.
func Of(setup *pacman.Setup) Draft {
	d := Draft{Lives: float64(setup.Lives())}
	var mazes []*pacman.Maze
	levels := setup.Levels()
	for i, maze := range setup.Mazes() {
		if !slices.Contains(mazes, maze) {
			mazes = append(mazes, maze)
			d.Maps = append(d.Maps, maze.FileRows())
		}
		l := levels[i]
		level := Level{
			Map:         slices.Index(mazes, maze),
			PacManSpeed: l.PacManSpeed.Pixels(),
			GhostSpeed:  ByMode{l.Chase.Speed.Pixels(), l.Scatter.Speed.Pixels(), l.Frightened.Speed.Pixels()},
			ModeLengths: ByMode{seconds(l.Chase.Frames), seconds(l.Scatter.Frames), seconds(l.Frightened.Frames)},
		}
		if !maze.HasPowerPellets() { // so that one which is drawn later works
			level.GhostSpeed.Frightened = usualLevel.GhostSpeed.Frightened
			level.ModeLengths.Frightened = usualLevel.ModeLengths.Frightened
		}
		d.Levels = append(d.Levels, level)
	}
	return d
}

// seconds returns a length as its author probably wrote it: 7 rather than 7.004.
func seconds(frames int) float64 {
	exact := pacman.Seconds(frames)
	if tenths := math.Round(exact*10) / 10; math.Abs(tenths-exact) < pacman.Seconds(1)/2-0.0001 {
		return tenths
	}
	return exact
}

// MapName returns the name of a draft's map among its files.
func MapName(index int) string {
	if index == 0 {
		return "map.txt"
	}
	return fmt.Sprintf("map%d.txt", index+1)
}

// Files returns the config and the maps, by name.
func (d Draft) Files() map[string]string {
	files := map[string]string{}
	for i, rows := range d.Maps {
		files[MapName(i)] = strings.Join(rows, "\n") + "\n"
	}
	type fileLevel struct {
		Number int    `json:"levelNo"`
		Map    string `json:"map,omitempty"`
		Level
	}
	config := struct {
		Name   string      `json:"name,omitempty"`
		Map    string      `json:"map"`
		Lives  float64     `json:"numLives"`
		Levels []fileLevel `json:"levels"`
	}{Name: d.Title, Map: MapName(0), Lives: d.Lives, Levels: []fileLevel{}}
	for i, level := range d.Levels {
		written := fileLevel{Number: i + 1, Level: level}
		if level.Map != 0 {
			written.Map = MapName(level.Map)
		}
		config.Levels = append(config.Levels, written)
	}
	text, _ := json.MarshalIndent(config, "", "  ") // its numbers came from JSON, or from a setup
	files[ConfigName] = string(text) + "\n"
	return files
}

// Setup returns what the draft plays as, or nil if any problem is an error.
func (d Draft) Setup() (*pacman.Setup, source.Problems) {
	files := d.Files()
	return Parse(ConfigName, []byte(files[ConfigName]), func(path string) (string, []byte, error) {
		text, ok := files[path]
		if !ok {
			return "", nil, fmt.Errorf("the draft has no %s", path)
		}
		return path, []byte(text), nil
	})
}

// Parse is [pacman.ParseSetup] for someone who is making the maze. It adds the [Advice] on each map.
func Parse(name string, config []byte, find pacman.MapFinder) (*pacman.Setup, source.Problems) {
	var advice source.Problems
	setup, problems := pacman.ParseSetup(name, config, func(path string) (string, []byte, error) {
		found, data, err := find(path)
		if err == nil {
			maze, _ := pacman.ParseMaze(found, data) // ParseSetup reports its problems
			advice = append(advice, Advice(found, maze)...)
		}
		return found, data, err
	})
	return setup, append(problems, advice...)
}

// Advice warns of what a map may hold, but its maker is unlikely to want. The maze may be nil.
func Advice(name string, maze *pacman.Maze) (advice source.Problems) {
	if maze == nil {
		return nil
	}
	for _, ghost := range maze.TrappedGhosts() {
		line, column := maze.PlaceOf(ghost.Start)
		advice = append(advice, source.Problem{
			Place:   source.Place{File: name, Line: line, Column: column},
			Warning: true,
			Message: "this ghost can never reach Pac-Man; open a way out, or give its house a door (-)",
		})
	}
	return advice
}
