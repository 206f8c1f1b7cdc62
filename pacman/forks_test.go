package pacman_test

import (
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

func TestNoGhostIsAskedInAFrameThatWasToHaveNoChoice(t *testing.T) {
	for _, speed := range []float64{1, 2.7, 16, 17, 40} {
		l := level{PacMan: 3, Ghosts: speed, Scatter: 1, Chase: 1, Frightened: 1, FrightenedSpeed: 2}
		g := startWith(t, mazetest.Config(9, l, l), " g z g ", ".#.#.#.", ".......", ".#.#.#.", "...p..g")
		dice := chance.Number(1).Dice()
		asked, spared := 0, 0
		for !g.Phase().Ended() && g.FrameNumber() < 3000 {
			mayChoose := g.GhostMayChoose()
			if !mayChoose && g.Phase() == pacman.Playing {
				spared++
			}
			g.Steer(entity.Direction(dice.Roll(4)))
			g.StepWith(pacman.Guides{Ghosts: func(_ pacman.State, fork pacman.Fork) entity.Direction {
				if !mayChoose {
					t.Fatalf("at a speed of %v, ghost %d was asked in frame %d", speed, fork.Ghost, g.FrameNumber())
				}
				asked++
				return entity.Direction(dice.Roll(4))
			}})
		}
		if asked == 0 || speed < 16 && spared < asked {
			t.Errorf("at a speed of %v, ghosts were asked %d times, and %d frames were spared", speed, asked, spared)
		}
	}
}
