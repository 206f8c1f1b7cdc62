package draft

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

func sound(t testing.TB, d Draft) *pacman.Setup {
	t.Helper()
	setup, problems := d.Setup()
	if len(problems) > 0 {
		t.Fatalf("%v in\n%s", problems, strings.Join(d.Maps[0], "\n"))
	}
	return setup
}

// reachable returns the cells that Pac-Man can get to.
func reachable(maze *pacman.Maze) map[entity.Cell]bool {
	start := maze.Layout().PacMen[0].Start
	cells := map[entity.Cell]bool{start: true}
	for queue := []entity.Cell{start}; len(queue) > 0; queue = queue[1:] {
		for d := range entity.Direction(4) {
			if next := queue[0].Neighbour(d); maze.Exits(queue[0]).Has(d) && !cells[next] {
				cells[next] = true
				queue = append(queue, next)
			}
		}
	}
	return cells
}

func flawOf(maze *pacman.Maze) string {
	path := reachable(maze)
	area := maze.Area()
	rows := maze.Rows()
	for c := range path {
		right, below := c.Neighbour(entity.Right), c.Neighbour(entity.Down)
		isJunction := func(c entity.Cell) bool { return path[c] && maze.Exits(c).Count() > 2 }
		switch {
		case !path[maze.Screen().CellAt(c.Row(), 2*area.Left+area.Columns-1-c.Column())]:
			return "it is not mirrored"
		case maze.Exits(c).Count() < 2:
			return "it has a dead end"
		case path[right] && path[below] && path[right.Neighbour(entity.Down)]:
			return "a path is two cells wide"
		case isJunction(c) && (isJunction(right) || isJunction(below) || isJunction(right.Neighbour(entity.Right)) || isJunction(below.Neighbour(entity.Down))):
			return "two junctions are too near"
		}
	}
	for _, wall := range maze.Layout().Walls {
		for d := range entity.Direction(4) {
			next := wall.At.Neighbour(d)
			if wall.Arms.Has(d) && !strings.ContainsRune("123456#", rune(rows[next.Row()][next.Column()])) {
				return "a wall's line stops short"
			}
		}
	}
	return ""
}

func tunnelsOf(maze *pacman.Maze) (tunnels int) {
	for c := range reachable(maze) {
		if c.Column() == 0 {
			tunnels++
		}
	}
	return tunnels
}

func TestEveryGeneratedMazeIsAGoodOne(t *testing.T) {
	const seeds = 150
	different := map[string]bool{}
	for seed := range uint64(seeds) {
		d := Generate(chance.Number(seed))
		text := d.Files()[MapName(0)]
		different[text] = true
		maze := sound(t, d).Maze()
		if tunnels := tunnelsOf(maze); tunnels < 1 || tunnels > 2 {
			t.Fatalf("seed %d has %d tunnels", seed, tunnels)
		}
		if flaw := flawOf(maze); flaw != "" || len(d.Maps[0]) != entity.Rows || strings.ContainsAny(text, "#-") {
			t.Fatalf("seed %d: %s\n%s", seed, flaw, text)
		}
	}
	if len(different) < seeds || !different[Generate(chance.Number(7)).Files()[MapName(0)]] {
		t.Errorf("%d seeds gave %d mazes, or one gave another the second time", seeds, len(different))
	}
}

func TestTheCoursesFormatPlaysFrameForFrameAsTheDrawing(t *testing.T) {
	dice, tried := chance.Number(1).Dice(), 0
	for tried < 60 {
		columns := []int{5, 12, 27, 28}[dice.Roll(4)]
		cells := make([]byte, columns*(2+dice.Roll(30)))
		for i := range cells {
			cells[i] = "###00000"[dice.Roll(8)]
		}
		for _, actor := range []byte("gbz7p") {
			cells[dice.Roll(len(cells))] = actor
		}
		var rows []string
		for row := range slices.Chunk(cells, columns) {
			rows = append(rows, string(row))
		}
		drawn, _ := New(rows).Setup()
		if drawn == nil {
			continue
		}
		tried++
		converted, ok := ForCourse(drawn)
		course, _ := converted.Setup()
		if text := converted.Files()[MapName(0)]; !ok || course == nil || len(text) != 36*29 || strings.Contains(text, "#") {
			t.Fatalf("%q became\n%s", rows, text)
		}
		one, other := pacman.Start(drawn, chance.Number(1)), pacman.Start(course, chance.Number(1))
		for range 600 {
			key := entity.Direction(dice.Roll(4))
			for _, game := range []*pacman.State{&one, &other} {
				game.Steer(key)
				game.Step()
			}
			if !reflect.DeepEqual(one.Frame(), other.Frame()) {
				t.Fatalf("%q differs in frame %d", rows, one.FrameNumber())
			}
		}
	}
	if _, ok := ForCourse(sound(t, New([]string{"p7-g"}))); ok {
		t.Error("a door was said to fit the course's format")
	}
}

func TestADraftOfASetupIsTheSameSetup(t *testing.T) {
	for _, name := range pacman.SampleNames() {
		setup, _ := pacman.Sample(name)
		want, _ := setup.MarshalJSON()
		if got, _ := sound(t, Of(setup)).MarshalJSON(); string(got) != string(want) {
			t.Errorf("%s became %s", name, got)
		}
	}
}

func TestTheVerdictTellsSkillsAndMazesApart(t *testing.T) {
	setup := sound(t, Generate(chance.Number(1)))
	cleared := map[string]int{}
	for skill, player := range Players {
		cleared[skill] = Judge(t.Context(), setup, player, 10).Cleared
	}
	if cleared["beginner"] >= cleared["regular"] || cleared["regular"] > cleared["expert"] || cleared["expert"] < 9 {
		t.Errorf("of ten games they cleared %v", cleared)
	}
	if got := fmt.Sprint(Judge(t.Context(), sound(t, New([]string{"p00g0007"})), Players["expert"], 2)); !strings.HasPrefix(got, "{2 0 [[1 ") {
		t.Errorf("with a ghost in the only way, the verdict is %s", got)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if got := Judge(stopped, setup, Players["expert"], 10); got.Games > 0 {
		t.Errorf("it played %d games that nobody wanted", got.Games)
	}
}
