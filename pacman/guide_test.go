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

func TestGuidesThatChooseAsUsualChangeNothingAndAreAskedOnlyAtAChoice(t *testing.T) {
	dice, forks := chance.Number(1).Dice(), 0
	usual := func(s pacman.State, fork pacman.Fork) entity.Direction {
		forks++
		if fork.Ghost == pacman.NoGhost {
			expect.Equal(t, "Pac-Man's distance from a centre", s.PacMan().Ahead, 0)
		} else if ghost, mode := s.Ghost(fork.Ghost); !ghost.OnCentre() || mode > pacman.Chase || fork.Ways.Count() < 2 {
			t.Fatalf("a ghost is asked at %+v, when %v, with the ways %b", ghost, mode, fork.Ways)
		}
		return fork.Usual
	}
	for range 40 {
		l := level{PacMan: float64(1 + dice.Roll(64)), Ghosts: float64(1 + dice.Roll(64)), Scatter: 1, Chase: 2, Frightened: 1, FrightenedSpeed: 3}
		plain := pacman.Start(mazetest.Setup(t, mazetest.Config(9, l), rubble(&dice, "gbsic")), dice.Seed())
		guided := plain
		for range 600 {
			key := entity.Direction(dice.Roll(4))
			plain.Steer(key)
			guided.Steer(key)
			plain.Step()
			guided.StepWith(pacman.Guides{PacMan: usual, Ghosts: usual})
			if guided != plain {
				t.Fatalf("frame %d differs", plain.FrameNumber())
			}
		}
	}
	expect.Equal(t, "there being many forks", forks > 1000, true)
}

func TestAGhostGoesWhereItIsGuidedUnlessThatWayIsClosed(t *testing.T) {
	for way, want := range map[entity.Direction]entity.Direction{left: left, right: right, down: left, up: left} {
		g := start(t, level{PacMan: 1, Ghosts: 2, Chase: 9}, "#p.   g   #")
		g.to(pacman.ReadyFrames)
		g.StepWith(pacman.Guides{Ghosts: func(pacman.State, pacman.Fork) entity.Direction { return way }})
		expect.Equal(t, fmt.Sprint("its way when told ", way), g.Frame().Ghosts[0].Dir, want)
	}
}

func TestNoGameCanPassTheMostPoints(t *testing.T) {
	l := level{PacMan: 1, Frightened: 1}
	setup := mazetest.Setup(t, mazetest.Config(1, l, l), mazetest.Map("p..zzggggg"))
	expect.Equal(t, "the most", setup.MostPoints(), 2*(2*10+2*(50+200+400+800+1600+1600)))
}
