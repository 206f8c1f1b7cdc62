package autopilot_test

import (
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
)

func play(t *testing.T, name string, setup *pacman.Setup, seed uint64) pacman.State {
	t.Helper()
	bot, err := autopilot.New(name)
	if err != nil {
		t.Fatal(err)
	}
	s, dice := pacman.Start(setup, chance.Number(seed)), chance.Number(seed).Branch(1).Dice()
	for !s.Phase().Ended() {
		if s.Deciding() {
			before := s
			key := bot.Choose(&s, &dice)
			if s != before {
				t.Fatalf("%s changed the game in frame %d", name, s.FrameNumber())
			}
			key.Execute(&s)
		}
		s.Step()
	}
	return s
}

func TestTheAutopilotWinsTheBuiltInMazes(t *testing.T) {
	for _, name := range []string{"hall", "tunnels"} {
		setup, err := pacman.Sample(name)
		if err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(3) {
			if s := play(t, "autopilot", setup, seed); s.Phase() != pacman.Won {
				t.Errorf("it lost %s with seed %d, at a score of %d", name, seed, s.Score())
			}
		}
	}
}

func loops(t *testing.T, level mazetest.Level) *pacman.Setup {
	t.Helper()
	return mazetest.Setup(t, mazetest.Config(1, level), mazetest.Map(
		"#p........#",
		"#.###.###.#",
		"#.........#",
		"#.###.###.#",
		"#........g#",
	))
}

func TestTheAutopilotOutwitsAGhostAsFastAsItself(t *testing.T) {
	setup := loops(t, mazetest.Level{PacMan: 3, Ghosts: 3, Chase: 20, Scatter: 1})
	for seed := range uint64(5) {
		if s := play(t, "autopilot", setup, seed); s.Phase() != pacman.Won {
			t.Errorf("it lost with seed %d", seed)
		}
	}
}

func TestTheAutopilotClearsAMazeAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{0.5, 1, 2.7, 8, 11, 16} {
		if s := play(t, "autopilot", loops(t, mazetest.Level{PacMan: speed, Ghosts: 0.5}), 1); s.Phase() != pacman.Won {
			t.Errorf("it lost at speed %g", speed)
		}
	}
}

func TestASeedRepeatsAGame(t *testing.T) {
	setup := loops(t, mazetest.Level{PacMan: 2, Ghosts: 2, Chase: 5, Scatter: 5})
	for _, name := range autopilot.Names() {
		if first, second := play(t, name, setup, 7), play(t, name, setup, 7); first != second {
			t.Errorf("%s ended in frame %d, and then in %d", name, first.FrameNumber(), second.FrameNumber())
		}
	}
}

func TestAnUnknownBotIsToldTheChoices(t *testing.T) {
	if _, err := autopilot.New("auto"); err == nil || !strings.Contains(err.Error(), "random, autopilot") {
		t.Errorf("got %v", err)
	}
}
