package referee

import (
	"fmt"
	"slices"
	"strings"

	"gamehall/tactics"
)

// The board can be taken up as shown after a fault, but the hand cannot: the back end plays the card that it
// holds at a position, whatever is drawn there. So once the two may differ, the hand is in doubt for that game.

// judgeHand judges the hand after an action. The card is nil if none was played.
func (s *step) judgeHand(card *tactics.Card, o *outcome) {
	if s.handInDoubt {
		return
	}
	kept := s.keptAfter(card)
	draws := o.draws()
	shown := s.seen.cards()
	want := min(len(kept)+len(draws), tactics.HandSize)
	about := topic{rule: handRule}
	switch {
	case want > len(kept) && holdsAll(shown, kept) && (len(shown) <= want || card == nil):
		about = draws[0]
	case card == nil:
		return
	}
	if len(shown) == want && holdsAll(shown, kept) {
		s.pass(about)
		s.doubtHandIf(card != nil && s.mayShowPlayedCard(card))
		return
	}
	s.doubtHandIf(about.rule == handRule)
	showsLateCards := s.owesCards && holdsAll(shown, kept) && len(shown) > want
	s.owesCards = s.owesCards || len(shown) < want
	// A draw depends on what happened on the board.
	if showsLateCards || about.rule != handRule && s.puzzled {
		return
	}
	s.addIfSettled(s.failure(about, "After the player chose to %s, %s.", o.before.tell(o.attempt), tellHand(kept, want, shown)))
}

// keptAfter returns the cards that should stay in the hand when one is played, or all of them for nil.
func (s *step) keptAfter(card *tactics.Card) []string {
	kept := s.unpaid
	if card != nil {
		kept.hand[s.playedFrom-1] = ""
	}
	return kept.cards()
}

// mayShowPlayedCard reports whether the position of a played card still shows that card, though the next did not
// shift there. The hand can have the right names even so, if a copy of the card was wiped in its place.
func (s *step) mayShowPlayedCard(card *tactics.Card) bool {
	slot := s.playedFrom - 1
	played := s.unpaid.hand[slot]
	nextIsACopy := slot+1 < tactics.HandSize && s.unpaid.hand[slot+1] == played
	kept := s.keptAfter(card)
	shown := s.seen.cards()
	hasShifted := nextIsACopy && slices.Equal(kept, shown[:len(kept)])
	hasDrawn := len(shown) > len(kept)
	return s.seen.hand[slot] == played && !hasShifted && !hasDrawn
}

// doubtHandIf waits for the back end to go quiet, as a hand that is half drawn says nothing.
func (s *step) doubtHandIf(isWrong bool) {
	s.puzzled = s.puzzled || isWrong
	s.handInDoubt = s.handInDoubt || isWrong && s.settled
}

// followDoubtfulCard judges nothing. It reports whether a click summoned just the creature that the hand shows.
func (s *step) followDoubtfulCard(card *tactics.Card, tile tactics.Tile) bool {
	s.acts = true
	o := s.bestOutcome(s.position, play(card.ID, tile), s.scene)
	if card.Kind != tactics.CreatureCard || o == nil || len(o.differences(s.scene)) > 0 {
		return false
	}
	if slices.ContainsFunc(s.arrivals(), func(p piece) bool { return p.at == tile && p.card != card.ID }) {
		return false
	}
	s.drawn += len(o.draws())
	s.takeUp(o.after, s.scene)
	s.finishAction()
	return true
}

// judgeDraw judges the hand at the start of the player's turn.
func (s *step) judgeDraw(turn computersTurn) {
	if s.handInDoubt {
		return
	}
	kept := s.before.cards()
	shown := s.seen.cards()
	usual := min(len(kept)+1, tactics.HandSize)
	want := min(usual+len(turn.draws), tactics.HandSize)
	keepsAll := holdsAll(shown, kept)
	right := keepsAll && len(shown) == want
	switch {
	case s.seen.overfilled:
		s.expect(false, handLimit, "A hand should hold %d cards, but one was drawn past its last position.", tactics.HandSize)
	case len(kept) == tactics.HandSize:
		s.expect(right, handLimit, "The hand was full at the end of the turn, so %s.", tellHand(kept, want, shown))
	case s.owesCards && keepsAll && len(shown) > want: // they have come at last
	case !right && (turn.unexplained || s.blind || len(slices.Compact(slices.Clone(turn.draws))) > 1) && keepsAll && len(shown) >= usual:
		s.drawn += max(len(shown)-want, 0)
	case want > usual && right:
		s.expect(true, drawRule, "")
		s.pass(turn.draws[0])
	case want > usual && keepsAll && len(shown) > 0 && len(shown) >= usual:
		c := s.failure(turn.draws[0], "%s should have drawn the player a card in the computer's turn, so %s.", cardName(turn.draws[0].card), tellHand(kept, want, shown))
		c.unless = []string{drawRule}
		s.add(c)
	default:
		s.expect(right, drawRule, "After End Turn in round %d, %s.", s.Round-1, tellHand(kept, want, shown))
	}
	s.owesCards = s.owesCards || s.seen.overfilled || len(shown) < want
	s.doubtHandIf(!keepsAll)
}

// holdsAll reports whether a hand has every one of some cards, counting copies.
func holdsAll(hand, cards []string) bool {
	hand = slices.Clone(hand)
	for _, card := range cards {
		i := slices.Index(hand, card)
		if i < 0 {
			return false
		}
		hand = slices.Delete(hand, i, i+1)
	}
	return true
}

func tellHand(kept []string, size int, shown []string) string {
	want := slices.Clone(kept)
	if size > len(kept) {
		want = append(want, fmt.Sprintf("%d more", size-len(kept)))
	}
	return fmt.Sprintf("the hand should be [%s], but is [%s]", strings.Join(want, ", "), strings.Join(shown, ", "))
}
