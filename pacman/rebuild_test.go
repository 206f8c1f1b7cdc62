package pacman_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
)

func toNextDecision(s *pacman.State) {
	s.Step()
	for !s.Deciding() && !s.Phase().Ended() {
		s.Step()
	}
}

func firstDecision(t testing.TB, sample string, seed uint64) (s pacman.State, view []byte) {
	setup, err := pacman.Sample(sample)
	if err != nil {
		t.Fatal(err)
	}
	s = pacman.Start(setup, chance.Number(seed))
	toNextDecision(&s)
	view, _ = json.Marshal(s.View())
	return s, view
}

func TestARebuiltGameLooksTheSameAndKeepsItsTimersIfItPlaysAlong(t *testing.T) {
	for _, sample := range pacman.SampleNames() {
		for _, name := range autopilot.Names() {
			bot, _ := autopilot.New(name)
			truth, _ := firstDecision(t, sample, 1)
			stranger, _ := firstDecision(t, sample, 2)
			follower := stranger
			dice := chance.Number(3).Dice()
			for decision := 0; decision < 700 && !truth.Phase().Ended(); decision++ {
				view, _ := json.Marshal(truth.View())
				cold, err := stranger.Rebuild(view)
				if err != nil || !reflect.DeepEqual(cold.View(), truth.View()) || cold.PacMan() != truth.PacMan() || !cold.Deciding() {
					t.Fatalf("%s, frame %d: rebuilt as %+v, %v", sample, truth.FrameNumber(), cold.Frame(), err)
				}
				_, guessed := cold.ModeLeft()
				if _, left := truth.ModeLeft(); sample == pacman.DefaultSample && truth.Lives() == stranger.Lives() && truth.LevelNumber() == 1 && guessed != left {
					t.Fatalf("frame %d of the first life: the mode has %d frames left, want %d", truth.FrameNumber(), guessed, left)
				}
				follower, _ = follower.Rebuild(view)
				_, got := follower.ModeLeft()
				_, want := truth.ModeLeft()
				if got != want || !reflect.DeepEqual(follower.Thoughts(), truth.Thoughts()) {
					t.Fatalf("%s, frame %d: the mode has %d frames left, want %d, or the ghosts' ways differ", sample, truth.FrameNumber(), got, want)
				}
				key := bot.Choose(&truth, &dice)
				for _, s := range []*pacman.State{&truth, &follower} {
					key.Execute(s)
					toNextDecision(s)
				}
			}
		}
	}
}

func TestRebuildSaysWhatIsWrongWithAView(t *testing.T) {
	s, view := firstDecision(t, pacman.DefaultSample, 1)
	for want, change := range map[string][2]string{
		"not a view":      {`"lives":3`, `"lives":"3"`},
		"still going":     {`"ready"`, `"won"`},
		"0 lives":         {`"lives":3`, `"lives":0`},
		"no level 9":      {`"level":1`, `"level":9`},
		"off the screen":  {`"x":`, `"x":-`},
		"nobody can go":   {`,"dir"`, `.5,"dir"`},
		"not a ghost's":   {`"scatter"`, `"asleep"`},
		"of another maze": {`"6111`, `"6011`},
	} {
		_, err := s.Rebuild([]byte(strings.Replace(string(view), change[0], change[1], 1)))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	_, other := firstDecision(t, pacman.FourGhostSample, 1)
	if _, err := s.Rebuild(other); !errors.Is(err, pacman.ErrOtherMaze) {
		t.Errorf("another maze gives %v", err)
	}
}

func FuzzRebuild(f *testing.F) {
	s, view := firstDecision(f, pacman.FourGhostSample, 1)
	f.Add(view)
	full, _ := json.Marshal(s.FullView())
	f.Add(full)
	f.Fuzz(func(t *testing.T, view []byte) {
		rebuilt, err := s.Rebuild(view)
		if err != nil {
			return
		}
		for range 20 {
			toNextDecision(&rebuilt)
		}
		if !rebuilt.Maze().Screen().Holds(rebuilt.PacMan().At) {
			t.Errorf("Pac-Man is at %v", rebuilt.PacMan().At)
		}
	})
}
