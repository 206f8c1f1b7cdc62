package pacman_test

import (
	"encoding/json"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
)

func TestReadyLastsAHundredFramesAndNothingMoves(t *testing.T) {
	g := start(t, level{PacMan: 3, Ghosts: 3}, "#.  p    g#")
	g.Steer(right)
	for frame := 1; frame <= 100; frame++ {
		f := g.to(frame)
		expect.Equal(t, "the phase", f.Phase, pacman.Ready)
		expect.Equal(t, "Pac-Man", *f.PacMan, pacman.PlayerFrame{Position: pacman.Position{X: 72, Y: 56, Dir: left}, Sprite: "left"})
		expect.Equal(t, "the ghost", at(f.Ghosts[0].Position), centre(0, 9))
	}
	expect.Equal(t, "the phase of frame 101", g.to(101).Phase, pacman.Playing)
}

func TestATouchIsUnderSixteenPixelsOnBothAxes(t *testing.T) {
	g := start(t, level{PacMan: 1}, "#g p.#")
	expect.Equal(t, "the lives at 16 pixels", g.play(16).Lives, 3)
	expect.Equal(t, "the lives at 15", g.play(17).Lives, 2)

	expect.Equal(t, "the lives after passing a row away", start(t, level{PacMan: 1}, "#   p.#", "##g####").play(99).Lives, 3)
}

func TestTouchingIsMeasuredAcrossTheWrap(t *testing.T) {
	expect.Equal(t, "the lives", start(t, level{PacMan: 1}, "p.#########################g").play(1).Lives, 2)
}

func TestNobodyPassesThroughAtSpeed(t *testing.T) {
	for name, g := range map[string]*game{
		"they swap cells":     start(t, level{PacMan: 16, Ghosts: 16}, "#gp.#"),
		"he runs through it":  start(t, level{PacMan: 64}, "#  g p.#"),
		"it runs through him": start(t, level{PacMan: 0.001, Ghosts: 64, Chase: 9}, "#g p .#"),
		"several at once":     start(t, level{PacMan: 1, Ghosts: 1}, "##g##", "#gp.#", "##g##"),
	} {
		expect.Equal(t, "the lives after "+name, g.play(1).Lives, 2)
		expect.Equal(t, "the lives later", g.play(50).Lives, 2)
	}
}

func TestALostLifeResetsEveryoneButNotThePellets(t *testing.T) {
	g := start(t, level{PacMan: 2, Ghosts: 1, Scatter: 0.2, Chase: 99}, "#g     ..p.#")
	before := g.play(0)
	caught := g.untilCaught()
	expect.Equal(t, "the phase of that frame", caught.Phase, pacman.Playing)
	expect.Equal(t, "the mode", caught.Ghosts[0].Mode, pacman.Chase)

	f := g.to(caught.Frame + 1)
	expect.Equal(t, "the phase", f.Phase, pacman.Ready)
	expect.Equal(t, "Pac-Man", *f.PacMan, *before.PacMan)
	expect.Equal(t, "the ghost, its corner and its mode", f.Ghosts[0], before.Ghosts[0])
	expect.Equal(t, "the pellets left", f.Pellets, 1)
	expect.Equal(t, "the last frame of READY!", g.to(caught.Frame+100).Phase, pacman.Ready)
	expect.Equal(t, "the mode six frames into play", g.to(caught.Frame + 106).Ghosts[0].Mode, pacman.Scatter)
	expect.Equal(t, "the mode in the seventh", g.to(caught.Frame + 107).Ghosts[0].Mode, pacman.Chase)
	expect.Equal(t, "his mouth in the eighth", g.to(caught.Frame+108).PacMan.Sprite, "left")
	expect.Equal(t, "his mouth in the ninth", g.to(caught.Frame+109).PacMan.Sprite, "closed")
	expect.Equal(t, "the score after crossing eaten cells", g.untilCaught().Score, 200)
}

func TestALostLifeClearsKeysButTheNextFramesKeyCounts(t *testing.T) {
	g := start(t, level{PacMan: 2}, "#. p  g#")
	g.Steer(right)
	caught := g.untilCaught().Frame
	pressed := *g
	expect.Equal(t, "his way", g.to(caught+firstPlay).PacMan.Dir, left)
	pressed.Steer(right)
	expect.Equal(t, "his way after a fresh key", pressed.to(caught+firstPlay).PacMan.Dir, right)
}

func TestLevelsArePlayedInOrderWithScoreAndLivesCarriedOver(t *testing.T) {
	g := startWith(t, mazetest.Config(2, level{PacMan: 4}, level{PacMan: 1}), "#..p#")
	cleared := g.until("the level was cleared", func(f pacman.Frame) bool { return f.Pellets == 0 })
	expect.Equal(t, "the level in that frame", cleared.Level, 1)

	f := g.to(cleared.Frame + 1)
	expect.Equal(t, "phase, level, score, lives and pellets", [5]int{int(f.Phase), f.Level, f.Score, f.Lives, f.Pellets}, [5]int{int(pacman.Ready), 2, 200, 2, 2})
	expect.Equal(t, "his first step", at(g.to(cleared.Frame+firstPlay).PacMan.Position), centre(0, 3).plus(-1, 0))
}

func TestTheLastPelletCountsBeforeAGhost(t *testing.T) {
	g := start(t, level{PacMan: 20}, "#g.p#")
	expect.Equal(t, "the lives", g.play(1).Lives, 3)
	expect.Equal(t, "the phase", g.play(2).Phase, pacman.Won)
}

func TestAnEndScreenIsEmptyAndLasts147Frames(t *testing.T) {
	for want, g := range map[pacman.Phase]*game{
		pacman.Won:      start(t, level{PacMan: 16}, "#.p#g#"),
		pacman.GameOver: startWith(t, mazetest.Config(1, level{PacMan: 16}), "#gp.#"),
	} {
		f := g.play(2)
		expect.Equal(t, "the phase", f.Phase, want)
		expect.Equal(t, "Pac-Man", f.PacMan, nil)
		expect.Equal(t, "the ghosts", len(f.Ghosts), 0)
		expect.Equal(t, "the last frame", g.to(9999).Frame, firstPlay+147)
		g.Step()
		expect.Equal(t, "the frame after another step", g.FrameNumber(), firstPlay+147)
	}
}

func TestAGameIsLostAfter24Hours(t *testing.T) {
	g := start(t, level{PacMan: 1}, "#p.#")
	expect.Equal(t, "the phase at 24 hours", g.to(2_541_176).Phase, pacman.Playing)
	expect.Equal(t, "the phase a frame later", g.to(2_541_177).Phase, pacman.GameOver)
}

func TestAFrameAsJSON(t *testing.T) {
	got, _ := json.Marshal(start(t, level{PacMan: 3, Ghosts: 1.2}, "#. p  g#").play(1))
	expect.Equal(t, "the frame", string(got), `{"frame":101,"phase":"playing","level":1,"score":0,"lives":3,"pellets":1,`+
		`"pacman":{"x":53,"y":56,"dir":"left","sprite":"left"},`+
		`"ghosts":[{"kind":"ghost","x":102.8,"y":56,"dir":"left","mode":"scatter","corner":[0,48]}]}`)
}

func TestAStepAllocatesNothing(t *testing.T) {
	opening := pacman.Start(hall(t), chance.Number(1))
	expect.Equal(t, "allocations in a game", testing.AllocsPerRun(5, func() {
		for s := opening; !s.Finished(); {
			s.Step()
		}
	}), 0)
}
