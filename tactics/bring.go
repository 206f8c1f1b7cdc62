package tactics

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
)

// Bring returns a set that also has a deck of another set, and that deck's id in it. The deck
// plays as it did there, and nothing that was here changes: whatever would clash gets a new id.
func (s *CardSet) Bring(from *CardSet, deckID string) (*CardSet, string, error) {
	deck, err := from.Deck(deckID)
	if err != nil {
		return nil, "", err
	}
	needed := from.neededBy(deck)
	ids := s.idsFor(from, needed)
	var cards []Card
	for _, id := range needed {
		if s.Card(ids[id]) == nil {
			cards = append(cards, from.renamed(id, ids))
		}
	}
	brought := Deck{Name: deck.Name, About: deck.About, Avatar: ids[cmp.Or(deck.Avatar, avatarID)]}
	for _, id := range deck.Cards {
		brought.Cards = append(brought.Cards, ids[id])
	}
	brought.ID = freeID(deck.ID, func(id string) bool {
		return slices.ContainsFunc(s.decks, func(d Deck) bool { return d.ID == id })
	})
	file, err := json.Marshal(map[string]any{"cards": append([]Card{}, cards...), "decks": []Deck{brought}})
	if err != nil {
		return nil, "", err
	}
	set, problems := s.Extend("the deck "+deck.ID, file)
	return set, brought.ID, problems.Err()
}

// neededBy returns the ids of a deck's cards, its avatar, and every card that those name.
func (s *CardSet) neededBy(deck *Deck) (needed []string) {
	waiting := append([]string{cmp.Or(deck.Avatar, avatarID)}, deck.Cards...)
	for ; len(waiting) > 0; waiting = waiting[1:] {
		if id := waiting[0]; !slices.Contains(needed, id) {
			needed = append(needed, id)
			waiting = append(waiting, s.Card(id).Mentions()...)
		}
	}
	return needed
}

// idsFor returns the id in this set of each of another's cards. A card that is the same in both keeps its own.
func (s *CardSet) idsFor(from *CardSet, needed []string) map[string]string {
	var differing []string
	namedBy := map[string][]string{}
	for _, id := range needed {
		ours, _ := json.Marshal(s.Card(id)) // a card always marshals
		theirs, _ := json.Marshal(from.Card(id))
		if !bytes.Equal(ours, theirs) {
			differing = append(differing, id)
		}
		for _, named := range from.Card(id).Mentions() {
			namedBy[named] = append(namedBy[named], id)
		}
	}
	ids := map[string]string{}
	taken := map[string]bool{}
	// A card that names a differing one differs too.
	for ; len(differing) > 0; differing = differing[1:] {
		if id := differing[0]; ids[id] == "" {
			ids[id] = freeID(id, func(other string) bool { return taken[other] || s.Card(other) != nil })
			taken[ids[id]] = true
			differing = append(differing, namedBy[id]...)
		}
	}
	for _, id := range needed {
		ids[id] = cmp.Or(ids[id], id)
	}
	return ids
}

func freeID(wanted string, isTaken func(string) bool) string {
	id := wanted
	for number := 2; isTaken(id); number++ {
		id = IDOf(fmt.Sprintf("%.34s-%d", wanted, number))
	}
	return id
}

// renamed returns a copy of a card with other ids for itself and the cards that it names.
func (s *CardSet) renamed(id string, ids map[string]string) Card {
	card := *s.Card(id)
	// Linking copies the effects, which games are sharing. The scratch set is thrown away.
	scratch := CardSet{index: s.index}
	card.Effects = scratch.linkEffects(card.Effects, 0)
	card.Abilities = scratch.linkAbilities(card.Abilities, 0)
	visitEffects(card.Effects, card.Abilities, func(e *Effect) { e.Card = ids[e.Card] })
	card.ID = ids[id]
	if card.Art == "" && Builtin().Card(id) != nil {
		card.Art = id
	}
	return card
}
