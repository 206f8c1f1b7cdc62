package pacman_test

import (
	"fmt"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

func TestModesAlternateFromScatter(t *testing.T) {
	g := start(t, level{PacMan: 1, Ghosts: 1, Scatter: 20, Chase: 10}, "#p.#g #")
	for frame := 1; frame <= 1571; frame++ {
		want := pacman.Scatter
		if 689 <= frame && frame <= 982 || frame == 1571 {
			want = pacman.Chase
		}
		if got := g.to(frame).Ghosts[0].Mode; got != want {
			t.Fatalf("frame %d is in %v, want %v", frame, got, want)
		}
	}
}

func TestAModeOfNoLengthIsSkipped(t *testing.T) {
	for want, l := range map[pacman.Mode]level{
		pacman.Chase:   {PacMan: 1, Chase: 0.1},
		pacman.Scatter: {PacMan: 1, Scatter: 0.1},
	} {
		g := start(t, l, "#p.#g #")
		for n := range 20 {
			expect.Equal(t, "the mode", g.play(n).Ghosts[0].Mode, want)
		}
	}
}

func TestEachModeHasItsOwnSpeedAndAChangeTurnsNobodyRound(t *testing.T) {
	g := startWith(t, `{"map":"m","numLives":1,"levels":[{"pacmanSpeed":1,
		"ghostSpeed":{"scatter":1.3,"chase":2},"modeLengths":{"scatter":0.34,"chase":9}}]}`,
		"#p.#g        #")
	expect.Equal(t, "its place after SCATTER", at(g.play(10).Ghosts[0].Position), centre(0, 4).plus(13, 0))
	expect.Equal(t, "its place in CHASE", at(g.play(15).Ghosts[0].Position), centre(0, 4).plus(23, 0))
}

func TestInChaseAGhostTakesTheWayNearestPacMan(t *testing.T) {
	for want, drawing := range map[entity.Direction][]string{
		up:    {"#####p.", "#######", "##### #", "#### g ", "##### #"},
		left:  {"##### #", "p.## g ", "##### #"},
		down:  {"##### #", "#### g ", "##### #", "#######", "#####p."},
		right: {"## ####", "# g #p.", "## ####"},
	} {
		expect.Equal(t, "its way", start(t, level{PacMan: 1, Ghosts: 1, Chase: 9}, drawing...).play(1).Ghosts[0].Dir, want)
	}
}

func TestTiesGoUpLeftDownRight(t *testing.T) {
	for want, drawing := range map[entity.Direction][]string{
		up:   {"#p.###", "######", "#### #", "### g#"},
		left: {"### g#", "#### #", "######", "#p.###"},
		down: {"#g ###", "# ####", "######", "####p."},
	} {
		expect.Equal(t, "its way", start(t, level{PacMan: 1, Ghosts: 1, Chase: 9}, drawing...).play(1).Ghosts[0].Dir, want)
	}
}

func TestAGhostAimsAtWherePacManIsAfterHisMove(t *testing.T) {
	// From his start the tie would go up.
	g := start(t, level{PacMan: 1, Ghosts: 1, Chase: 9}, " p.###", "######", "#### #", "### g#")
	expect.Equal(t, "its way", g.play(1).Ghosts[0].Dir, left)
}

func TestInScatterAGhostMakesForItsCorner(t *testing.T) {
	setup := mazetest.Setup(t, mazetest.Config(1, level{PacMan: 1, Ghosts: 1}), mazetest.Map("#p.#", "############# g #"))
	seen := map[entity.Direction]bool{}
	for seed := range uint64(20) {
		g := &game{pacman.Start(setup, chance.Number(seed)), t}
		ghost, want := g.play(1).Ghosts[0], right
		if ghost.Corner[0] == 0 {
			want = left
		}
		expect.Equal(t, fmt.Sprint("the way to ", ghost.Corner), ghost.Dir, want)
		seen[want] = true
	}
	expect.Equal(t, "the ways tried", len(seen), 2)
}

func TestEachCornerIsAboutAsLikely(t *testing.T) {
	setup, counts := hall(t), map[[3]int]int{}
	for seed := range uint64(1000) {
		s := pacman.Start(setup, chance.Number(seed))
		for i, ghost := range s.Frame().Ghosts {
			counts[[3]int{i, ghost.Corner[0], ghost.Corner[1]}]++
		}
	}
	for ghost := range 4 {
		for _, corner := range [][2]int{{0, 48}, {448, 48}, {0, 544}, {448, 544}} {
			if n := counts[[3]int{ghost, corner[0], corner[1]}]; n < 200 || n > 300 {
				t.Errorf("ghost %d drew %v for %d seeds in 1000", ghost, corner, n)
			}
		}
	}
}

func TestAGhostTurnsBackOnlyInADeadEnd(t *testing.T) {
	g := start(t, level{PacMan: 1, Ghosts: 4, Chase: 99}, "#p.#g  #")
	expect.Equal(t, "its place, going away from him", at(g.play(8).Ghosts[0].Position), centre(0, 6))
	expect.Equal(t, "its place after the dead end", at(g.play(9).Ghosts[0].Position), centre(0, 6).plus(-4, 0))
}

func TestAGhostGoesOnRoundAnOpenRoom(t *testing.T) {
	g := start(t, level{PacMan: 1, Ghosts: 16, Chase: 99}, "#p.#g #", "####  #")
	for n, want := range []xy{centre(1, 4), centre(1, 5), centre(0, 5), centre(0, 4), centre(1, 4)} {
		expect.Equal(t, "its place", at(g.play(n + 1).Ghosts[0].Position), want)
	}
}

func TestAWalledInGhostStaysPut(t *testing.T) {
	expect.Equal(t, "its place", at(start(t, level{PacMan: 1, Ghosts: 3}, "#p.#g#").play(50).Ghosts[0].Position), centre(0, 4))
}

func TestGhostsPassThroughEachOtherAndLeavePellets(t *testing.T) {
	g := start(t, level{PacMan: 1, Ghosts: 8}, "#p        g.g#")
	g2 := start(t, level{PacMan: 1, Ghosts: 8}, "#p.#g g#")
	expect.Equal(t, "the pellets", g.play(8).Pellets, 1)
	f := g2.play(4)
	expect.Equal(t, "the first ghost", at(f.Ghosts[0].Position), centre(0, 6))
	expect.Equal(t, "the second", at(f.Ghosts[1].Position), centre(0, 4))
}

func TestAGhostNeverStopsNorLeavesTheLanes(t *testing.T) {
	for _, speed := range []float64{3, 17} {
		g := start(t, level{PacMan: 1, Ghosts: speed, Scatter: 3, Chase: 2},
			"#p.########",
			"###########",
			"#g        #",
			"# ### ### #",
			"#     # # #",
			"# ##### # #",
			"#         #")
		last := g.play(0).Ghosts[0]
		for n := 1; n <= 5000; n++ {
			now := g.play(n).Ghosts[0]
			if at(now.Position) == at(last.Position) && now.Dir == last.Dir {
				t.Fatalf("at speed %v it stood still in frame %d", speed, n)
			}
			if err := checkLanes(g.View()); err != nil {
				t.Fatal(err)
			}
			last = now
		}
	}
}
