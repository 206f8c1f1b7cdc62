package pacman_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/expect"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/entity"
)

func keyOf(s *pacman.State) string { return string(s.AppendKey(nil)) }

// substanceOf is a view, without the frame's number and Pac-Man's mouth.
func substanceOf(s *pacman.State) string {
	v := s.View()
	v.Frame.Frame = 0
	if v.PacMan != nil {
		v.PacMan.Sprite = ""
	}
	text, _ := json.Marshal(v)
	return string(text)
}

func after(s pacman.State, way entity.Direction) pacman.State {
	s.Steer(way)
	toNextDecision(&s)
	return s
}

func TestGamesThatShareAKeyPlayOnAlike(t *testing.T) {
	t.Parallel()
	for name, l := range map[string]level{
		"one mode":  {PacMan: 4, Ghosts: 2, Frightened: 1, FrightenedSpeed: 1},
		"two modes": {PacMan: 4, Ghosts: 2, Scatter: 0.408, Chase: 0.68, Frightened: 1, FrightenedSpeed: 2},
	} {
		first := start(t, l, "#######", "#p  z #", "# ### #", "# #.# #", "#  g  #", "#######").State
		toNextDecision(&first)
		dice := chance.Number(1).Dice()
		seen := map[string]pacman.State{}
		atOtherFrames := 0
		for queue := []pacman.State{first}; len(queue) > 0 && len(seen) < 3000; queue = queue[1:] {
			s := queue[0]
			twin, isRepeat := seen[keyOf(&s)]
			if !isRepeat {
				seen[keyOf(&s)] = s
				for way := range entity.Direction(4) {
					queue = append(queue, after(s, way))
				}
			}
			if !isRepeat || twin.FrameNumber() == s.FrameNumber() || s.Phase().Ended() || atOtherFrames == 200 {
				continue
			}
			atOtherFrames++
			for range 12 {
				expect.Equal(t, "the game with the same key", substanceOf(&s), substanceOf(&twin))
				way := entity.Direction(dice.Roll(4))
				s, twin = after(s, way), after(twin, way)
			}
		}
		if atOtherFrames < 20 {
			t.Errorf("with %s, only %d games came round again", name, atOtherFrames)
		}
	}
}

func TestAFullViewRebuildsTheSameGameFromAnyOther(t *testing.T) {
	t.Parallel()
	for _, name := range autopilot.Names() {
		bot, _ := autopilot.New(name)
		s, _ := firstDecision(t, pacman.FourGhostSample, 1)
		stranger := s
		dice := chance.Number(3).Dice()
		for decision := 0; decision < 700 && !s.Phase().Ended(); decision++ {
			full, _ := json.Marshal(s.FullView())
			got, err := stranger.Rebuild(full)
			expect.NoError(t, err)
			want := s
			got.Reroll(new(dice))
			want.Reroll(new(dice))
			expect.Equal(t, fmt.Sprint("the key at frame ", s.FrameNumber()), keyOf(&got), keyOf(&want))
			bot.Choose(&s, &dice).Execute(&s)
			toNextDecision(&s)
		}
	}
}
