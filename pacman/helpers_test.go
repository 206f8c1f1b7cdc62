package pacman_test

import (
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

type level = mazetest.Level

const (
	up, left, down, right = entity.Up, entity.Left, entity.Down, entity.Right
	firstPlay             = pacman.ReadyFrames + 1
)

type game struct {
	pacman.State
	t *testing.T
}

// start begins a one-level game with three lives on a drawing.
func start(t *testing.T, l level, drawing ...string) *game {
	t.Helper()
	return startWith(t, mazetest.Config(3, l), drawing...)
}

func startWith(t *testing.T, config string, drawing ...string) *game {
	t.Helper()
	return &game{pacman.Start(mazetest.Setup(t, config, mazetest.Map(drawing...)), chance.Number(1)), t}
}

func hall(t testing.TB) *pacman.Setup {
	t.Helper()
	setup, err := pacman.Sample(pacman.DefaultSample)
	if err != nil {
		t.Fatal(err)
	}
	return setup
}

// to plays up to and including a frame.
func (g *game) to(frame int) pacman.Frame {
	for g.FrameNumber() < frame && !g.Finished() {
		g.Step()
	}
	return g.Frame()
}

// play plays up to and including the nth frame after the first READY!.
func (g *game) play(n int) pacman.Frame { return g.to(pacman.ReadyFrames + n) }

// until plays to the first frame that meets a condition.
func (g *game) until(what string, met func(pacman.Frame) bool) pacman.Frame {
	g.t.Helper()
	for range 20_000 {
		g.Step()
		if met(g.Frame()) {
			return g.Frame()
		}
	}
	g.t.Fatalf("it never happened that %s", what)
	return pacman.Frame{}
}

func (g *game) untilCaught() pacman.Frame {
	g.t.Helper()
	lives := g.Lives()
	return g.until("a life was lost", func(f pacman.Frame) bool { return f.Lives < lives })
}

type xy struct{ x, y float64 }

func at(p pacman.Position) xy { return xy{p.X, p.Y} }

// centre returns the middle of a cell of a drawing.
func centre(row, column int) xy {
	return xy{float64(column*16 + 8), float64((row+mazetest.Top)*16 + 8)}
}

func (p xy) plus(dx, dy float64) xy { return xy{p.x + dx, p.y + dy} }
