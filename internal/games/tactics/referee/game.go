package referee

import (
	"fmt"
	"slices"

	"gamehall/tactics"
)

// deckLeft is how many cards a deck has after the opening hand.
const deckLeft = 17

// A game is all that the referee knows of one game, between two clicks. It is a value,
// so that a step can be judged on a copy while its commands are still coming.
type game struct {
	cards  *catalogue
	origin int
	screen screen
	position
	started bool
	chosen  choice
	refused refusal
	// idle is set while nothing is selected, as far as can be told.
	idle bool
	// shown are the cards that each player is known to have had.
	shown [2][]string
	drawn int
	// dueMana is what the player would have, had the mana been right.
	dueMana int
	// unpaid is the screen before a spell that is still being placed.
	unpaid screen
	// endedBy is the rule by which the game is over.
	endedBy string
	// hadHorn is set once the player has cast that artifact.
	hadHorn bool
	// zapped are the tiles on which an effect played in the computer's last turn.
	zapped tactics.Tiles
	// animates is set once any attack has been animated, so that one can be told from a spell.
	animates bool

	// What the referee cannot know, and so does not judge.

	// lost is set when it cannot follow this game any further.
	lost bool
	// blind is set while a unit of no known card is on the board.
	blind bool
	// foggy is set for the rest of a turn in which something happened that it could not explain.
	foggy bool
	// shaky is set for one action after that, as the commands of the two may be mixed.
	shaky bool
	// hornUnsure is set for a player whose avatar may or may not have its artifact.
	hornUnsure [2]bool
	// ignoredTurns counts the clicks on End Turn in a row that did nothing, and deadTurns
	// those since anything did.
	ignoredTurns, deadTurns int
}

// A step is one click and the commands that follow it, on their way to being judged.
type step struct {
	game
	click message
	scene
	seen *watcher
	// settled is set if the back end had gone quiet, so that what has not come will not.
	settled bool
	checks  []check
	// puzzled is set if anything was not as the rules say, whether or not that is an accusation.
	puzzled bool
	// awaitsTurn is set if the computer does not seem to have finished.
	awaitsTurn bool
	// acts is set if the click did more than choose something.
	acts bool
	// unknown are the pieces of no known card.
	unknown    []piece
	twoOnATile bool
}

func (s *step) sure() bool { return !s.blind && !s.foggy && !s.shaky }

func (s *step) newCheck(about topic) check {
	return check{topic: about, actor: s.Turn, ms: s.click.ms, before: s.before, after: s.seen.screen}
}

func (s *step) pass(about topic) { s.add(s.newCheck(about)) }

func (s *step) failure(about topic, format string, args ...any) check {
	c := s.newCheck(about)
	c.says = fmt.Sprintf(format, args...)
	return c
}

// expect passes or fails a rule that does not depend on what the units are.
func (s *step) expect(holds bool, rule, format string, args ...any) {
	if holds {
		s.checks = append(s.checks, s.newCheck(topic{rule: rule}))
		return
	}
	s.puzzled = true
	s.checks = append(s.checks, s.failure(topic{rule: rule}, format, args...))
}

// add keeps a check, unless the referee is unsure of the board.
func (s *step) add(c check) {
	s.puzzled = s.puzzled || c.failed()
	if s.sure() {
		s.checks = append(s.checks, c)
	}
}

// noteShown remembers that a player has had a card.
func (g *game) noteShown(seat tactics.Seat, card string) {
	if known := g.shown[seat.Index()]; !slices.Contains(known, card) {
		g.shown[seat.Index()] = append(slices.Clip(known), card)
	}
}

// heldCard returns the card at a position in the hand, or nil if there is none or it cannot be told.
func (g *game) heldCard(position int) *tactics.Card {
	if position < 1 || position > tactics.HandSize {
		return nil
	}
	ids := cardsNamed(g.screen.hand[position-1])
	if len(ids) > 1 {
		ids = slices.DeleteFunc(ids, func(id string) bool { return !mayHold(g.shown[0], id) })
	}
	if len(ids) != 1 {
		return nil
	}
	return g.cards.set.Card(ids[0])
}

// mayAct reports whether a click on a tile could be more than a choice.
func (g *game) mayAct() bool { return g.chosen.made() || g.Placing != nil }

// isPoised is mayAct, unless all the signs are that the choice has been cancelled.
func (g *game) isPoised() bool { return g.mayAct() && (g.chosen.sure || !g.idle || g.Placing != nil) }

func (g *game) computerMayHold(card string) bool { return mayHold(g.shown[1], card) }

// mayBeStunned reports whether the computer could have cast a spell on a unit that no command shows. With no effect
// on its tile to go by, that is supposed only of a creature that lights nothing. Some back ends stun avatars too.
func (g *game) mayBeStunned(u unit, isDark bool) bool {
	isFresh := u.Owner == human && !u.Summoned && !u.Moved && u.Attacks == 0
	return isFresh && g.computerMayHold(stunCard) && (g.zapped.Has(u.At) || isDark && u.Card != avatarCard)
}

// guesses returns the position, and the others that it could be for all that the screen shows.
func (g *game) guesses(p position) []position {
	guesses := []position{p}
	for _, seat := range tactics.Seats {
		if !g.hornUnsure[seat.Index()] && (seat == human || !g.computerMayHold(hornCard)) {
			continue
		}
		for _, guess := range guesses {
			guesses = append(guesses, guess.with(func(u *unit) {
				if u.Card == avatarCard && u.Owner == seat {
					u.Artifact = hornCard
					u.Charges = 3
				}
			}))
		}
	}
	return guesses
}

// bestOutcome returns the outcome of an attempt that is most like a scene, or nil if the attempt is illegal.
func (g *game) bestOutcome(p position, a attempt, s scene) (best *outcome) {
	for _, guess := range g.guesses(p) {
		o := guess.predict(g.cards, a, s)
		if o != nil && (best == nil || len(o.differences(s)) < len(best.differences(s))) {
			best = o
		}
	}
	return best
}

// takeUp makes the board as shown the game's, whatever the rules said. What cannot be
// seen, such as who has moved, comes from the position that was expected.
func (s *step) takeUp(expected position, shown scene) {
	was := s.position
	s.position = expected
	s.Units = nil
	s.blind = false
	for _, p := range shown.after().pieces {
		u, known := expected.find(func(u unit) bool {
			return u.serial == p.serial || u.serial < 0 && u.At == p.at && !shown.before.has(p.serial)
		})
		old, isOld := was.unit(p.serial)
		switch {
		case known && u.serial < 0 && p.card != "" && p.card != u.Card:
			known = false
		case known:
		case isOld: // it should have died
			u = old
			u.Health = 0
		default:
			u, known = s.guessArrival(p, shown)
		}
		if !known && !isOld || !p.labelled || p.dead() && u.Card != avatarCard {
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
	s.twoOnATile = s.endedBy == "" && s.state(s.cards, "") == nil
	s.lost = s.lost || s.twoOnATile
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
	u.Health = max(health, 1)
	u.MaxHealth = max(u.MaxHealth, u.Health)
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
		makesTokens := func(seat tactics.Seat) bool { return mayHold(s.shown[seat.Index()], hornCard) }
		if makesTokens(human) == makesTokens(computer) {
			return unit{}, false
		}
		if makesTokens(human) {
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
	// With no outcome to compare them to, the labels are believed.
	s.position = s.with(func(u *unit) {
		old, isOld := was.unit(u.serial)
		if isOld {
			u.offBy = old.offBy
			u.MaxHealth = min(u.MaxHealth+max(min(u.Attack-old.Attack, u.Health-old.Health, u.MaxHealth-u.Health), 0), tactics.MaxStat)
		}
	})
}

// judgeOutcome compares what a legal attempt should do with what was shown, and takes up the result.
// Later is what came after the scene, in case some of the outcome was only late.
func (s *step) judgeOutcome(o *outcome, shown, later scene) {
	wrong := o.firstMistake(shown)
	for i, e := range o.effects {
		if e.trait != handTrait && (wrong == nil || i < wrong.index && e.topic != wrong.topic) && (e.card != hornCard || !s.hornUnsure[0]) {
			s.passOnce(e.topic)
		}
	}
	expected := o.after
	if wrong != nil {
		s.puzzled = true
		// Some take the horn for a shield, and count its charges in their own way.
		if s.hadHorn && wrong.missing && wrong.trait == healthTrait && wrong.serial == s.screen.avatars[0] && wrong.card == "" {
			wrong.topic = topic{card: hornCard}
		}
		switch {
		case o.drawsForAnyone && s.Round >= lateRound: // that may have ended the game, there and then
			s.lost = true
		case wrong.missing && !wrong.hasCause(o): // nothing changed and nothing should have, so the slip is the referee's
		case o.tooLucky, wrong.missing && !s.settled && len(later.changes) == 0, later.showed(wrong.shownAs, wrong.trait, wrong.want):
			defer func() { s.shaky = true }()
		case o.involvesDoubt():
			s.judgeLabels(o, shown)
		default:
			c := s.failure(wrong.topic, "After the %s chose to %s, %s.", nameOfSeat(s.Turn), o.before.tell(o.attempt), wrong.says)
			c.staleLabel = wrong.missing && (wrong.trait == healthTrait || wrong.trait == attackTrait)
			if player := slices.Index(s.screen.avatars[:], wrong.shownAs); player >= 0 && s.seen.health[player] == wrong.want {
				c.unless = []string{labelsRule} // the player's panel has it right
			}
			s.add(c.of(shown))
		}
		s.hornUnsure[0] = s.hornUnsure[0] || wrong.card == hornCard
	}
	s.takeUp(expected, shown)
	// If an avatar should have died, the back end may well think so too.
	s.lost = s.lost || o.loser != tactics.Nobody && s.endedBy == ""
}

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

// passOnce counts a topic once for a step, however many of its effects there are.
func (s *step) passOnce(about topic) {
	if !slices.ContainsFunc(s.checks, func(c check) bool { return c.topic == about && !c.failed() }) {
		s.pass(about)
	}
}

func nameOfSeat(seat tactics.Seat) string {
	if seat == computer {
		return "computer"
	}
	return "player"
}
