// Package ai has the card game's computer players.
package ai

import (
	"fmt"
	"strings"

	"gamehall/chance"
	"gamehall/tactics"
)

// A Bot chooses actions. It keeps nothing between choices, so it can take up a
// turn halfway through. It serves one goroutine at a time.
type Bot interface {
	// Choose returns a legal action for a seat that is on turn.
	Choose(known tactics.Knowledge, dice chance.Dice) tactics.Action
}

// Default names the opponent for a player who chooses none.
const Default = "normal"

// Names returns the built-in bots, weakest first.
func Names() []string { return []string{"random", "easy", "normal", "hard"} }

// New returns the built-in bot with a name.
func New(name string) (Bot, error) { return NewMetered(name, nil) }

// NewMetered is [New] for a bot that adds the effort of each choice to a meter.
func NewMetered(name string, meter *Effort) (Bot, error) { return NewLimited(name, meter, 0) }

// NewLimited is [NewMetered] for a bot that stops thinking once its meter passes a limit,
// and takes the best action that it has seen by then. A limit of 0 is none.
func NewLimited(name string, meter *Effort, limit Effort) (Bot, error) {
	switch name {
	case "random":
		return random{}, nil
	case "easy":
		return thinker{easy, meter, limit}, nil
	case "normal":
		return thinker{normal, meter, limit}, nil
	case "hard":
		return thinker{hard, meter, limit}, nil
	default:
		return nil, fmt.Errorf("there is no bot %.40q; the choices are %s", name, strings.Join(Names(), ", "))
	}
}

// Dice returns a bot's dice for the decision that follows seq actions. They are
// apart from the game's own, and the same after a restart.
func Dice(seed chance.Seed, seat tactics.Seat, seq int) chance.Dice {
	return seed.QuickDice(uint64(seat)<<32 | uint64(seq))
}

// usualActions is room for the legal actions of nearly any state, which keeps
// the list off the heap.
const usualActions = 256

// random picks uniformly among the legal actions.
type random struct{}

func (random) Choose(known tactics.Knowledge, dice chance.Dice) tactics.Action {
	return known.RandomAction(&dice)
}
