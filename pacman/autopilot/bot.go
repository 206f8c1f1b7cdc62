// Package autopilot holds the bots that play Pac-Man with the arrow keys.
package autopilot

import (
	"fmt"
	"strings"

	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

// A Bot plays Pac-Man. It is asked whenever [pacman.State.Deciding] is true.
type Bot interface {
	// Choose returns the key to press before the next frame. The choice depends
	// only on the arguments, and s is left as it was.
	Choose(s *pacman.State, dice *chance.Dice) command.Command
}

// Names returns the names that [New] knows, the weakest first.
func Names() []string { return []string{"random", "autopilot"} }

// New returns the bot with a name. Any number of games may share it.
func New(name string) (Bot, error) {
	switch name {
	case "random":
		return random{}, nil
	case "autopilot":
		return pilot{}, nil
	}
	return nil, fmt.Errorf("there is no bot %.40q; the choices are %s", name, strings.Join(Names(), ", "))
}

type random struct{}

func (random) Choose(_ *pacman.State, dice *chance.Dice) command.Command {
	return command.Move(dice.Roll(4))
}
