// Package ghostbots holds the bots that steer Pac-Man's ghosts.
package ghostbots

import (
	"fmt"
	"strings"

	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// A Bot returns one of a fork's ways. The choice depends only on the arguments, and s is left as it was.
type Bot func(s *pacman.State, fork pacman.Fork, dice *chance.Dice) entity.Direction

// Names returns the names that [New] knows, the weakest first.
func Names() []string { return []string{"random", "rules", "hunter"} }

// New returns the bot with a name. Any number of games may share it.
func New(name string) (Bot, error) {
	switch name {
	case "random":
		return random, nil
	case "rules":
		return rules, nil
	case "hunter":
		return hunter, nil
	}
	return nil, fmt.Errorf("there is no bot %.40q for the ghosts; the choices are %s", name, strings.Join(Names(), ", "))
}

func random(_ *pacman.State, fork pacman.Fork, dice *chance.Dice) entity.Direction {
	return fork.Ways.Nth(dice.Roll(fork.Ways.Count()))
}

func rules(_ *pacman.State, fork pacman.Fork, _ *chance.Dice) entity.Direction { return fork.Usual }
