package referee

import (
	"slices"

	"gamehall/tactics"
)

// mostHidden is how many spells in a row the referee will suppose, to explain what it sees.
const mostHidden = 5

// A computersTurn is what adds up over the computer's actions.
type computersTurn struct {
	// draws are the topics of the cards that it gave the player.
	draws []topic
	// spent is the cost of the units that it summoned. Its spells cannot all be seen.
	spent       int
	unexplained bool
}

// judgeComputer judges the computer's turn. No command says what it chose to do, so each move,
// summons and attack animation begins a scene, for which the rules are asked to account.
func (s *step) judgeComputer() (turn computersTurn) {
	allowed := max(s.Players[1].Mana, s.seen.computersMana)
	stunned := slices.DeleteFunc(slices.Clone(s.Units), func(u unit) bool { return u.Owner != computer || !u.Stunned })
	for rest := s.scene; len(rest.changes) > 0 && !s.lost; {
		if s.endedBy != "" {
			s.judgeLateActions(rest)
			break
		}
		var shown scene
		shown, rest = rest.cut(s.sceneLength(rest))
		s.Players[1].Mana = tactics.MaxMana
		s.judgeScene(shown, rest, &turn)
	}
	if turn.spent > allowed {
		c := s.failure(topic{rule: manaCost}, "In round %d the computer should have at most %d mana, but summoned units that cost %d.", s.Round, allowed, turn.spent)
		c.unless = []string{manaRule}
		s.add(c)
	}
	for _, u := range stunned {
		if !s.shows(walked, u.serial) && !s.shows(struck, u.serial) && !s.awaitsTurn {
			s.pass(topic{stunnedRule, stunCard})
		}
	}
	return turn
}

func (s *step) judgeLateActions(rest scene) {
	if i := slices.IndexFunc(rest.changes, func(c change) bool { return c.kind == walked || s.isSummons(c) }); i >= 0 {
		shown, _ := rest.cut(i + 1)
		s.add(s.failure(topic{rule: gameEnd}, "The game should have ended when an avatar died, but the computer went on to move or summon a unit.").of(shown))
	}
}

func (s *step) isSummons(c change) bool {
	p, _ := c.after.piece(c.serial)
	return c.kind == arrived && p.card != tokenCard
}

// beginsAction reports whether a change can only be the start of something that the computer chose to do.
func (s *step) beginsAction(c change) bool {
	u, isOld := s.unit(c.serial)
	return s.isSummons(c) || c.kind == walked || c.kind == struck && (!isOld || u.Owner == computer)
}

// sceneLength returns how many changes come before the next action.
func (s *step) sceneLength(rest scene) int {
	first := rest.changes[0]
	n := 1
	if first.kind == walked && len(rest.changes) > 1 && rest.changes[1].kind == walked && rest.changes[1].serial == first.serial {
		// A walk round a corner may be sent in two legs.
		u, _ := s.unit(first.serial)
		end, _ := rest.changes[1].after.piece(first.serial)
		if state := s.state(s.cards, ""); state != nil && state.Moves(u.At).Has(end.at) {
			n++
		}
	}
	for n < len(rest.changes) && !s.beginsAction(rest.changes[n]) {
		n++
	}
	return n
}

// judgeScene judges the action that begins a scene, if one does, and then any spells in the rest of it.
func (s *step) judgeScene(shown, later scene, turn *computersTurn) {
	attempts := s.readings(shown)
	if len(attempts) == 0 {
		s.judgeSpells(shown, later, turn)
		return
	}
	book := s.rulebook(attempts[0].card)
	if book == nil {
		s.giveUp(noSuchBoard)
		return
	}
	if card := s.cards.set.Card(attempts[0].card); card != nil {
		s.noteShown(computer, card.ID)
		turn.spent += card.Cost
	}
	if o, n := s.longestMatch(attempts, shown); o != nil {
		first, rest := shown.cut(n)
		s.credit(book.rule(o.attempt))
		s.follow(o, first, turn)
		s.judgeNeedlessCounter(o, rest)
		s.judgeSpells(rest, later, turn)
		return
	}
	// Some avatars swing as they cast a spell.
	if actor, _ := s.unitAt(attempts[0].last().From); shown.changes[0].kind == struck && actor.Card == avatarCard {
		if o, n := s.longestMatch(s.spells(shown), shown); o != nil && n == len(shown.changes) {
			s.follow(&outcome{after: o.after}, shown, turn)
			return
		}
	}
	s.judgeMisfit(book, attempts, shown, later, turn)
}

// judgeMisfit judges an action that is illegal, or has not had its outcome.
func (s *step) judgeMisfit(book *rulebook, attempts []attempt, shown, later scene, turn *computersTurn) {
	turn.unexplained = true
	var best *outcome
	for _, a := range attempts {
		o := s.bestOutcome(s.position, a, shown)
		if o != nil && (best == nil || len(o.differences(shown)) < len(best.differences(shown))) {
			best = o
		}
	}
	if best == nil {
		actor, _ := s.unitAt(attempts[0].last().From)
		if r := book.rule(attempts[0]); r.rule != noAttack || !actor.doubted() {
			s.accuse(r, attempts[0], shown)
		}
		s.takeUpUnexplained(shown)
		return
	}
	s.credit(book.rule(best.attempt))
	// What has no cause in this action may have one in a spell.
	if wrong := best.firstMistake(shown); wrong != nil && !wrong.hasCause(best) {
		s.shaky = true
	}
	s.judgeOutcome(best, shown, later)
}

func (s *step) credit(r ruling) {
	c := s.newCheck(r.topic)
	c.verb = r.verb
	s.add(c)
}

// follow takes up an outcome that the screen has shown.
func (s *step) follow(o *outcome, shown scene, turn *computersTurn) {
	was := s.position
	s.shaky = false
	for _, e := range o.effects {
		if e.trait != handTrait {
			s.passOnce(e.topic)
		}
	}
	turn.draws = append(turn.draws, o.draws()...)
	// A supposed spell must leave no mark that cannot be seen.
	s.takeUp(o.after.with(func(u *unit) {
		old, _ := was.unit(u.serial)
		u.Stunned = old.Stunned
	}), shown)
	s.giveUpIf(s.hidesOwners(o), hiddenOwners)
}

// readings returns what the computer may have chosen, going by the first change of a scene.
func (s *step) readings(shown scene) (attempts []attempt) {
	first := shown.changes[0]
	p, _ := first.after.piece(first.serial)
	actor, known := s.unit(first.serial)
	switch {
	case s.isSummons(first) && p.card != "" && p.card != avatarCard:
		return []attempt{play(p.card, p.at)}
	case !known || actor.Owner != computer:
	case first.kind == walked:
		return []attempt{{actions: []tactics.Action{move(actor.At, shown.lastSeen(actor.serial).at)}}}
	case first.kind == struck:
		for _, target := range s.touched(shown) {
			if target.Owner == human && (shown.hurt(target.serial) || shown.shows(flinched, target.serial)) {
				attempts = append(attempts, attempt{actions: []tactics.Action{attack(actor.At, target.At)}})
			}
		}
	}
	return attempts
}

// touched returns the units that a scene shows anything of, in that order.
func (s *step) touched(shown scene) (units []unit) {
	for _, c := range shown.changes {
		if u, known := s.unit(c.serial); known && !slices.Contains(units, u) {
			units = append(units, u)
		}
	}
	return units
}

// longestMatch returns the outcome that accounts for the most changes at the start of a scene, and how many.
func (s *step) longestMatch(attempts []attempt, shown scene) (best *outcome, length int) {
	for _, a := range attempts {
		for _, guess := range s.guesses(s.position) {
			o := guess.predict(s.cards, a, shown)
			if o == nil || o.after.Placing != nil || len(o.effects) == 0 {
				continue
			}
			for n := len(shown.changes); n > length; n-- {
				if first, _ := shown.cut(n); len(o.differences(first)) == 0 {
					best = o
					length = n
				}
			}
		}
	}
	return best, length
}

// judgeNeedlessCounter looks for a counter after an attack that should have had none.
func (s *step) judgeNeedlessCounter(o *outcome, rest scene) {
	if o.last().Verb != tactics.Attack || s.endedBy != "" {
		return
	}
	attacker, _ := o.before.unitAt(o.last().From)
	if now, lives := s.unit(attacker.serial); lives && rest.hurt(attacker.serial) && now.Health == attacker.Health && !o.involvesDoubt() {
		if spell, _ := s.longestMatch(s.spells(rest), rest); spell == nil {
			s.add(s.failure(topic{rule: counterRule}, "After the computer chose to %s, the attacker should have kept its %d health, but did not.", o.before.tell(o.attempt), now.Health).of(rest))
		}
	}
}
