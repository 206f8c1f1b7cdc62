package ai

import "gamehall/tactics"

// anything is more damage than an avatar can take. It stands for whatever is too hard to foresee.
const anything = 1000

// A ceiling adds up the most damage that the player on turn could still deal to the enemy
// avatar. It may count too much but never too little, so a search can give up when it is short.
type ceiling struct {
	state *tactics.State
	// attacks are those that could reach the avatar, and avatarAttacks the player's own avatar's share of them.
	attacks, avatarAttacks int
	// events is how often any one ability could be triggered, unless chains is set.
	events int
	// chains is set if an effect could kill several units, or one ability set off another.
	chains bool
	// once is the damage that comes once, and eachEvent what abilities add for every event.
	once, eachEvent int
	draws           int
}

// couldWin is false only if the player on turn has no way to win in this turn.
func couldWin(s *tactics.State) bool {
	return mostDamage(s) >= int(s.StatsAt(s.Avatar(s.Turn().Opponent())).Health)
}

func mostDamage(s *tactics.State) int {
	me := s.Turn()
	c := ceiling{state: s}
	var attacksFrom [tactics.TileCount]int8
	for at := range s.Side(me).All() {
		u := s.UnitAt(at)
		attacks := attacksOn(s.Avatar(me.Opponent()), &u)
		attacksFrom[at] = int8(attacks)
		c.attacks += attacks
		c.events += u.AttacksLeft
		c.once += attacks * u.Attack
	}
	c.avatarAttacks = int(attacksFrom[s.Avatar(me)])
	playable := appendPlayable(make([]*tactics.Card, 0, tactics.HandSize+1), s)
	for _, card := range playable {
		c.attacks += rushAttacks(card)
		c.events += max(card.Times, 1) + rushAttacks(card)
		c.once += rushAttacks(card) * card.Attack
	}
	for _, card := range playable {
		c.addCard(card, source{mine: true, attacks: rushAttacks(card)})
	}
	for at := range (s.Side(me) | s.Side(me.Opponent())).All() {
		c.addUnit(at, int(attacksFrom[at]))
	}
	// With few cards left, a draw may end the game, or be sure to bring a certain card.
	decidesByDrawing := c.draws > 0 && c.draws+1 >= min(s.DeckCount(me), s.DeckCount(me.Opponent()))
	if decidesByDrawing || c.chains && c.eachEvent > 0 {
		return anything
	}
	return c.once + c.events*c.eachEvent
}

// attacksOn returns how often a unit could attack a tile, were nothing in its way.
func attacksOn(target tactics.Tile, u *tactics.Unit) int {
	const walk = 2
	across := max(u.At.Column()-target.Column(), target.Column()-u.At.Column())
	down := max(u.At.Row()-target.Row(), target.Row()-u.At.Row())
	steps := max(across-1, 0) + max(down-1, 0)
	canGetThere := u.MovesLeft > 0 && (steps <= walk || u.Keywords.Has(tactics.Flying))
	if steps == 0 || canGetThere || u.Keywords.Has(tactics.Ranged) {
		return u.AttacksLeft
	}
	return 0
}

func rushAttacks(card *tactics.Card) int {
	if !card.Keywords.Has(tactics.Rush) {
		return 0
	}
	return attacksPerTurn(tactics.Stats{Keywords: card.Keywords})
}

// appendPlayable appends each card that could be paid for by itself, and any spell that is being placed.
func appendPlayable(cards []*tactics.Card, s *tactics.State) []*tactics.Card {
	for slot := 1; slot <= s.HandCount(s.Turn()); slot++ {
		if card := s.CardInHand(s.Turn(), slot); card.Cost <= s.Mana(s.Turn()) {
			cards = append(cards, card)
		}
	}
	if spell, _ := s.Placing(); spell != nil {
		cards = append(cards, spell)
	}
	return cards
}

// A source is the unit or spell that some effects belong to.
type source struct {
	mine bool
	// attacks are the unit's own that could reach the enemy avatar.
	attacks int
	// mayBeAvatar is for an avatar, and for an artifact, which anyone may bear.
	mayBeAvatar bool
	// choice is where a spell may be cast.
	choice *tactics.Target
	// chosen is what an Opening Gambit's target may be.
	chosen *tactics.Target
	// inPlay is set once an Opening Gambit is over, and repeats for an ability that may be triggered often.
	inPlay, repeats bool
	// dying is set for an ability that its unit's death triggers.
	dying bool
}

func (c *ceiling) addUnit(at tactics.Tile, attacks int) {
	s := c.state
	owner := s.Owner(at)
	from := source{mine: owner == s.Turn(), attacks: attacks, mayBeAvatar: at == s.Avatar(owner), inPlay: true}
	c.addAbilities(s.CardAt(at).Abilities, s.StatsAt(at).Keywords, from)
	if s.StatsAt(at).Charges > 0 {
		from.inPlay = false // the artifact is somewhere on the card that gave it
		c.addCard(s.Cards().Card(s.UnitAt(at).Artifact), from)
	}
}

func (c *ceiling) addCard(card *tactics.Card, from source) {
	c.addAbilities(card.Abilities, card.Keywords, from)
	from.choice = card.Target
	for range card.Times {
		c.once += c.damageOf(card.Effects, from)
	}
}

func (c *ceiling) addAbilities(abilities []tactics.Ability, keywords tactics.Keywords, from source) {
	const zealBonus = 2
	if keywords.Has(tactics.Zeal) {
		c.eachEvent += zealBonus * from.attacks
	}
	c.chains = c.chains || keywords.Has(tactics.Frenzy)
	for i := range abilities {
		ability := &abilities[i]
		from.chosen = ability.Target
		from.repeats = ability.Trigger != tactics.OpeningGambit
		from.dying = ability.Trigger == tactics.Dies
		switch ability.Trigger {
		case tactics.OpeningGambit:
			if !from.inPlay {
				c.once += c.damageOf(ability.Effects, from)
			}
		case tactics.Deathwatch, tactics.Dies, tactics.Strikes, tactics.Damaged, tactics.YourAvatarDamaged, tactics.YourSpell, tactics.EnemySpell:
			c.eachEvent += c.damageOf(ability.Effects, from)
		default:
			c.once += anything * c.damageOf(ability.Effects, from)
		}
	}
}

func (c *ceiling) damageOf(effects []tactics.Effect, from source) (total int) {
	for i := range effects {
		total += c.damageOfOne(&effects[i], from)
	}
	return total
}

func (c *ceiling) damageOfOne(e *tactics.Effect, from source) int {
	hits := reachOf(e.Target, from)
	switch e.Kind {
	case tactics.Heal, tactics.Stun:
		return 0
	case tactics.Damage, tactics.Destroy:
		return c.harmOf(e, hits, from)
	case tactics.Buff:
		if e.Health < 0 {
			return anything
		}
		return max(e.Attack, 0) * c.attacksAmong(hits, from)
	case tactics.Equip:
		c.addAbilities(e.Abilities, 0, source{mine: from.mine, attacks: c.attacks, mayBeAvatar: true})
		if hits.creature || from.mine && hits.theirAvatar || !from.mine && hits.myAvatar {
			return anything // there may be many bearers, on either side
		}
		return e.Attack * c.attacksAmong(hits, from)
	case tactics.Summon:
		if card := c.state.Cards().Card(e.Card); len(card.Abilities) == 0 && !card.Keywords.Has(tactics.Rush) {
			return 0
		}
		return anything
	case tactics.Draw:
		if hits.several || from.repeats && !from.dying {
			return anything
		}
		c.draws += e.Amount
		return 0
	default:
		return anything
	}
}

func (c *ceiling) harmOf(e *tactics.Effect, hits reach, from source) int {
	c.chains = c.chains || (hits.creature || hits.myAvatar) && (from.repeats || hits.several)
	switch {
	case !hits.theirAvatar:
		return 0
	case e.Kind == tactics.Damage:
		return e.Amount
	default:
		return anything
	}
}

// attacksAmong returns how many attacks on the enemy avatar the units in a reach could make.
func (c *ceiling) attacksAmong(hits reach, from source) int {
	const mostForOneUnit = 2
	switch {
	case hits.onlyItself:
		return from.attacks
	case !hits.creature:
		return c.avatarAttacks
	case hits.several:
		return c.attacks
	default:
		return min(c.attacks, mostForOneUnit)
	}
}

// A reach is what an effect could act on. The avatars are named as the player on turn sees them.
type reach struct{ creature, myAvatar, theirAvatar, several, onlyItself bool }

func reachOf(t tactics.Target, from source) reach {
	several := t.Where != tactics.At && t.Pick == tactics.PickAll
	if t.Where == tactics.At && t.Of == tactics.Self && from.choice != nil {
		t = *from.choice
	} else if t.Where == tactics.At && t.Of == tactics.Chosen {
		t = *from.chosen
	}
	own := t.What != tactics.Creature && t.Side != tactics.Enemy
	opposing := t.What != tactics.Creature && t.Side != tactics.Friendly
	hits := reach{creature: t.What != tactics.Avatar, several: several}
	switch {
	case t.Where != tactics.At || t.Of == tactics.Other:
	case t.Of == tactics.Self:
		hits.onlyItself = true
		own = from.mayBeAvatar
		opposing = false
	default:
		hits.creature = false
		own = t.Of == tactics.YourAvatar
		opposing = !own
	}
	hits.myAvatar, hits.theirAvatar = own, opposing
	if !from.mine {
		hits.myAvatar, hits.theirAvatar = opposing, own
	}
	return hits
}
