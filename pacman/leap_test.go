package pacman_test

import (
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/entity"
)

// leapMazes are the built-in ones, and small and large ones at all sorts of speeds.
func leapMazes(t *testing.T, dice *chance.Dice) (setups []*pacman.Setup) {
	for _, name := range pacman.SampleNames() {
		setup, err := pacman.Sample(name)
		if err != nil {
			t.Fatal(err)
		}
		setups = append(setups, setup, setup, setup)
	}
	speeds := []float64{0.3, 1, 2, 3.3, 4, 7.9, 8, 15, 16, 40}
	speed := func() float64 { return speeds[dice.Roll(len(speeds))] }
	maps := []string{
		openMap(33, 30),
		"#########\n#p77z777#\n#7#####7#\n#777#777#\n###7#7###\n0007z7i0b\n#########\n",
		"#####\n#p77#\n#####\n#g00#\n#####\n",
	}
	for i := range 90 {
		l := level{PacMan: speed(), Ghosts: speed() - speeds[0], Scatter: 1, Chase: 2}
		if i%len(maps) == 1 {
			l.Frightened = 2
			l.FrightenedSpeed = speed()
		}
		setups = append(setups, mazetest.Setup(t, mazetest.Config(2, l, l), maps[i%len(maps)]))
	}
	return setups
}

func TestALeapEndsWhereItsStepsDo(t *testing.T) {
	dice := chance.Number(1).Dice()
	pilot, _ := autopilot.New("autopilot")
	leaps, frames := 0, 0
	for game, setup := range leapMazes(t, &dice) {
		for s := pacman.Start(setup, dice.Seed()); !s.Finished() && s.FrameNumber() < 4000; {
			switch {
			case dice.Roll(6) == 0: // a person presses keys at any time
				s.Steer(entity.Direction(dice.Roll(4)))
			case s.Deciding() && setup.Screen() == entity.BriefScreen():
				pilot.Choose(&s, &dice).Execute(&s)
			}
			plain := s
			limit := 1 + dice.Roll(40)
			count := s.Leap(limit)
			for i := range count {
				if i > 0 && (plain.Deciding() || plain.Interrupted() || plain.Phase() != s.Phase()) {
					t.Fatalf("game %d: a leap went past frame %d", game, plain.FrameNumber())
				}
				plain.Step()
			}
			if count < 1 || count > limit || s != plain {
				t.Fatalf("game %d, after %d frames of at most %d: got\n%+v\nwant\n%+v", game, count, limit, s.Frame(), plain.Frame())
			}
			if s.Phase() == pacman.Playing {
				leaps++
				frames += count
			}
		}
	}
	if frames < leaps*3/2 {
		t.Errorf("%d leaps played only %d frames", leaps, frames)
	}
}
