package window

import (
	"fmt"
	"image"
	"testing"

	"gamehall/chance"
	"gamehall/internal/games/pacman/draft"
	"gamehall/internal/testkit/expect"
)

func TestTheWindowIsTheBriefsOrFitsTheDisplay(t *testing.T) {
	for _, c := range []struct {
		maze          draft.Size
		display, want image.Point
	}{
		{draft.UsualSize, image.Pt(800, 600), image.Pt(448, 576)},
		{draft.Size{Columns: 12, Rows: 12}, image.Pt(800, 600), image.Pt(448, 576)},
		{draft.Size{Columns: 64, Rows: 64}, image.Pt(2560, 1440), image.Pt(1024, 1104)},
		{draft.Size{Columns: 64, Rows: 64}, image.Pt(1366, 768), image.Pt(640, 690)},
		{draft.Size{Columns: 64, Rows: 12}, image.Pt(800, 600), image.Pt(704, 396)},
	} {
		d, err := draft.GenerateOfSize(chance.Number(1), c.maze)
		expect.NoError(t, err)
		// Only the last level has the maze.
		d.Maps = [][]string{{"p7"}, d.Maps[0]}
		d.Levels[len(d.Levels)-1].Map = 1
		setup, _ := d.Setup()
		expect.Equal(t, fmt.Sprint(c.maze, " on ", c.display), sizeFor(setup, c.display), c.want)
	}
}
