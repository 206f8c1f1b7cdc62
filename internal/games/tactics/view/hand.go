package view

import (
	"slices"

	"gamehall/backend/protocol"
	"gamehall/tactics"
)

// handIDs give each copy of a card an id of its own, as the brief asks. Copies are
// numbered as the client meets them, so an id tells nothing of the deck.
type handIDs struct {
	cards []*tactics.Card
	ids   []int
	// met counts each card's copies that have had an id.
	met map[*tactics.Card]int
	// stride is a thousand, or more if the set has more cards.
	stride int
	// chosen is the slot that was selected when the action was taken, or 0.
	chosen int
}

// newID returns the card's number in its set for the first copy, and adds the stride for each after it.
func (h *handIDs) newID(c *tactics.Card) int {
	if h.met == nil {
		h.met = map[*tactics.Card]int{}
	}
	id := c.Number() + h.met[c]*h.stride
	h.met[c]++
	return id
}

// remove takes a card that is being played out of the hand, and returns its id.
func (h *handIDs) remove(c *tactics.Card) int {
	i := slices.Index(h.cards, c)
	if h.chosen > 0 && h.cards[h.chosen-1] == c {
		i = h.chosen - 1
	}
	id := h.ids[i]
	h.cards = slices.Delete(h.cards, i, i+1)
	h.ids = slices.Delete(h.ids, i, i+1)
	return id
}

// set makes the hand some cards. Each copy that it had already keeps its id.
func (h *handIDs) set(cards []*tactics.Card) {
	h.chosen = 0
	ids := make([]int, len(cards))
	for i, c := range cards {
		if slices.Contains(h.cards, c) {
			ids[i] = h.remove(c)
		} else {
			ids[i] = h.newID(c)
		}
	}
	h.cards = slices.Clone(cards)
	h.ids = ids
}

func (t *Table) drawCard(slot int) {
	command := protocol.DrawCard{Head: head("drawCard", 0), Position: slot, Card: t.Card(t.hand.cards[slot-1])}
	command.Card.ID = t.hand.ids[slot-1]
	if slot == t.slot {
		command.Mode = 1
	}
	t.send(command)
}

// drawHand deletes only from the end, as deleting a slot breaks the next one in
// the course's 2021 client.
func (t *Table) drawHand(hand []*tactics.Card) {
	t.hand.set(hand)
	first := 1
	if len(hand) > t.handSize {
		first = t.handSize + 1 // a draw shifts nothing
	}
	for slot := first; slot <= len(hand); slot++ {
		t.drawCard(slot)
	}
	for slot := t.handSize; slot > len(hand); slot-- {
		t.send(protocol.DeleteCard{Head: head("deleteCard", 0), Position: slot})
	}
	t.handSize = len(hand)
}
