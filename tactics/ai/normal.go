package ai

import (
	"gamehall/chance"
	"gamehall/tactics"
)

// normal is greedy: it takes whichever action improves its position most, and
// ends its turn when none does. It sees an attack at the end of a walk, and a
// win by attacking with everything, but plans no further.
func normal(s tactics.State, known tactics.Knowledge, dice chance.Dice, b *budget) tactics.Action {
	me := known.Seat()
	var first tactics.Action
	var wins bool
	b.withShare(2, func() { first, wins = allOutAttack(s, b) })
	if wins {
		return first
	}
	legal := s.Legal(make([]tactics.Action, 0, usualActions))
	chance.Shuffle(&dice, legal) // so that ties have no favourite corner
	best := endTurn
	bestScore := score(&s, me)
	if spell, _ := s.Placing(); spell != nil {
		bestScore -= tokenWorth // ending now would waste the rest of the turn too
	}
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
		if got > bestScore {
			best = a
			bestScore = got
		}
	}
	return best
}

// scoreAction scores the state after an action. A bonus for the turn is worth what it adds to this turn's attacks.
func scoreAction(before, after *tactics.State, a tactics.Action, b *budget) int {
	me := before.Turn()
	if a.Verb == tactics.Move || a.Verb == tactics.Attack || !gainsTurnEffect(before, after) {
		return scoreWithAttack(after, a, me, b)
	}
	with := scoreWithAllAttacks(*after, me, b)
	without := scoreWithAllAttacks(*before, me, b)
	if with > without {
		return with // which puts it ahead of the attacks that it is for
	}
	return score(before, me) + with - without
}

func gainsTurnEffect(before, after *tactics.State) bool {
	if !after.HasTurnEffects() {
		return false
	}
	for at := range (after.Side(tactics.Player1) | after.Side(tactics.Player2)).All() {
		if u := after.StatsAt(at); u != after.LastingStatsAt(at) && u != before.StatsAt(at) {
			return true
		}
	}
	return false
}

// scoreWithAllAttacks scores a state once each unit in turn has made its best attack, if that does any good.
func scoreWithAllAttacks(s tactics.State, me tactics.Seat, b *budget) int {
	best := score(&s, me)
	for from := range s.Side(me).All() {
		if s.Over() || s.Owner(from) != me {
			continue
		}
		start := s
		for enemy := range start.Threats(from).All() {
			stand, inReach := start.Approach(from, enemy)
			if !inReach || b.usedUp() {
				continue
			}
			next := start
			attackStep(from, stand, enemy).take(&next, b)
			if got := score(&next, me); got > best {
				best = got
				s = next
			}
		}
	}
	return best
}

// scoreWithAttack scores the state after an action, with the best attack that a unit
// which has just moved or arrived could add.
func scoreWithAttack(s *tactics.State, last tactics.Action, me tactics.Seat, b *budget) int {
	best := score(s, me)
	if spell, _ := s.Placing(); s.Over() || spell != nil || last.Verb == tactics.Attack {
		return best
	}
	for enemy := range s.Attacks(last.To).All() {
		if b.usedUp() {
			break
		}
		next := *s
		b.try(&next, tactics.Action{Verb: tactics.Attack, From: last.To, To: enemy})
		best = max(best, score(&next, me)-1) // the same attack without the walk comes first
	}
	return best
}

// allOutAttack throws every spell and unit at the enemy avatar, and reports the
// first action if that wins.
func allOutAttack(s tactics.State, b *budget) (first tactics.Action, wins bool) {
	me := s.Turn()
	// Each step spends a card, a move or an attack; the bound is for cards that give them back.
	for step := 0; step < 2*tactics.TileCount && !s.Over() && !b.usedUp(); step++ {
		a, ok := nextAttack(&s, b)
		if !ok {
			break
		}
		b.try(&s, a)
		if step == 0 {
			first = a
		}
	}
	return first, s.Winner() == me
}

func nextAttack(s *tactics.State, b *budget) (tactics.Action, bool) {
	me := s.Turn()
	target := s.Avatar(me.Opponent())
	if spell, _ := s.Placing(); spell != nil {
		return tactics.Action{}, false
	}
	for slot := 1; slot <= s.HandCount(me); slot++ {
		if c := s.CardInHand(me, slot); c.Cost <= s.Mana(me) && s.Targets(c).Has(target) {
			a := tactics.Action{Verb: tactics.Play, Slot: uint8(slot), To: target}
			next := *s
			b.try(&next, a)
			if next.UnitAt(target).Health < s.UnitAt(target).Health {
				return a, true
			}
		}
	}
	for from := range s.Side(me).All() {
		if at, ok := s.Approach(from, target); ok && at == from {
			return tactics.Action{Verb: tactics.Attack, From: from, To: target}, true
		} else if ok {
			return tactics.Action{Verb: tactics.Move, From: from, To: at}, true
		}
	}
	return tactics.Action{}, false
}
