package pacman_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

const anyLevel = `"pacmanSpeed":4,"ghostSpeed":{"chase":2,"scatter":2},"modeLengths":{"chase":5,"scatter":5}`

// onMaps returns a setup with a level for each map, whose rows are separated by spaces.
func onMaps(t *testing.T, maps ...string) *pacman.Setup {
	t.Helper()
	var levels []string
	for _, rows := range maps {
		levels = append(levels, fmt.Sprintf(`{"map":%q,%s}`, rows, anyLevel))
	}
	config := `{"numLives":99,"levels":[` + strings.Join(levels, ",") + `]}`
	setup, problems := pacman.ParseSetup("config", []byte(config), func(rows string) (string, []byte, error) {
		return "map", []byte(strings.ReplaceAll(rows, " ", "\n")), nil
	})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return setup
}

func TestASmallMapIsCentredAndHasTunnelsOnlyAtFullWidth(t *testing.T) {
	for rows, want := range map[string]string{
		"p77 000":                     "{17 12 2 3} false",
		"p" + strings.Repeat("7", 27): "{18 0 1 28} true",
	} {
		maze := onMaps(t, rows).Maze()
		exits := maze.Exits(maze.Layout().PacMen[0].Start)
		if got := fmt.Sprint(maze.Area(), exits.Has(entity.Left)); got != want || exits.Has(entity.Up) {
			t.Errorf("%s gives %s, want %s and no way up", rows, got, want)
		}
	}
}

func TestASmallMapsFaultsHaveTheirPlacesInItsFile(t *testing.T) {
	for text, want := range map[string]string{
		"####\n#p7\n####":     "map:2:4: this row has 3 characters, and a row must have 4",
		"\n\np#7":             "map:3:3: this pellet cannot be reached",
		"p-7":                 "map:1:3: this pellet cannot be reached",
		openMap(3, 65):        "map:1:65: the map has 65 columns, over the limit of 64",
		"\n" + openMap(65, 3): "map:66:1: the map has 65 rows, over the limit of 64",
	} {
		if maze, problems := pacman.ParseMaze("map", []byte(text)); maze != nil || !strings.Contains(problems.Error(), want) {
			t.Errorf("%q gives %v", text, problems)
		}
	}
}

func TestAHashJoinsItsNeighboursAndABlockIsItsOutline(t *testing.T) {
	maze := onMaps(t, "p00000000 0###0###0 00#00###0 0###0###0 00#000007 000000#00").Maze()
	var drawn [6][9]rune
	for _, wall := range maze.Layout().Walls {
		if line, column := maze.PlaceOf(wall.At); 1 <= line && line <= 6 && 1 <= column && column <= 9 {
			drawn[line-1][column-1] = []rune("·╵╴┘╷│┐┤╶└─┴┌├┬┼")[wall.Arms]
		}
	}
	var got []string
	for _, row := range drawn[1:] {
		got = append(got, strings.ReplaceAll(string(row[1:8]), "\x00", " "))
	}
	if want := "╶┬╴ ┌─┐| │  │·│|╶┼╴ └─┘| ╵     |     ╷ "; strings.Join(got, "|") != want {
		t.Errorf("it is drawn as\n%s", strings.Join(got, "\n"))
	}
}

func TestAGhostLeavesItsHouseByTheDoorAndNobodyGoesIn(t *testing.T) {
	setup := onMaps(t, "0000000 0##-##0 0#000#0 0#g0g#0 0#####0 000p007")
	game, dice := pacman.Start(setup, chance.Number(1)), chance.Number(2).Dice()
	inHouse := func(row, column int) bool {
		line, place := setup.Maze().PlaceOf(entity.CellAt(row, column))
		return 2 <= line && line <= 5 && 2 <= place && place <= 6
	}
	var out [2]bool
	escapes := 0
	for !game.Phase().Ended() && game.FrameNumber() < 3000 {
		game.Steer(entity.Direction(dice.Roll(3))) // never right, where the pellet is
		game.Step()
		view := game.View()
		if view.Phase != pacman.Playing {
			out = [2]bool{}
			continue
		}
		for i, ghost := range view.Ghosts {
			inside := inHouse(ghost.Row, ghost.Col)
			if inside && out[i] || inside && game.PhaseFrames() > 40 || inHouse(view.PacMan.Row, view.PacMan.Col) {
				t.Fatalf("in frame %d somebody is in the house: %+v", view.Frame.Frame, view.Ghosts)
			}
			if !inside && !out[i] {
				escapes++
			}
			out[i] = !inside
		}
	}
	if escapes < 2 || len(setup.Maze().TrappedGhosts()) > 0 {
		t.Errorf("ghosts came out %d times, and %v are said to be trapped", escapes, setup.Maze().TrappedGhosts())
	}
	if trapped := onMaps(t, "g0-0#p7g").Maze().TrappedGhosts(); len(trapped) != 1 {
		t.Errorf("behind a door that leads nowhere, %v are trapped", trapped)
	}
}

func TestEachLevelPlaysItsOwnMapAlsoOnceStored(t *testing.T) {
	written := onMaps(t, "7p", "77p#b#g", "7p")
	data, _ := written.MarshalJSON()
	stored, err := pacman.UnmarshalSetup(data)
	if err != nil {
		t.Fatal(err)
	}
	for _, setup := range []*pacman.Setup{written, stored} {
		game, met := pacman.Start(setup, chance.Number(1)), ""
		for !game.Phase().Ended() {
			game.Step()
			if game.Phase() == pacman.Ready && game.PhaseFrames() == 1 {
				met += fmt.Sprint(game.Maze().FileRows(), len(game.Frame().Ghosts))
			}
		}
		if got := fmt.Sprint(met, " ", game.Phase(), " ", game.Score()); got != "[7p] 0[77p#b#g] 2[7p] 0 won 220" {
			t.Error(got)
		}
	}
}

func TestUnderTheFirstRulesAHashAndADashAreFloor(t *testing.T) {
	setup := onMaps(t, "7#-p 0000")
	for rules, wantWon := range map[int]bool{1: true, 2: false} {
		game, err := pacman.StartUnder(rules, setup, chance.Number(1))
		for range 200 {
			game.Step()
		}
		if err != nil || (game.Phase() == pacman.Won) != wantWon {
			t.Errorf("under rules %d, going left ends in %v (%v)", rules, game.Phase(), err)
		}
	}
}

func TestAScatteringGhostGoesTheWayThatItThought(t *testing.T) {
	setup, _ := pacman.Sample(pacman.FourGhostSample)
	game := pacman.Start(setup, chance.Number(1))
	thoughts := game.Thoughts()
	if mode, frames := game.ModeLeft(); mode != pacman.Scatter || frames != 206 {
		t.Errorf("the mode is %v for %d frames", mode, frames)
	}
	passed := make([][]entity.Cell, len(thoughts))
	for game.FrameNumber() < pacman.ReadyFrames+200 {
		for i, now := range game.Thoughts() {
			if !slices.Contains(passed[i], now.Route[0]) {
				passed[i] = append(passed[i], now.Route[0])
			}
		}
		game.Step()
	}
	for i, thought := range thoughts {
		both := min(len(thought.Route), len(passed[i]))
		if both < 10 || !slices.Equal(thought.Route[:both], passed[i][:both]) {
			t.Errorf("%v thought of %v, and passed %v", thought.Kind, thought.Route, passed[i])
		}
	}
}
