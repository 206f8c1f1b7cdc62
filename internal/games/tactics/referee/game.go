package referee

import (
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
	// playedFrom is the position in that hand of the card that was played.
	playedFrom int
	// endedBy is the rule by which the game is over.
	endedBy string
	// provoked are the serials of the player's units that have stood beside a provoker.
	provoked []int
	// hadHorn is set once the player has cast that artifact.
	hadHorn bool
	// zapped are the tiles on which an effect played in the computer's last turn.
	zapped tactics.Tiles
	// animates is set once any attack has been animated, so that one can be told from a spell.
	animates bool

	// What the referee cannot know, and so does not judge.

	// lost is set when it cannot follow this game any further, and whyLost says why.
	lost    bool
	whyLost string
	// blind is set while a unit of no known card is on the board.
	blind bool
	// foggy is set for the rest of a turn in which something happened that it could not explain.
	foggy bool
	// shaky is set for one action after that, as the commands of the two may be mixed.
	shaky bool
	// handInDoubt is set once the back end may hold other cards than it shows.
	handInDoubt bool
	// owesCards is set once a card that was due has not been shown. The back end may hold it, and show it later.
	owesCards bool
	// unsureMax are the serials of units that may have had a bonus to their health, in something unexplained.
	unsureMax []int
	// hornUnsure is set for a player whose avatar may or may not have its artifact.
	hornUnsure [2]bool
	// ignoredTurns counts the clicks on End Turn in a row that did nothing, and deadTurns
	// those since anything did.
	ignoredTurns, deadTurns int
}

// Reasons for giving up a game that arise in several places.
const (
	noSuchBoard  = "the board was one that no game can have"
	deckMayBeOut = "a deck may have run out, which ends the game"
	hiddenOwners = "both decks make Wraithlings, and no command says whose a new one is"
)

// giveUp stops following the game. The reason is to follow "because", and the first one stands.
func (g *game) giveUp(why string) {
	if !g.lost {
		g.lost = true
		g.whyLost = why
	}
}

func (g *game) giveUpIf(must bool, why string) {
	if must {
		g.giveUp(why)
	}
}

// remember notes what later steps may need to know of the present one.
func (g *game) remember() {
	for _, name := range g.screen.cards() {
		if ids := cardsNamed(name); len(ids) == 1 {
			g.noteShown(human, ids[0])
		}
	}
	for _, u := range g.Units {
		_, isProvoked := g.find(func(enemy unit) bool {
			return enemy.Owner != u.Owner && u.At.Neighbours().Has(enemy.At) && g.cards.set.Card(enemy.Card).Keywords.Has(tactics.Provoke)
		})
		if isProvoked && u.Owner == human && !slices.Contains(g.provoked, u.serial) {
			g.provoked = append(slices.Clip(g.provoked), u.serial)
		}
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
