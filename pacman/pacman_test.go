package pacman_test

import (
	"fmt"
	"testing"

	"gamehall/internal/testkit/expect"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// The pellet at the far right keeps the level from being cleared.
var junction = []string{
	"###########",
	"#### ######",
	"#......p .#",
	"####.######",
	"####.######",
	"###########",
}

func TestPacManSetsOffLeftAtHisSpeed(t *testing.T) {
	g := start(t, level{PacMan: 2.5}, junction...)
	expect.Equal(t, "his start", at(g.play(0).PacMan.Position), centre(2, 7))
	expect.Equal(t, "his first step", at(g.play(1).PacMan.Position), centre(2, 7).plus(-2.5, 0))
	expect.Equal(t, "his tenth", at(g.play(10).PacMan.Position), centre(2, 7).plus(-25, 0))
}

func TestHeStopsAtTheCentreBeforeAWall(t *testing.T) {
	expect.Equal(t, "his place", at(start(t, level{PacMan: 7}, junction...).play(100).PacMan.Position), centre(2, 1))
}

func TestAQueuedTurnIsTakenAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{0.5, 1, 1.3, 3, 5, 7.777, 15.999, 16, 17, 33, 64} {
		for _, keys := range [][]entity.Direction{{down}, {up, down}} {
			t.Run(fmt.Sprintf("%v after %d keys", speed, len(keys)), func(t *testing.T) {
				g := start(t, level{PacMan: speed}, junction...)
				for i, key := range keys {
					g.to(10 * i)
					g.Steer(key)
				}
				f := g.play(400)
				expect.Equal(t, "his place", at(f.PacMan.Position), centre(4, 4))
				expect.Equal(t, "the score", f.Score, 500)
			})
		}
	}
}

func TestTheRestOfAFramesDistanceGoesTheNewWay(t *testing.T) {
	g := start(t, level{PacMan: 5}, junction...)
	g.Steer(up)
	f := g.play(10)
	expect.Equal(t, "his place", at(f.PacMan.Position), centre(2, 4).plus(0, -2))
	expect.Equal(t, "his sprite", f.PacMan.Dir, up)
}

func TestEndingAFrameOnACentreLeavesTheChoiceToTheNext(t *testing.T) {
	g := start(t, level{PacMan: 4}, junction...)
	expect.Equal(t, "his place", at(g.play(12).PacMan.Position), centre(2, 4))
	g.Steer(down)
	expect.Equal(t, "his place", at(g.play(13).PacMan.Position), centre(2, 4).plus(0, 4))
}

func TestHeReversesAtOnceBetweenCentres(t *testing.T) {
	g := start(t, level{PacMan: 3}, junction...)
	g.play(3)
	g.Steer(right)
	expect.Equal(t, "his place", at(g.play(4).PacMan.Position), centre(2, 7).plus(-6, 0))
}

func TestHisOwnDirectionCancelsAWaitingTurn(t *testing.T) {
	g := start(t, level{PacMan: 3}, junction...)
	g.Steer(down)
	g.play(5)
	g.Steer(left)
	expect.Equal(t, "his place", at(g.play(100).PacMan.Position), centre(2, 1))
}

func TestHeLeavesAWallWhenAskedForAnOpenWay(t *testing.T) {
	g := start(t, level{PacMan: 3}, junction...)
	g.play(50)
	g.Steer(up)
	expect.Equal(t, "his way, with up blocked", g.play(60).PacMan.Dir, left)
	g.Steer(right)
	expect.Equal(t, "his place", at(g.play(61).PacMan.Position), centre(2, 1).plus(3, 0))
}

func TestHisMouthAlternatesEveryEightFramesEvenAtAWall(t *testing.T) {
	g := start(t, level{PacMan: 8}, junction...)
	for n := 1; n <= 64; n++ {
		want := []string{"left", "closed"}[(n-1)/8%2]
		expect.Equal(t, fmt.Sprint("his sprite in frame ", n), g.play(n).PacMan.Sprite, want)
	}
}

func TestHisOpenMouthPointsTheWayHeGoes(t *testing.T) {
	for _, d := range []entity.Direction{up, left, down, right} {
		g := start(t, level{PacMan: 1}, "#.#", ".p.", "#.#")
		g.Steer(d)
		expect.Equal(t, "his sprite", g.play(1).PacMan.Sprite, d.String())
	}
}

func TestAPelletIsEatenAsHisCentreEntersItsCell(t *testing.T) {
	g := start(t, level{PacMan: 1}, "#.p.#")
	expect.Equal(t, "the score on the cell's edge", g.play(8).Score, 0)
	f := g.play(9)
	expect.Equal(t, "the score", f.Score, 100)
	expect.Equal(t, "the pellets left", f.Pellets, 1)
	expect.Equal(t, "the view's row", g.View().Maze[3][:5], "10p71")

	g = start(t, level{PacMan: 1}, "#.p.#")
	g.Steer(right)
	expect.Equal(t, "the score a pixel short", g.play(7).Score, 0)
	expect.Equal(t, "the score going right", g.play(8).Score, 100)
}

func TestLeavingTheGridWrapsIfTheFarSideIsOpen(t *testing.T) {
	g := start(t, level{PacMan: 5}, " p.#######################..")
	expect.Equal(t, "his place", at(g.play(5).PacMan.Position), centre(0, 27).plus(7, 0))
	expect.Equal(t, "the score", g.Score(), 100)

	g = start(t, level{PacMan: 5}, " p.")
	expect.Equal(t, "his place at a closed edge", at(g.play(50).PacMan.Position), centre(0, 0))
}

func TestAViewAddsRowsAndColumns(t *testing.T) {
	g := start(t, level{PacMan: 3}, junction...)
	g.play(3)
	expect.Equal(t, "his cell", *g.View().PacMan.GridPosition, pacman.GridPosition{Row: 5, Col: 6})
	expect.Equal(t, "a frame's cell", g.Frame().PacMan.GridPosition, nil)
}
