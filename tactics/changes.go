package tactics

import (
	"bytes"
	"encoding/json"

	"gamehall/source"
)

// Changes returns a card file with the cards and decks that are not as the built-in set has
// them. It returns nil if there are none.
func (s *CardSet) Changes() []byte {
	if s == Builtin() {
		return nil
	}
	cards := []*Card{}
	for _, card := range s.Cards() {
		if !writtenAlike(card, Builtin().Card(card.ID)) {
			cards = append(cards, card)
		}
	}
	decks := []*Deck{}
	for _, deck := range s.Decks() {
		builtIn, _ := Builtin().Deck(deck.ID) // a new deck differs from nil
		if !writtenAlike(deck, builtIn) {
			decks = append(decks, deck)
		}
	}
	if len(cards)+len(decks) == 0 {
		return nil
	}
	file, _ := json.Marshal(map[string]any{"cards": cards, "decks": decks}) // they always marshal
	return file
}

// WithChanges returns the set that [CardSet.Changes] described.
func WithChanges(changes []byte) (*CardSet, error) {
	if changes == nil {
		return Builtin(), nil
	}
	set, problems := Builtin().read(source.Stored("cards", changes))
	return set, problems.Err()
}

func writtenAlike(a, b any) bool {
	first, _ := json.Marshal(a) // cards and decks always marshal
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}
