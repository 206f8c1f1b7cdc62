package mazefiles

import (
	"fmt"
	"strings"

	"gamehall/internal/files"
	"gamehall/internal/games/pacman/draft"
	"gamehall/pacman"
	"gamehall/source"
)

// DescribeMap checks a map, and says what it holds. The summary is empty if any problem is an error.
func DescribeMap(name string, data []byte) (summary string, problems source.Problems) {
	maze, problems := pacman.ParseMaze(name, data)
	if maze == nil {
		return "", problems
	}
	return describeMaze(name, maze), append(problems, draft.Advice(name, maze)...)
}

func describeMaze(name string, maze *pacman.Maze) string {
	layout := maze.Layout()
	dialect, at := maze.Dialect()
	because := "as it has none of b, s, i, c and z"
	if dialect != pacman.Plain {
		line, column := maze.PlaceOf(at)
		because = fmt.Sprintf("decided by the %q at line %d, column %d", maze.Rows()[at.Row()][at.Column()], line, column)
	}
	return fmt.Sprintf("%s: a Pac-Man map with %s and %s\n  dialect: %v, %s\n",
		name, files.Count(len(layout.Pellets), "pellet", "pellets"), files.Count(len(layout.Ghosts), "ghost", "ghosts"), dialect, because)
}

// DescribeConfig is [DescribeMap] for a config with its maps.
func DescribeConfig(name string, data []byte) (string, source.Problems) {
	var maps strings.Builder
	setup, problems := draft.Parse(name, data, func(path string) (string, []byte, error) {
		found, data, err := MapsNear(name)(path)
		summary, _ := DescribeMap(found, data) // Parse reports its problems
		maps.WriteString(summary)
		return found, data, err
	})
	if setup == nil {
		return "", problems
	}
	var text strings.Builder
	levels := setup.Levels()
	modes := setup.Modes()
	fmt.Fprintf(&text, "%s: a Pac-Man config with %s and %s\n", name, files.Count(setup.Lives(), "life", "lives"), files.Count(len(levels), "level", "levels"))
	for i, l := range levels {
		fmt.Fprintf(&text, "  level %d: Pac-Man at %v", i+1, l.PacManSpeed.Pixels())
		for _, mode := range modes {
			s := l.Stint(mode)
			fmt.Fprintf(&text, "; %v at %v for %s (%.1f s)", mode, s.Speed.Pixels(), files.Count(s.Frames, "frame", "frames"), pacman.Seconds(s.Frames))
		}
		text.WriteString("\n")
	}
	return text.String() + maps.String(), problems
}
