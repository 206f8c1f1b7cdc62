package window

import (
	"cmp"
	"slices"

	"gamehall/pacman/command"
)

// A press is an arrow key that went down since the last display frame.
type press struct {
	command command.Command
	held    bool
}

// latest returns the one of some presses that came last. Ebitengine does not give their
// order, so it is worked out: a key that has been let go came before one that is still held.
// Failing that, a new direction is taken to follow a repeat of the last one.
func latest(presses []press, last command.Command) command.Command {
	lateness := func(p press) int {
		points := 0
		if p.held {
			points += 2
		}
		if p.command != last {
			points++
		}
		return points
	}
	return slices.MaxFunc(presses, func(a, b press) int { return cmp.Compare(lateness(a), lateness(b)) }).command
}
