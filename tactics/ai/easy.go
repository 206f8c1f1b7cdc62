package ai

import (
	"gamehall/chance"
	"gamehall/tactics"
)

// easy plays like a beginner: it takes the first action it notices that does any
// good, without looking for a better one.
func easy(s tactics.State, known tactics.Knowledge, dice chance.Dice, b *budget) tactics.Action {
	me := known.Seat()
	legal := s.Legal(make([]tactics.Action, 0, usualActions))
	chance.Shuffle(&dice, legal)
	now := score(&s, me)
	for _, a := range legal {
		if a.Verb == tactics.End {
			continue
		}
		next := s
		b.try(&next, a)
		got := scoreAction(&s, &next, a, b)
		if b.usedUp() {
			break
		}
		if got > now {
			return a
		}
	}
	return endTurn
}
