package pacman

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"gamehall/pacman/entity"
	"gamehall/source"
)

// A Setup is the lives, and the levels with their mazes: all that a game needs but a
// seed. It never changes, so any number of games may share one.
type Setup struct {
	lives  int
	levels []Level
	// mazes has one for each level. Levels with the same map share one.
	mazes []*Maze
}

// A Level is the pace of one clearing of the maze.
type Level struct {
	// PacManSpeed is his distance in a frame.
	PacManSpeed    entity.Distance
	Scatter, Chase Stint
	// Frightened is zero unless the maze has power pellets.
	Frightened Stint
}

// A Stint is how fast ghosts go in one mode, and for how long.
type Stint struct {
	Speed  entity.Distance
	Frames int
}

// Maze returns the maze of the first level, which most setups use for all.
func (s *Setup) Maze() *Maze { return s.mazes[0] }

// Mazes returns the maze of each level.
func (s *Setup) Mazes() []*Maze { return slices.Clone(s.mazes) }

// Screen returns the smallest screen that has room for that of any level.
func (s *Setup) Screen() entity.Screen {
	var rows, columns int
	for _, maze := range s.mazes {
		rows = max(rows, maze.screen.Rows())
		columns = max(columns, maze.screen.Columns())
	}
	return entity.ScreenFor(rows, columns)
}

// LevelCount returns how many levels there are.
func (s *Setup) LevelCount() int { return len(s.levels) }

// Lives returns the number of lives at the start.
func (s *Setup) Lives() int { return s.lives }

// Levels returns the levels in the order of play.
func (s *Setup) Levels() []Level { return slices.Clone(s.levels) }

// Modes returns the modes that each level has a [Stint] for.
func (s *Setup) Modes() []Mode {
	if slices.ContainsFunc(s.mazes, (*Maze).HasPowerPellets) {
		return []Mode{Scatter, Chase, Frightened}
	}
	return []Mode{Scatter, Chase}
}

// MarshalJSON returns the config with the map's rows in place of its name.
// Setups that play alike give the same bytes, however their files were written.
func (s *Setup) MarshalJSON() ([]byte, error) {
	levels := make([]map[string]any, len(s.levels))
	modes := s.Modes()
	for i, level := range s.levels {
		speeds := map[Mode]float64{}
		lengths := map[Mode]float64{}
		for _, mode := range modes {
			stint := level.Stint(mode)
			speeds[mode] = stint.Speed.Pixels()
			lengths[mode] = Seconds(stint.Frames)
		}
		levels[i] = map[string]any{"pacmanSpeed": level.PacManSpeed.Pixels(), "ghostSpeed": speeds, "modeLengths": lengths}
		if !s.mazes[i].looksLike(s.Maze()) || s.mazes[i].area != s.Maze().area {
			levels[i]["map"] = s.mazes[i].FileRows()
		}
	}
	return json.Marshal(map[string]any{"map": s.Maze().FileRows(), "numLives": s.lives, "levels": levels})
}

// UnmarshalSetup reads what [Setup.MarshalJSON] wrote.
func UnmarshalSetup(data []byte) (*Setup, error) {
	textOf := func(rows source.Value) string {
		var text strings.Builder
		for _, row := range rows.List(1, MaxMapRows) {
			text.WriteString(row.Text() + "\n")
		}
		return text.String()
	}
	open := func(_ source.Value, text string) *source.File { return source.Decode("map", []byte(text)) }
	setup, problems := readSetup(source.Stored("config", data), textOf, open)
	return setup, problems.Err()
}

//go:embed mazes
var embedded embed.FS

// Samples returns the built-in configs (NAME.json) and their maps.
func Samples() fs.FS {
	samples, _ := fs.Sub(embedded, "mazes") // fails only for a malformed path
	return samples
}

// The built-in setups.
const (
	// DefaultSample plays the plain game.
	DefaultSample = "hall"
	// FourGhostSample has the named ghosts, power pellets and tunnels.
	FourGhostSample = "tunnels"
)

// SampleNames returns the names that [Sample] knows.
func SampleNames() []string {
	names, _ := fs.Glob(Samples(), "*.json") // fails only for a malformed pattern
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".json")
	}
	return names
}

// Sample returns a built-in setup.
func Sample(name string) (*Setup, error) {
	data, err := fs.ReadFile(Samples(), name+".json")
	if err != nil {
		return nil, fmt.Errorf("there is no built-in maze %.40q; the choices are %s", name, strings.Join(SampleNames(), ", "))
	}
	setup, problems := ParseSetup(name+".json", data, func(path string) (string, []byte, error) {
		data, err := fs.ReadFile(Samples(), path)
		return path, data, err
	})
	return setup, problems.Err()
}
