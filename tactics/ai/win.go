package ai

import (
	"gamehall/chance"
	"gamehall/tactics"
)

// How hard a win is looked for.
const (
	narrowWidth = 2
	wideWidth   = 48
	wideAlike   = 8
	wideStates  = 60_000
	// confirmingDeals is how many fresh deals a plan must win in to count as more than luck.
	confirmingDeals = 8
)

// findWin looks for a plan that wins this turn. A narrow search comes first, to
// tell whether the avatar is near enough to death for a wide one.
func findWin(s *tactics.State, known tactics.Knowledge, dice *chance.Dice, b *budget) (*plan, bool) {
	for _, finder := range []beam{
		{judge: nearnessToWin, width: narrowWidth, alike: 1, maxIdle: 1, states: wideStates},
		{judge: nearnessToWin, width: wideWidth, alike: wideAlike, maxIdle: 2, states: wideStates},
	} {
		options := finder.search(s, b)
		for _, o := range options {
			if o.value == victory && alwaysWins(o.plan, known, dice, b) {
				return o.plan, true
			}
		}
		if b.usedUp() {
			break
		}
		sortOptions(options)
		end := *s
		options[0].plan.playOut(&end, b)
		if int(end.StatsAt(end.Avatar(known.Seat().Opponent())).Health) > readyDamage(s) {
			break
		}
	}
	return nil, false
}

func alwaysWins(p *plan, known tactics.Knowledge, dice *chance.Dice, b *budget) bool {
	for range confirmingDeals {
		s := known.Sample(dice)
		p.playOut(&s, b)
		if s.Winner() != known.Seat() {
			return false
		}
	}
	return true
}

// readyDamage is what the units on turn could deal, were nothing in their way.
func readyDamage(s *tactics.State) (total int) {
	for at := range s.Side(s.Turn()).All() {
		u := s.UnitAt(at)
		total += u.Attack * u.AttacksLeft
	}
	return total
}

// nearnessToWin rates a state by how near the seat on turn is to winning in it.
func nearnessToWin(s *tactics.State, me tactics.Seat) rating {
	if s.Over() {
		return rating{value: score(s, me)}
	}
	them := me.Opponent()
	avatar := s.Avatar(them)
	value := -100*int(s.StatsAt(avatar).Health) + 4*s.Mana(me)
	for at := range s.Side(them).All() {
		if u := s.StatsAt(at); u.Keywords.Has(tactics.Provoke) {
			value -= 40 + 15*int(u.Health)
		} else if at != avatar {
			value -= 4 + int(u.Health)
		}
	}
	position := 0
	for at := range s.Side(me).All() {
		u := s.UnitAt(at)
		damage := u.Attack * u.AttacksLeft
		if damage == 0 {
			continue
		}
		value += 20 * damage
		if s.Attacks(at).Has(avatar) || u.MovesLeft > 0 && s.Threats(at).Has(avatar) {
			value += 70 * damage
		}
		position += u.MovesLeft
	}
	return rating{value + position, value}
}
