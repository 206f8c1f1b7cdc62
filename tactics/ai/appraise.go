package ai

import "gamehall/tactics"

// hard's weights, in the same points as normal's.
const (
	bodyValue      = 100
	attackValue    = 110
	healthValue    = 80
	rangedValue    = 90 // for each point of attack
	abilityValue   = 120
	provokeValue   = 50
	avatarAttack   = 240
	chargeValue    = 90
	cardValue      = 100
	spellCostValue = 60
	bonusValue     = 40
	lifeValue      = 50
	lowLifeValue   = 45
	lastLifeValue  = 100
	stepValue      = 12
	avatarStep     = 8
	// The shares, in a hundred, of what each side threatens that it is expected to get.
	nextShare   = 60
	laterShare  = 25
	lethalValue = 1500
)

// appraise rates a state for a seat as if it were to end its turn there.
func appraise(s *tactics.State, me tactics.Seat) rating {
	if s.Over() {
		return rating{value: score(s, me)}
	}
	them := me.Opponent()
	var worths [tactics.TileCount]int32
	material := materialValue(s, me, &worths) - materialValue(s, them, &worths)
	danger := expectedGain(s, them, &worths)
	chances := expectedGain(s, me, &worths)
	position := (laterShare*chances-nextShare*danger)/100 + advance(s, me) - advance(s, them) + unspentBonus(s, me)
	return rating{material + position, material}
}

// materialValue is the worth of a seat's units and cards. It notes that of each creature.
func materialValue(s *tactics.State, seat tactics.Seat, worths *[tactics.TileCount]int32) int {
	total := cardValue * min(s.HandCount(seat), tactics.HandSize-1) // a full hand burns the next card
	total += deckWorth(s, seat)
	for slot := 1; slot <= s.HandCount(seat); slot++ {
		if c := s.CardInHand(seat, slot); c.Kind == tactics.SpellCard {
			total += spellCostValue * c.Cost
		}
	}
	if spell, left := s.Placing(); spell != nil && s.Turn() == seat {
		total += tokenWorth / 2 * left
	}
	for at := range s.Side(seat).All() {
		u := s.LastingStatsAt(at)
		total += chargeValue * int(u.Charges)
		if at == s.Avatar(seat) {
			total += life(int(u.Health)) + avatarAttack*int(u.Attack)
		} else {
			worths[at] = int32(creatureValue(u, s.AbilitiesAt(at)))
			total += int(worths[at])
		}
	}
	return total
}

func life(health int) int {
	return lifeValue*health + lowLifeValue*min(health, 12) + lastLifeValue*min(health, 6)
}

func creatureValue(u tactics.Stats, abilities []tactics.Ability) int {
	attack := int(u.Attack)
	value := bodyValue + attackValue*attack + healthValue*int(u.Health)
	if u.Keywords.Has(tactics.Ranged | tactics.TwoAttacks) {
		value += rangedValue * attack
	}
	if u.Keywords.Has(tactics.Provoke | tactics.Flying) {
		value += provokeValue
	}
	if u.Keywords.Has(tactics.Zeal) {
		value += abilityValue
	}
	return value + abilityValue*usesOf(abilities)
}

// unspentBonus is a little for attack that ends with the turn, and could still be used. It keeps
// a plan in the search until the attack is made, and is worth less than that attack.
func unspentBonus(s *tactics.State, me tactics.Seat) (value int) {
	if !s.HasTurnEffects() || s.Turn() != me {
		return 0
	}
	for at := range s.Side(me).All() {
		u := s.UnitAt(at)
		if s.Attacks(at) != 0 || u.MovesLeft > 0 && s.Threats(at) != 0 {
			value += bonusValue * u.AttacksLeft * max(u.Attack-int(s.LastingStatsAt(at).Attack), 0)
		}
	}
	return value
}

// expectedGain estimates what a seat's units would gain in its next turn, if each made
// its best attack.
func expectedGain(s *tactics.State, seat tactics.Seat, worths *[tactics.TileCount]int32) (total int) {
	avatar := s.Avatar(seat.Opponent())
	var killed tactics.Tiles
	toAvatar := 0
	for from := range s.Side(seat).All() {
		u := s.LastingStatsAt(from)
		if u.Attack == 0 || u.Stunned {
			continue
		}
		threats := s.Threats(from)
		if threats.Has(avatar) {
			toAvatar += int(u.Attack) * attacksPerTurn(u)
		}
		best := 0
		victim := tactics.Tiles(0)
		for at := range (threats &^ killed).All() {
			enemy := s.LastingStatsAt(at)
			gain := harm(enemy, worths[at], u.Attack)
			dies := u.Attack >= enemy.Health
			if !dies && (!u.Keywords.Has(tactics.Ranged) || enemy.Keywords.Has(tactics.Ranged)) {
				gain -= harm(u, worths[from], enemy.Attack)
			}
			if gain > best {
				best, victim = gain, 0
				if dies {
					victim = 1 << at
				}
			}
		}
		total += best * attacksPerTurn(u)
		killed |= victim
	}
	if toAvatar >= int(s.StatsAt(avatar).Health) {
		total += lethalValue
	}
	return total
}

func attacksPerTurn(u tactics.Stats) int {
	if u.Keywords.Has(tactics.TwoAttacks) {
		return 2
	}
	return 1
}

// harm is what damage to a unit costs its owner. An avatar's worth is given as 0.
func harm(u tactics.Stats, worth int32, damage int8) int {
	switch {
	case worth == 0:
		return life(int(u.Health)) - life(int(u.Health-damage))
	case damage >= u.Health:
		return int(worth)
	default:
		return healthValue * int(damage)
	}
}

// advance draws fighters towards the enemy avatar, and archers away from it.
func advance(s *tactics.State, seat tactics.Seat) (value int) {
	const safeSteps, wounded = 6, 8
	enemy := s.Avatar(seat.Opponent())
	for at := range s.Side(seat).All() {
		u := s.LastingStatsAt(at)
		steps := at.Steps(enemy)
		isAvatar := at == s.Avatar(seat)
		switch {
		case u.Keywords.Has(tactics.Ranged), u.Attack == 0 && !u.Keywords.Has(tactics.Provoke), isAvatar && u.Health <= wounded:
			value -= stepValue * max(safeSteps-steps, 0)
		case isAvatar:
			value -= avatarStep * max(steps-3, 0)
		default:
			value -= stepValue * steps
		}
	}
	return value
}
