package ai

import "gamehall/tactics"

// Scores are in points, of which a point of a creature's health is worth 100.
const (
	victory      = 1_000_000
	attackWorth  = 120
	healthWorth  = 100
	bodyWorth    = 80 // for being on the board at all
	tokenWorth   = bodyWorth + attackWorth + healthWorth
	abilityWorth = 100
	chargeWorth  = 90
	// A card in hand is worth less than its use, or none would be played; but a
	// dear spell is worth keeping for a good target.
	cardWorth      = 60
	spellCostWorth = 70
	stepWorth      = 8
)

// score says how good a state is for a seat.
func score(s *tactics.State, me tactics.Seat) int {
	switch s.Winner() {
	case tactics.Nobody:
		return publicWorth(s, me) - publicWorth(s, me.Opponent()) + handWorth(s, me) + placement(s, me)
	case me:
		return victory
	default:
		return -victory
	}
}

// publicWorth is the worth of what a seat has in public.
func publicWorth(s *tactics.State, seat tactics.Seat) int {
	worth := cardWorth * s.HandCount(seat)
	for at := range s.Side(seat).All() {
		u := s.StatsAt(at)
		worth += chargeWorth * int(u.Charges)
		if at == s.Avatar(seat) {
			worth += lifeWorth(int(u.Health)) + 2*attackWorth*int(u.Attack)
		} else {
			worth += creatureWorth(&u, s.StunnedAt(at), s.CardAt(at))
		}
	}
	return worth
}

// lifeWorth makes an avatar's last points dearer than its first.
func lifeWorth(health int) int { return 55*health + 45*min(health, 10) + 120*min(health, 5) }

// creatureWorth is told of a stun separately, because Stats leave out one that is in its last turn.
func creatureWorth(u *tactics.Stats, stunned bool, c *tactics.Card) int {
	offence := attackWorth * int(u.Attack)
	if u.Keywords.Has(tactics.Ranged | tactics.TwoAttacks) {
		offence += offence / 2
	}
	if stunned {
		offence /= 2
	}
	worth := bodyWorth + offence + healthWorth*int(u.Health)
	if u.Keywords.Has(tactics.Provoke | tactics.Flying) {
		worth += abilityWorth / 2
	}
	for i := range c.Abilities {
		if c.Abilities[i].Trigger != tactics.OpeningGambit {
			worth += abilityWorth
		}
	}
	return worth
}

func handWorth(s *tactics.State, me tactics.Seat) (worth int) {
	for slot := 1; slot <= s.HandCount(me); slot++ {
		if c := s.CardInHand(me, slot); c.Kind == tactics.SpellCard {
			worth += spellCostWorth * c.Cost
		}
	}
	if spell, left := s.Placing(); spell != nil && s.Turn() == me {
		worth += tokenWorth / 2 * left
	}
	if s.HandCount(me) == tactics.HandSize {
		worth -= 2 * cardWorth // the next card would burn
	}
	return worth
}

// placement draws fighters towards the enemy avatar, and keeps archers and a
// wounded avatar away from it.
func placement(s *tactics.State, me tactics.Seat) (worth int) {
	const safeSteps, wounded = 5, 8
	enemy := s.Avatar(me.Opponent())
	for at := range s.Side(me).All() {
		u := s.StatsAt(at)
		steps := at.Steps(enemy)
		isAvatar := at == s.Avatar(me)
		switch {
		case u.Keywords.Has(tactics.Ranged), u.Attack == 0 && !u.Keywords.Has(tactics.Provoke), isAvatar && u.Health <= wounded:
			worth -= stepWorth * (max(safeSteps-steps, 0) + 3*(at.Neighbours()&s.Side(me.Opponent())).Count())
		case isAvatar:
			worth -= stepWorth * max(steps-3, 0)
		default:
			worth -= stepWorth * steps
		}
	}
	return worth
}
