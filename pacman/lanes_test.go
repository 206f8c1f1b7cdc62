package pacman_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gamehall/chance"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	os.Exit(m.Run())
}

// checkLanes judges a view by its own text, with no help from the rules.
func checkLanes(v pacman.View) error {
	if v.PacMan == nil {
		return nil
	}
	movers := []pacman.Position{v.PacMan.Position}
	for _, g := range v.Ghosts {
		movers = append(movers, g.Position)
	}
	rows, columns := len(v.Maze), len(v.Maze[0])
	for _, m := range movers {
		column, row := (m.X-8)/16, (m.Y-8)/16
		if column != math.Floor(column) && row != math.Floor(row) || m.X < 0 || m.X >= float64(16*columns) || m.Y < 0 || m.Y >= float64(16*rows) {
			return fmt.Errorf("frame %d: (%v, %v) is off the lanes", v.Frame.Frame, m.X, m.Y)
		}
		for _, round := range []func(float64) float64{math.Floor, math.Ceil} {
			if strings.ContainsRune("123456", rune(v.Maze[(int(round(row))+rows)%rows][(int(round(column))+columns)%columns])) {
				return fmt.Errorf("frame %d: (%v, %v) is in a wall", v.Frame.Frame, m.X, m.Y)
			}
		}
	}
	return nil
}

// rubble is a map of random walls, with open rooms, dead ends and open edges.
func rubble(dice *chance.Dice, ghosts string) string {
	rows, columns := entity.Rows, entity.Columns
	if dice.Roll(2) == 0 {
		rows, columns = 1+dice.Roll(pacman.MaxMapRows), 7+dice.Roll(pacman.MaxMapColumns-6)
	}
	cells := make([]byte, rows*columns)
	for i := range cells {
		cells[i] = "0001"[dice.Roll(4)]
	}
	for _, ghost := range []byte(ghosts) {
		cells[dice.Roll(len(cells))] = ghost
	}
	copy(cells[dice.Roll(rows)*columns:], []string{"7p77777", "zp7z77z"}[dice.Roll(2)])
	var text strings.Builder
	for row := range rows {
		fmt.Fprintf(&text, "%s\n", cells[row*columns:][:columns])
	}
	return text.String()
}

func TestMoversNeverLeaveTheLanesAtAnySpeed(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		seed := chance.Number(rapid.Uint64().Draw(r, "seed"))
		l := level{
			PacMan:  float64(rapid.IntRange(1, 64_000).Draw(r, "Pac-Man's speed")) / 1000,
			Ghosts:  float64(rapid.IntRange(0, 64_000).Draw(r, "the ghosts' speed")) / 1000,
			Scatter: 1, Chase: 2, Frightened: 3,
			FrightenedSpeed: float64(rapid.IntRange(0, 64_000).Draw(r, "their frightened speed")) / 1000,
		}
		dice := seed.Dice()
		s := pacman.Start(mazetest.Setup(t, mazetest.Config(99, l, l), rubble(&dice, "ggbsic")), seed)
		for range 1000 {
			if dice.Roll(5) == 0 {
				s.Steer(entity.Direction(dice.Roll(4)))
			}
			s.Step()
			if err := checkLanes(s.View()); err != nil {
				r.Fatal(err)
			}
		}
	})
}
