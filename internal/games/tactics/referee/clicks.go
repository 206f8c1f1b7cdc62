package referee

import (
	"slices"
	"strings"

	"gamehall/tactics"
)

// judgeClick judges any click of the player's but End Turn.
func (s *step) judgeClick() {
	tile, onBoard := s.seen.tileAt(s.click.sentTile)
	isTile := s.click.Type == tileClick && onBoard
	changed := !s.before.sameGame(&s.seen.screen)
	// What a unit does to an unknown one is not followed, even once that one has gone.
	s.foggy = s.foggy || s.blind
	if isTile && s.mayAct() && s.use(tile, changed) {
		return
	}
	target, isUnit := s.unitAt(tile)
	switch {
	case changed:
		s.judgeStray()
	case s.click.Type == cardClick:
		s.choose(choice{position: s.click.Position.value})
	case isTile && isUnit:
		s.choose(choice{serial: target.serial})
	default:
		s.letGo()
	}
}

// letGo follows a click that should cancel the choice. While tiles stay lit, the back end may still have it.
func (s *step) letGo() {
	s.chosen.sure = false
	s.idle = s.seen.lit() == 0
}

// judgeStray follows a click that changed the game, though it asked for nothing.
func (s *step) judgeStray() {
	if s.click.Type == cardClick {
		// A spell with only one target may be cast with no second click.
		c := choice{position: s.click.Position.value, sure: true}
		if o := s.optionOf(c); o != nil && o.card.Kind == tactics.SpellCard && o.state.Targets(o.card).Count() == 1 {
			s.chosen = c
			if s.use(slices.Collect(o.state.Targets(o.card).All())[0], true) {
				return
			}
		}
	}
	s.foggy = true
	s.hornUnsure[0] = s.hornUnsure[0] || slices.Contains(s.shown[0], hornCard)
	s.Placing = nil
	s.takeUpUnexplained(s.scene)
	s.finishAction()
}

func (s *step) finishAction() {
	s.chosen = choice{}
	s.refused = refusal{}
	s.idle = s.seen.lit() == 0
}

// use judges a click on a tile with something chosen, and reports whether that is what the click was.
func (s *step) use(tile tactics.Tile, changed bool) bool {
	o := s.optionOf(s.chosen)
	if o == nil {
		return false
	}
	if o.card != nil && s.handInDoubt {
		return changed && s.followDoubtfulCard(o.card, tile)
	}
	r := o.ruling(tile)
	asked := o.at(tile)
	done, isDone := s.whatWasDone(o, asked, changed)
	switch {
	case isDone:
		s.acts = true
		s.judgeDone(o, tile, done)
		s.finishAction()
	case changed || !s.isPoised() || o.state.Owner(tile) == human && !r.legal() && (o.card == nil || s.seen.lit()&^s.before.lit() != 0):
		// If nothing has changed, the click was a new choice.
		return false
	default:
		s.acts = true
		s.judgeRefusal(o, tile, r)
		s.letGo()
	}
	return true
}

// whatWasDone reads from the screen what the back end did with the choice.
func (s *step) whatWasDone(o *option, asked attempt, changed bool) (done attempt, isDone bool) {
	to := asked.last().To
	if o.card != nil || s.Placing != nil {
		return s.withPlacings(o, asked), changed && !s.showsAnotherAction(o.card)
	}
	from := o.unit.At
	if at := s.lastSeen(o.unit.serial).at; at != from {
		done.actions = append(done.actions, move(from, at))
		from = at
	}
	if target, isTaken := s.unitAt(to); isTaken && target.Owner != o.unit.Owner {
		swings := s.shows(struck, o.unit.serial) && o.rule(asked).legal()
		if swings || s.hurt(target.serial) || s.hurt(o.unit.serial) {
			done.actions = append(done.actions, attack(from, to))
		}
	}
	return done, len(done.actions) > 0
}

// showsAnotherAction reports whether a step shows something other than the playing of a card, as it does if
// the back end had something else chosen, or its computer was still playing. The card is nil while one is placed.
func (s *step) showsAnotherAction(card *tactics.Card) bool {
	isPaid := len(s.seen.cards()) < len(s.before.cards())
	isTheCards := func(p piece) bool {
		return p.card == "" || card == nil || p.card == card.ID || slices.Contains(card.Summons(), p.card)
	}
	arrivals := s.arrivals()
	return slices.ContainsFunc(s.changes, func(c change) bool { return c.kind == walked || c.kind == struck && !isPaid }) ||
		!isPaid && len(arrivals) > 0 && !slices.ContainsFunc(arrivals, isTheCards)
}

// withPlacings aims a spell that is cast several times at the tiles where its units appeared, as some back ends place them all at once.
func (s *step) withPlacings(o *option, asked attempt) attempt {
	arrivals := s.arrivals()
	if len(arrivals) == 0 || s.Placing == nil && o.card.Times < 2 {
		return asked
	}
	return placings(asked.card, arrivals)
}

// placings returns the attempt that puts a spell's units on some pieces' tiles. With no card, it has been played already.
func placings(card string, pieces []piece) attempt {
	a := attempt{card: card}
	for _, p := range pieces {
		a.actions = append(a.actions, tactics.Action{Verb: tactics.Place, To: p.at})
	}
	if card != "" {
		a.actions[0] = play(card, pieces[0].at).last()
	}
	return a
}

// A refusal is a legal click that did nothing, the first time.
type refusal struct {
	serial, position int
	tile             tactics.Tile
	happened         bool
}

// judgeRefusal judges a click that did nothing.
func (s *step) judgeRefusal(o *option, tile tactics.Tile, r ruling) {
	wasPlacing := s.Placing != nil
	// A back end may drop a click while it is busy. One that answered has heard, and so has one that refuses twice.
	this := refusal{s.chosen.serial, s.chosen.position, tile, true}
	heard := s.seen.woke && !wasPlacing || s.refused == this
	s.refused = refusal{}
	told := s.tell(o.at(tile))
	s.puzzled = s.puzzled || r.legal()
	c := s.newCheck(r.topic)
	c.verb = r.verb
	c.needsLife = !s.seen.woke
	switch {
	case !s.chosen.sure && !wasPlacing, !s.settled, s.isMoot(o, tile):
	case r.legal() && s.mayBeStunned(o.unit, false):
	case r.legal() && !heard:
		s.refused = this
		return
	case r.legal():
		c.says = "The player should be able to " + told + ", but the click did nothing."
		if s.chosen.dark && slices.Contains(s.provoked, o.unit.serial) {
			c.topic = topic{rule: provokeRule}
			c.says += " The unit lights no tile, and was provoked earlier."
		}
		// A back end that does not see one provoker sends the attacker to another.
		if target, isTaken := s.unitAt(tile); isTaken && r.verb == tactics.Attack && s.cards.set.Card(target.Card).Keywords.Has(tactics.Provoke) {
			c.unless = []string{provokeRule}
		}
		s.add(c)
	case o.isFairTest(o.at(tile), r):
		c.byRefusal = true
		s.add(c)
		if s.chosen.miscoloured.Has(tile) {
			s.add(s.failure(topic{rule: highlight}, "The tile %v was lit, though the rules do not let the player %s, and the click was refused.", tile, told))
		}
	}
	if wasPlacing && r.legal() {
		s.Placing = nil
		s.foggy = true
	}
}

// judgeDone judges what the back end did with a choice: whether it was allowed, and what came of it.
func (s *step) judgeDone(o *option, tile tactics.Tile, done attempt) {
	s.shaky = s.shaky || !s.chosen.sure && s.Placing == nil && o.card != nil
	if s.Placing == nil {
		s.unpaid = s.before
		s.playedFrom = s.chosen.position
	}
	if o.card != nil {
		s.learnSprite(o.card, tile)
	}
	r := o.rule(done)
	if !r.legal() {
		if !s.isMoot(o, tile) {
			s.accuse(r, done, s.scene)
		}
		s.takeUpIllegal(o, done)
		return
	}
	s.judgeCompletion(o, tile, done, r)
	outcome := s.bestOutcome(s.position, done, s.scene)
	spell := s.Placing
	s.judgeOutcome(outcome, s.scene, scene{})
	s.drawn += len(outcome.draws())
	s.giveUpIf(s.drawn > deckLeft, deckMayBeOut)
	s.hornUnsure[0] = s.hornUnsure[0] && done.card != hornCard
	s.hadHorn = s.hadHorn || done.card == hornCard
	card := o.card
	if spell != nil {
		card = s.cards.set.Card(spell.Card)
	}
	// Some back ends take the card and its cost only once all of it has been placed.
	if s.Placing == nil && s.endedBy == "" && !s.lost {
		s.judgePayment(card, outcome)
		s.judgeLeftLit(card, outcome)
	}
}

// learnSprite notes how a card's unit looks, so that the computer's copy will be known too.
func (s *step) learnSprite(card *tactics.Card, tile tactics.Tile) {
	for _, p := range s.arrivals() {
		if p.card != "" {
			continue
		}
		if p.at == tile && card.Kind == tactics.CreatureCard {
			s.cards.learn(p.sprite, card.ID)
		} else {
			s.cards.learn(p.sprite, card.Summons()...)
		}
	}
}

// impersonal suits the rules' refusals, which speak to a player, to a report on either side.
var impersonal = strings.NewReplacer("Your avatar", "The avatar", "one of your units", "a friendly unit", "you have", "there is", "your opponent's", "the computer's")

func (s *step) accuse(r ruling, done attempt, shown scene) {
	c := s.failure(r.topic, "The %s should not be able to %s, but did. %s", nameOfSeat(s.Turn), s.tell(done), impersonal.Replace(r.refusal.Message))
	c.verb = r.verb
	s.add(c.of(shown))
}

// judgeCompletion judges whether a legal attempt is all that the click asked for.
func (s *step) judgeCompletion(o *option, tile tactics.Tile, done attempt, r ruling) {
	asked := o.ruling(tile)
	c := s.newCheck(r.topic)
	c.verb = asked.verb
	switch last := done.last(); {
	case last.Verb == tactics.Move && asked.verb == tactics.Attack:
		s.puzzled = true
		if !asked.legal() || !s.settled {
			return
		}
		c.topic = topic{rule: moveAndAttack}
		c.says = "The player should be able to " + s.tell(o.at(tile)) + ", but the unit only moved."
	case last.Verb == tactics.Move && last.To != tile:
		c.topic = topic{rule: moveRange}
		c.says = "The player chose to " + s.tell(o.at(tile)) + ", but it went to " + last.To.String() + "."
	}
	if c.rule == "" && !c.failed() && s.isMoot(o, tile) {
		return
	}
	s.add(c)
	if s.chosen.miscoloured.Has(tile) && asked.legal() && !c.failed() {
		s.add(s.failure(topic{rule: highlight}, "The tile %v was not lit in its colour, though the player could %s, and did.", tile, s.tell(done)))
	}
}

// takeUpIllegal goes on from an attempt that the rules refuse.
func (s *step) takeUpIllegal(o *option, done attempt) {
	if o.card != nil {
		s.dueMana -= o.card.Cost
		// Nobody can say what else a card does, where it cannot be played.
		s.drawn += max(len(s.seen.cards())-len(s.before.cards())+1, 0)
		s.foggy = s.foggy || o.card.Times > 1
		isPaid := slices.Equal(sorted(s.seen.cards()), sorted(s.keptAfter(o.card)))
		s.doubtHandIf(o.card.Times < 2 && (!isPaid || s.mayShowPlayedCard(o.card)))
	}
	s.Placing = nil
	s.hornUnsure[0] = s.hornUnsure[0] || done.card == hornCard
	s.position = s.with(func(u *unit) {
		if u.serial == o.unit.serial && done.last().Verb == tactics.Attack {
			u.Attacks = min(u.Attacks+1, 2)
		}
	})
	s.takeUpUnexplained(s.scene)
}
