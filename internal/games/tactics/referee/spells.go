package referee

import (
	"slices"

	"gamehall/tactics"
)

// spells returns each spell that the computer may have, on each unit that a scene touches.
func (s *step) spells(shown scene) (attempts []attempt) {
	// A spell on the computer's avatar, or one that heals a unit with no damage, shows only in what it sets off.
	own, _ := s.unit(shown.before.avatars[1])
	targets := append(s.touched(shown), own)
	for _, seat := range tactics.Seats {
		if unhurt, found := s.find(func(u unit) bool { return u.Owner == seat && u.Health == u.MaxHealth }); found {
			targets = append(targets, unhurt)
		}
	}
	for _, card := range courseCards() {
		if card.Kind != tactics.SpellCard || !s.computerMayHold(card.ID) && !s.mayHoldNamesake(card) {
			continue
		}
		if arrivals := shown.arrivals(); card.Times > 1 && len(arrivals) > 0 {
			attempts = append(attempts, placings(card.ID, arrivals[:min(len(arrivals), card.Times)]))
			continue
		}
		for _, target := range targets {
			attempts = append(attempts, play(card.ID, target.At))
		}
	}
	return attempts
}

// mayHoldNamesake is for Sundrop Elixir, whose card in the template of 2024 still has the text of 2021.
func (s *step) mayHoldNamesake(card *tactics.Card) bool {
	return slices.ContainsFunc(cardsNamed(card.Name), s.computerMayHold)
}

// judgeSpells accounts for changes that no visible action made. If it cannot, it does not know what was tried, and accuses nobody.
func (s *step) judgeSpells(shown, later scene, turn *computersTurn) {
	for range mostHidden {
		if s.endedBy != "" || s.lost {
			return
		}
		if shown.before.sameUnits(shown.after()) {
			return
		}
		o, n := s.longestMatch(s.spells(shown), shown)
		if o == nil {
			break
		}
		if !s.isPlainly(o) {
			o.effects = slices.DeleteFunc(o.effects, func(e effect) bool { return e.trait != handTrait })
		}
		var first scene
		first, shown = shown.cut(n)
		s.follow(o, first, turn)
		s.Players[1].Mana = tactics.MaxMana
		// What looked like a spell may be the damage of an attack whose animation is still to come.
		s.shaky = true
	}
	turn.unexplained = true
	if o := s.spellWithMissedTrigger(shown); o != nil {
		s.judgeOutcome(o, shown, later)
		return
	}
	s.takeUpUnexplained(shown)
	s.shaky = true
}

// isPlainly reports whether a spell's outcome could not just as well be an attack's, or its namesake's.
func (s *step) isPlainly(o *outcome) bool {
	target, _ := o.before.unitAt(o.last().To)
	return s.computerMayHold(o.card) && (s.animates || target.Owner != human)
}

// spellWithMissedTrigger returns the outcome of a spell whose own effects were shown, but not all that they set off.
func (s *step) spellWithMissedTrigger(shown scene) *outcome {
	for _, a := range s.spells(shown) {
		o := s.bestOutcome(s.position, a, shown)
		if o == nil || o.after.Placing != nil || len(o.effects) == 0 || o.effects[0].card != a.card || !s.isPlainly(o) {
			continue
		}
		isTriggers := func(d difference) bool {
			m := o.blame(d, shown)
			card := s.cards.set.Card(m.card)
			return d.missing && m.hasCause(o) && card != nil && card.Kind == tactics.CreatureCard
		}
		if !slices.ContainsFunc(o.differences(shown), func(d difference) bool { return !isTriggers(d) }) {
			return o
		}
	}
	return nil
}
