package ai

import (
	"gamehall/chance"
	"gamehall/tactics"
)

// easy plays like a beginner: it takes the first action it notices that does any
// good, without looking for a better one.
type easy struct{}

func (easy) Choose(known tactics.Knowledge, dice chance.Dice) tactics.Action {
	me := known.Seat()
	s := known.Sample(&dice)
	legal := s.Legal(make([]tactics.Action, 0, usualActions))
	chance.Shuffle(&dice, legal)
	now := score(&s, me)
	for _, a := range legal {
		if a.Verb != tactics.End && scoreWithAttack(after(s, a), a, me) > now {
			return a
		}
	}
	return endTurn
}
