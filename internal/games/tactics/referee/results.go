package referee

import (
	"slices"

	"gamehall/tactics"
)

// judgeOutcome compares what a legal attempt should do with what was shown, and takes up the result.
// Later is what came after the scene, in case some of the outcome was only late.
func (s *step) judgeOutcome(o *outcome, shown, later scene) {
	wrong := o.firstMistake(shown)
	for i, e := range o.effects {
		if e.trait != handTrait && (wrong == nil || i < wrong.index && e.topic != wrong.topic) && (e.card != hornCard || !s.hornUnsure[0]) {
			s.passOnce(e.topic)
		}
	}
	if wrong != nil {
		s.judgeMistake(o, wrong, shown, later)
	}
	if o.last().Verb == tactics.Attack {
		// An attacker that should have died is taken up as it was before, so its attack must be counted there.
		s.position = s.with(func(u *unit) {
			if u.At == o.actions[0].From {
				u.Attacks = min(u.Attacks+1, 2)
			}
		})
	}
	s.takeUp(o.after, shown)
	// If an avatar should have died, the back end may well think so too.
	s.giveUpIf(o.loser != tactics.Nobody && s.endedBy == "", "an avatar should have died, but stayed")
	s.giveUpIf(s.hidesOwners(o), hiddenOwners)
}

func (s *step) judgeMistake(o *outcome, wrong *mistake, shown, later scene) {
	s.puzzled = true
	isLabel := wrong.trait == healthTrait || wrong.trait == attackTrait
	player := slices.Index(s.screen.avatars[:], wrong.shownAs)
	// Some take the horn for a shield, and count its charges in their own way.
	if s.hadHorn && player == human.Index() && wrong.missing && wrong.trait == healthTrait && wrong.card == "" {
		wrong.topic = topic{card: hornCard}
	}
	s.hornUnsure[0] = s.hornUnsure[0] || wrong.card == hornCard
	switch {
	case o.drawsForAnyone && s.Round >= lateRound: // that may have ended the game, there and then
		s.giveUp(deckMayBeOut)
	case wrong.missing && !wrong.hasCause(o): // nothing changed and nothing should have, so the slip is the referee's
	case o.card != "" && wrong.card == o.card && wrong.trait == healthTrait && slices.Contains(s.unsureMax, wrong.serial): // it may heal further, or count as damaged
	case o.rolls > mostSearched, s.hidesOwners(o), s.mayBeLate(wrong, later):
		s.shaky = true
	case o.involvesDoubt():
		s.judgeLabels(o, shown)
	default:
		c := s.failure(wrong.topic, "After the %s chose to %s, %s.", nameOfSeat(s.Turn), o.before.tell(o.attempt), wrong.says)
		c.staleLabel = wrong.missing && isLabel
		if player >= 0 && s.seen.health[player] == wrong.want {
			c.unless = []string{labelsRule} // the player's panel has it right
		}
		s.add(c.of(shown))
	}
}

// mayBeLate reports whether what is wrong is put right later in the step, or could yet be.
func (s *step) mayBeLate(wrong *mistake, later scene) bool {
	return wrong.missing && !s.settled && len(later.changes) == 0 || later.showed(wrong.shownAs, wrong.trait, wrong.want)
}

// hidesOwners reports whether chance has placed tokens while both players make them. No command says whose a unit is.
func (g *game) hidesOwners(o *outcome) bool {
	return o.rolls > 0 && len(g.shown[1]) > 0 && g.makesTokens(human) && g.makesTokens(computer)
}

func (g *game) makesTokens(seat tactics.Seat) bool { return mayHold(g.shown[seat.Index()], hornCard) }

// judgeLabels tells whether units whose labels were wrong have behaved as if they had the right numbers.
func (s *step) judgeLabels(o *outcome, shown scene) {
	unseen := o.before.with(func(u *unit) {
		u.Attack = asStat(u.Attack + u.offBy.attack)
		u.Health = max(asStat(u.Health+u.offBy.health), 1)
		u.MaxHealth = max(u.MaxHealth, u.Health)
	})
	right := unseen.predict(s.cards, o.attempt, shown)
	if right == nil {
		return
	}
	stillStale := func(d difference) bool {
		u, _ := o.before.unit(d.serial)
		return d.missing && d.want > 0 && u.doubted()
	}
	if slices.ContainsFunc(right.differences(shown), func(d difference) bool { return !stillStale(d) }) {
		return
	}
	differences := o.differences(shown)
	// An attack that has changed again accounts for the damage, with no label having been wrong.
	if slices.ContainsFunc(differences, func(d difference) bool { return d.trait == attackTrait && !d.missing }) {
		return
	}
	for _, d := range differences {
		if !d.missing {
			c := s.failure(topic{rule: labelsRule}, "After the %s chose to %s, by the labels %s; that fits the numbers which an earlier action should have shown.",
				nameOfSeat(s.Turn), o.before.tell(o.attempt), d.says)
			c.provesStale = true
			s.add(c.of(shown))
			return
		}
	}
}

// judgePayment judges the mana and the hand after an action. The card is nil if none was played.
func (s *step) judgePayment(card *tactics.Card, o *outcome) {
	if card != nil {
		s.dueMana -= card.Cost
		want := s.unpaid.mana[0] - card.Cost
		c := s.newCheck(topic{rule: manaCost})
		if shown := s.seen.mana[0]; shown != want {
			c = s.failure(c.topic, "%s costs %d of the player's %d mana, so %d should be left, but %d is shown.", card.Name, card.Cost, s.unpaid.mana[0], want, shown)
		}
		s.addIfSettled(c)
	}
	s.judgeHand(card, o)
}

func (s *step) addIfSettled(c check) {
	s.puzzled = s.puzzled || c.failed()
	if s.settled || !c.failed() {
		s.add(c)
	}
}
