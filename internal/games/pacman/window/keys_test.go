package window

import (
	"testing"

	"gamehall/pacman/command"
)

func TestOfTwoKeysInOneDisplayFrameTheLaterCounts(t *testing.T) {
	up, left := command.MoveUp, command.MoveLeft
	for _, pair := range [][2]command.Command{{up, left}, {left, up}} {
		earlier, later := pair[0], pair[1]
		for name, got := range map[string]command.Command{
			"one was let go":          latest([]press{{earlier, false}, {later, true}}, later),
			"one was let go, swapped": latest([]press{{later, true}, {earlier, false}}, later),
			"one repeats":             latest([]press{{earlier, true}, {later, true}}, earlier),
			"one repeats, swapped":    latest([]press{{later, true}, {earlier, true}}, earlier),
		} {
			if got != later {
				t.Errorf("%s: %v counted, and not %v", name, got, later)
			}
		}
	}
}
