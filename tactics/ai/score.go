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

// score says how good a state is for a seat. What ends with the turn counts for nothing: see [scoreAction].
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
	worth := cardWorth*s.HandCount(seat) + deckWorth(s, seat)
	for at := range s.Side(seat).All() {
		u := s.LastingStatsAt(at)
		worth += chargeWorth * int(u.Charges)
		if at == s.Avatar(seat) {
			worth += lifeWorth(int(u.Health)) + 2*attackWorth*int(u.Attack)
		} else {
			worth += creatureWorth(&u, s.StunnedAt(at), s.AbilitiesAt(at))
		}
	}
	return worth
}

// lifeWorth makes an avatar's last points dearer than its first.
func lifeWorth(health int) int { return 55*health + 45*min(health, 10) + 120*min(health, 5) }

// creatureWorth is told of a stun separately, because Stats leave out one that is in its last turn.
func creatureWorth(u *tactics.Stats, stunned bool, abilities []tactics.Ability) int {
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
	return worth + abilityWorth*usesOf(abilities)
}

// usesOf guesses how often the abilities of a unit on the board will happen.
func usesOf(abilities []tactics.Ability) (uses int) {
	const turnsAlive = 3
	for i := range abilities {
		switch abilities[i].Trigger {
		case tactics.OpeningGambit: // it is over
		case tactics.TurnStart, tactics.TurnEnd:
			uses += turnsAlive
		default:
			uses++
		}
	}
	return uses
}

// deckWorth is what it costs a seat to be near the end of its deck. With no card left, the seat
// on turn loses when that turn ends, and the other a turn later.
func deckWorth(s *tactics.State, seat tactics.Seat) int {
	const lostNow, lostNext, lastCard, lastButOne = -5000, -2500, -600, -200
	switch left := s.DeckCount(seat); {
	// Puzzles come from games under version 2, which must go as they always have.
	case left > 2 || s.RulesVersion() < 3:
		return 0
	case left == 2:
		return lastButOne
	case left == 1:
		return lastCard
	case seat == s.Turn():
		return lostNow
	default:
		return lostNext
	}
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
		u := s.LastingStatsAt(at)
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
