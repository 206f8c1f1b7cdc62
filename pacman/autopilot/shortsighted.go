package autopilot

import (
	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

// ShortSighted returns a bot that plays more like a person. It goes for the nearest pellet,
// and turns away only from danger within so many cells. With 0 it ignores the ghosts.
func ShortSighted(cells int) Bot { return shortSighted{min(max(cells, 0), horizon)} }

type shortSighted struct{ cells int }

func (b shortSighted) Choose(s *pacman.State, dice *chance.Dice) command.Command {
	// A slip now and then keeps every game from being the same.
	const slipsOneIn = 25
	if dice.Roll(slipsOneIn) == 0 {
		return command.Move(dice.Roll(4))
	}
	x := searches.Get().(*search)
	defer searches.Put(x)
	x.distances.measure(s)
	key := x.distances.towardsPellet(s, dice)
	if b.cells > 0 {
		root := *s
		root.Reroll(dice)
		x.sight = b.cells - 1 // the key itself is the first move
		key = x.flee(&root, key)
	}
	return command.Move(key)
}
