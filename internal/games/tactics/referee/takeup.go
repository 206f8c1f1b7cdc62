package referee

import (
	"slices"

	"gamehall/tactics"
)

// takeUp makes the board as shown the game's, whatever the rules said. What cannot be
// seen, such as who has moved, comes from the position that was expected.
func (s *step) takeUp(expected position, shown scene) {
	was := s.position
	s.position = expected
	s.Units = nil
	s.blind = false
	for _, p := range shown.after().pieces {
		old, _ := was.unit(p.serial)
		u, known := s.unitFor(p, old, expected, shown)
		if !known || !p.labelled || p.dead() && u.Card != avatarCard {
			s.blind = true
			if p.card == "" {
				s.unknown = append(s.unknown, p)
			}
			continue
		}
		s.Units = append(s.Units, s.asShown(u, old, p))
	}
	// The rules fire triggers in the order of arrival.
	slices.SortStableFunc(s.Units, func(a, b unit) int { return a.serial - b.serial })
	for _, serial := range shown.after().avatars {
		p, isThere := shown.after().piece(serial)
		if !isThere || p.dead() {
			s.endedBy = gameEnd
		}
		// The rules know no game without both avatars.
		if fallen, known := was.unit(serial); known && !isThere {
			s.Units = append(s.Units, fallen)
		}
	}
	s.giveUpIf(s.endedBy == "" && s.state(s.cards, "") == nil, "two units stood on one tile")
}

// unitFor returns the unit that a piece stands for, if that can be told. Old is zero for a new piece.
func (s *step) unitFor(p piece, old unit, expected position, shown scene) (unit, bool) {
	if u, found := expected.unit(p.serial); found {
		return u, true
	}
	if old.serial != 0 { // it should have died
		old.Health = 0
		return old, true
	}
	if u, found := expected.unitAt(p.at); found && u.serial < 0 && !shown.before.has(p.serial) {
		return u, p.card == "" || p.card == u.Card
	}
	return s.guessArrival(p, shown)
}

// asShown gives a unit its piece's place and labels, and remembers how far those are from the rules' numbers.
func (s *step) asShown(u, old unit, p piece) unit {
	health := asStat(p.life)
	u.offBy.health = u.Health - health
	u.offBy.attack = u.Attack - asStat(p.attack)
	// A label that has not been set since is as doubtful as it was.
	if health == old.Health {
		u.offBy.health += old.offBy.health
	}
	if asStat(p.attack) == old.Attack {
		u.offBy.attack += old.offBy.attack
	}
	u.Moved = u.Moved || u.serial > 0 && u.At != p.at && u.Owner == s.Turn
	u.serial = p.serial
	u.At = p.at
	u.Attack = asStat(p.attack)
	if old.serial == 0 || u.MaxHealth > old.MaxHealth { // it has just been given the health that it shows
		u.MaxHealth += health - u.Health
	}
	u.Health = max(health, 1)
	u.MaxHealth = min(max(u.MaxHealth, u.Health), tactics.MaxStat)
	if u.Card == avatarCard && (u.Owner == computer || s.hornUnsure[0]) {
		u.Artifact = ""
		u.Charges = 0
	}
	return u
}

// guessArrival returns the unit for a piece that no action explains, if its card and owner can be told.
func (s *step) guessArrival(p piece, shown scene) (unit, bool) {
	card := s.cards.set.Card(p.card)
	if card == nil || card.Kind == tactics.AvatarCard || shown.before.has(p.serial) {
		return unit{}, false
	}
	owner := computer
	if card.Kind == tactics.TokenCard {
		if s.makesTokens(human) == s.makesTokens(computer) {
			return unit{}, false
		}
		if s.makesTokens(human) {
			owner = human
		}
	} else if s.Turn == human && (s.acts || len(s.seen.cards()) < len(s.before.cards())) {
		owner = human
	}
	return unit{At: p.at, Owner: owner, Card: p.card, Attack: card.Attack, Health: card.Health, MaxHealth: card.Health, Summoned: true}, true
}

// takeUpUnexplained is takeUp after something that the rules cannot follow.
func (s *step) takeUpUnexplained(shown scene) {
	s.puzzled = true
	avatar, _ := s.unit(shown.before.avatars[0])
	if avatar.Charges > 0 && shown.hurt(avatar.serial) {
		s.hornUnsure[0] = true
	}
	was := s.position
	s.takeUp(was, shown)
	for _, serial := range shown.before.avatars {
		// An attack or a spell that kills shows something else first.
		hasVanished := len(shown.changes) > 0 && shown.changes[0].kind == removed && shown.changes[0].serial == serial
		s.giveUpIf(hasVanished && !shown.after().has(serial) && s.endedBy == gameEnd, "an avatar was deleted while it had health")
	}
	// With no outcome to compare them to, the labels are believed.
	s.position = s.with(func(u *unit) {
		old, isOld := was.unit(u.serial)
		if isOld {
			u.offBy = old.offBy
		}
		if isOld && u.Attack > old.Attack {
			s.unsureMax = append(slices.Clip(s.unsureMax), u.serial)
		}
	})
}
