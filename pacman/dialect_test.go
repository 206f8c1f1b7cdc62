package pacman_test

import (
	"fmt"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

func TestAnyOfFiveCharactersMakesTheDialect(t *testing.T) {
	for character, want := range map[string]string{"g": "plain 100", "b": "four-ghost 10", "s": "four-ghost 10", "i": "four-ghost 10", "c": "four-ghost 10", "z": "four-ghost 10"} {
		g := start(t, level{PacMan: 16}, "#.p "+character+".#")
		dialect, at := g.Setup().Maze().Dialect()
		expect.Equal(t, "the dialect and a pellet's points with "+character, fmt.Sprint(dialect, " ", g.play(1).Score), want)
		if dialect != pacman.Plain {
			expect.Equal(t, "the deciding cell", at, entity.CellAt(3, 4))
		}
	}
}

func TestTheNamedGhostsHaveTheirOwnCorners(t *testing.T) {
	got := ""
	for _, g := range start(t, level{PacMan: 1}, "#p.#bsic#").play(0).Ghosts {
		got += fmt.Sprint(g.Kind, g.Corner, " ")
	}
	expect.Equal(t, "the corners", got, "blinky [448 48] pinky [0 48] inky [448 544] clyde [0 544] ")
}

func TestEachGhostChasesInItsOwnWay(t *testing.T) {
	// Pac-Man faces left, against a wall. The last ghost can go left or right.
	for _, c := range []struct {
		why     string
		drawing []string
		want    entity.Direction
	}{
		{"Blinky makes for him", []string{"##########p.", "", "###### b #"}, right},
		{"Pinky aims 4 cells ahead", []string{"##########p.", "", "###### s #"}, left},
		{"and no further", []string{"############p.", "", "###### s #"}, right},
		{"Inky alone aims 2 ahead", []string{"########p.", "", "###### i #"}, left},
		{"and no further", []string{"##########p.", "", "###### i #"}, right},
		{"Inky doubles the first Blinky's line", []string{"b#########p.#b", "", "############## i #"}, right},
		{"and no more", []string{"b#########p.#b", "", "################ i #"}, left},
		{"Clyde chases from over 8 cells", []string{"### c #######p."}, right},
		{"and else goes to his corner", []string{"### c ######p."}, left},
	} {
		ghosts := start(t, level{PacMan: 1, Ghosts: 1, Chase: 9}, c.drawing...).play(1).Ghosts
		expect.Equal(t, c.why, ghosts[len(ghosts)-1].Dir, c.want)
	}
}

func modes(f pacman.Frame) string {
	var names []string
	for _, g := range f.Ghosts {
		names = append(names, g.Mode.String())
	}
	return strings.Join(names, " ")
}

func TestAPowerPelletFrightensAndThenTheClockRestarts(t *testing.T) {
	l := level{PacMan: 16, Ghosts: 2, Scatter: 0.068, Chase: 9, Frightened: 0.34, FrightenedSpeed: 0.5}
	g := start(t, l, "#z   p.#g          #")
	expect.Equal(t, "the mode before", modes(g.play(3)), "chase")
	f := g.play(4)
	expect.Equal(t, "the score and mode", fmt.Sprint(f.Score, " ", modes(f)), "50 frightened")
	f = g.play(13)
	expect.Equal(t, "the last frame's mode", modes(f), "frightened")
	expect.Equal(t, "its place", at(f.Ghosts[0].Position), centre(0, 8).plus(3*2+10*0.5, 0))
	expect.Equal(t, "the modes afterwards", modes(g.play(14))+" "+modes(g.play(15))+" "+modes(g.play(16)), "scatter scatter chase")
}

func TestWithNoLengthAPowerPelletOnlyScores(t *testing.T) {
	g := start(t, level{PacMan: 16, Chase: 9}, "#zp#g#")
	f := g.play(1)
	expect.Equal(t, "the score and mode", fmt.Sprint(f.Score, " ", modes(f)), "50 chase")
	expect.Equal(t, "the phase once it is eaten", g.play(2).Phase, pacman.Won)
}

func TestEatenGhostsScoreAChainThatAPowerPelletRestarts(t *testing.T) {
	g := start(t, level{PacMan: 16, Frightened: 9}, "#gzgggggzp.#")
	var gains []int
	for n := 1; n <= 8; n++ {
		before := g.Score()
		gains = append(gains, g.play(n).Score-before)
	}
	expect.Equal(t, "the points of each frame", fmt.Sprint(gains), "[50 200 400 800 1600 1600 50 200]")
	expect.Equal(t, "the frames of fright left", g.FrightLeft(), 263)
}

func TestAnEatenGhostWaitsASecondAndComesBackUnfrightened(t *testing.T) {
	for fright, want := range map[float64]string{9: "scatter", 0.5: "chase"} {
		g := start(t, level{PacMan: 4, Ghosts: 1, Chase: 9, Frightened: fright, FrightenedSpeed: 1}, "#     z g  zp.#", "")
		eaten := g.until("it was eaten", func(f pacman.Frame) bool { return modes(f) == "waiting" })
		expect.Equal(t, "its place", at(eaten.Ghosts[0].Position), centre(0, 8))
		f := g.to(eaten.Frame + 28)
		expect.Equal(t, "its mode, the lives and the score, after he ran over it and ate another power pellet", fmt.Sprint(modes(f), " ", f.Lives, " ", f.Score), "waiting 3 300")
		if fright < 1 {
			g.to(eaten.Frame + 40)
		} else {
			g.Step()
		}
		expect.Equal(t, "its mode afterwards", modes(g.Frame()), want)
	}
}

func TestFrightenedGhostsChooseAtRandomButNeverGoBack(t *testing.T) {
	setup := mazetest.Setup(t, mazetest.Config(1, level{PacMan: 16, Frightened: 9, FrightenedSpeed: 16}),
		mazetest.Map("#zp.## #", "####g   #", "###### #"))
	counts := map[entity.Direction]int{}
	for seed := range uint64(300) {
		counts[(&game{pacman.Start(setup, chance.Number(seed)), t}).play(3).Ghosts[0].Dir]++
	}
	if counts[left] > 0 || min(counts[up], counts[down], counts[right]) < 75 {
		t.Errorf("the ways taken: %v", counts)
	}
}

func TestAfterBeingCaughtNobodyIsFrightened(t *testing.T) {
	g := start(t, level{PacMan: 16, Frightened: 99}, "#bzp.#c#")
	caught := g.untilCaught()
	expect.Equal(t, "the modes when he is caught", modes(caught), "scatter frightened")
	expect.Equal(t, "the modes in READY!", modes(g.to(caught.Frame+1)), "scatter scatter")
	expect.Equal(t, "the modes after it", modes(g.to(caught.Frame+firstPlay)), "scatter scatter")
}

func TestFrightenedKeysAreNeededOnlyWithAPowerPellet(t *testing.T) {
	_, problems := parse(sampleFile(t, "hall.json"), mazetest.Map("pz"))
	expect.Equal(t, "the first fault", problems[0].String(), "c:8:21: levels[0].ghostSpeed.frightened is missing, and the map has a power pellet (z)")
	expect.Equal(t, "the faults", len(problems), 6)
	_, problems = parse(sampleFile(t, "tunnels.json"), mazetest.Map("p."))
	expect.Equal(t, "the faults with a plain map", len(problems), 0)
}
