package ghostbots_test

import (
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/expect"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/entity"
	"gamehall/pacman/ghostbots"
)

// totalAgainst returns what the autopilot scores in a few games.
func totalAgainst(t *testing.T, maze, name string) (total int) {
	setup, _ := pacman.Sample(maze)
	pilot, _ := autopilot.New("autopilot")
	bot, err := ghostbots.New(name)
	expect.NoError(t, err)
	for game := range uint64(4) {
		state, dice := pacman.Start(setup, chance.Number(game)), chance.Number(100+game).Dice()
		guide := func(s pacman.State, fork pacman.Fork) entity.Direction {
			way := bot(&s, fork, &dice)
			if !fork.Ways.Has(way) {
				t.Fatalf("%s goes %v, which is closed", name, way)
			}
			return way
		}
		for ; !state.Phase().Ended(); state.StepWith(pacman.Guides{Ghosts: guide}) {
			if state.Deciding() {
				pilot.Choose(&state, &dice).Execute(&state)
			}
		}
		total += state.Score()
	}
	return total
}

func TestTheHunterHoldsTheAutopilotWellUnderWhatTheOthersDo(t *testing.T) {
	for _, maze := range pacman.SampleNames() {
		hunted := totalAgainst(t, maze, "hunter")
		for _, other := range []string{"rules", "random"} {
			if usual := totalAgainst(t, maze, other); 3*hunted > 2*usual {
				t.Errorf("in %s he scores %d against hunter, and %d against %s", maze, hunted, usual, other)
			}
		}
	}
}
