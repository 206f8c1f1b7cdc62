// Package mazetest lets tests draw small Pac-Man mazes in ASCII.
package mazetest

import (
	"fmt"
	"strings"
	"testing"

	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// Top is the row of the map where a drawing begins.
const Top = 3

// Map turns a drawing into a map file. In the drawing # is a wall, a dot a
// pellet and a space floor; whatever it leaves out is wall.
func Map(drawing ...string) string {
	var text strings.Builder
	for row := range entity.Rows {
		line := ""
		if i := row - Top; i >= 0 && i < len(drawing) {
			line = strings.NewReplacer("#", "1", ".", "7", " ", "0").Replace(drawing[i])
		}
		text.WriteString(line + strings.Repeat("1", entity.Columns-len(line)) + "\n")
	}
	return text.String()
}

// A Level is one level of a config. Left at zero, the mode lengths mean
// endless SCATTER.
type Level struct {
	PacMan, Ghosts              float64
	Scatter, Chase              float64
	Frightened, FrightenedSpeed float64
}

// Config returns a config file for a map called map.txt.
func Config(lives int, levels ...Level) string {
	items := make([]string, len(levels))
	for i, l := range levels {
		if l.Chase == 0 && l.Scatter == 0 {
			l.Scatter = 1
		}
		items[i] = fmt.Sprintf(`{"pacmanSpeed":%g,"ghostSpeed":{"chase":%[2]g,"scatter":%[2]g,"frightened":%g},`+
			`"modeLengths":{"scatter":%g,"chase":%g,"frightened":%g}}`,
			l.PacMan, l.Ghosts, l.FrightenedSpeed, l.Scatter, l.Chase, l.Frightened)
	}
	return fmt.Sprintf(`{"map":"map.txt","numLives":%d,"levels":[%s]}`, lives, strings.Join(items, ","))
}

// Setup parses a config and a map that must be sound.
func Setup(t testing.TB, config, maze string) *pacman.Setup {
	t.Helper()
	setup, problems := pacman.ParseSetup("config.json", []byte(config), func(path string) (string, []byte, error) {
		return path, []byte(maze), nil
	})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return setup
}
