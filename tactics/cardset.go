package tactics

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gamehall/source"
)

type (
	cardIndex     uint16
	artifactIndex uint16
)

// An artifact is what an [Equip] effect gives its bearer.
type artifact struct {
	abilities []Ability
	triggers  triggerSet
	giver     cardIndex
	attack    int8
}

// A CardSet is cards and decks that refer only to each other. It never changes.
type CardSet struct {
	cards     []Card
	index     map[string]cardIndex
	decks     []Deck
	artifacts []artifact
	// What the last file added or replaced, by id.
	addedCards, addedDecks []string
}

// avatarID is the id of the usual [AvatarCard].
const avatarID = "avatar"

//go:embed cards.json
var builtinFile string

// BuiltinFile returns the card file of the built-in set.
func BuiltinFile() []byte { return []byte(builtinFile) }

// Builtin returns the built-in set. Its first two decks are the default pair.
func Builtin() *CardSet { return builtin() }

var builtin = sync.OnceValue(func() *CardSet {
	set, problems := new(CardSet).Extend("cards.json", BuiltinFile())
	if len(problems) > 0 {
		panic(problems) // only a broken build gets here
	}
	return set
})

// Extend returns a new set with the cards and decks of a card file added, each
// replacing any that has its id. The set is nil if any problem is an error.
func (s *CardSet) Extend(name string, data []byte) (*CardSet, source.Problems) {
	return s.read(source.Decode(name, data))
}

// MarshalJSON returns the whole set as a card file.
func (s *CardSet) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]any{"cards": s.cards, "decks": s.decks})
}

// UnmarshalCardSet reads what [CardSet.MarshalJSON] wrote. It takes nothing
// from the built-in set, which may have changed since.
func UnmarshalCardSet(data []byte) (*CardSet, error) {
	set, problems := new(CardSet).read(source.Stored("cards", data))
	return set, problems.Err()
}

// Cards returns every card.
func (s *CardSet) Cards() []*Card { return pointers(s.cards) }

// Decks returns every deck.
func (s *CardSet) Decks() []*Deck { return pointers(s.decks) }

// Added returns the cards and decks of the file that made this set out of another.
func (s *CardSet) Added() (cards []*Card, decks []*Deck) {
	cards = slices.DeleteFunc(s.Cards(), func(c *Card) bool { return !slices.Contains(s.addedCards, c.ID) })
	decks = slices.DeleteFunc(s.Decks(), func(d *Deck) bool { return !slices.Contains(s.addedDecks, d.ID) })
	return cards, decks
}

func pointers[T any](items []T) []*T {
	out := make([]*T, len(items))
	for i := range items {
		out[i] = &items[i]
	}
	return out
}

// Card returns the card with an id, or nil.
func (s *CardSet) Card(id string) *Card {
	if i, ok := s.index[id]; ok {
		return &s.cards[i]
	}
	return nil
}

// Deck returns the deck with an id.
func (s *CardSet) Deck(id string) (*Deck, error) {
	var known []string
	for i := range s.decks {
		if s.decks[i].ID == id {
			return &s.decks[i], nil
		}
		known = append(known, s.decks[i].ID)
	}
	return nil, fmt.Errorf("there is no deck %.40q; the choices are %.400s", id, strings.Join(known, ", "))
}

func (s *CardSet) ids(cards []cardIndex) []string {
	ids := make([]string, len(cards))
	for i, c := range cards {
		ids[i] = s.cards[c].ID
	}
	return ids
}

// link resolves ids to indexes and writes the rules text. It copies what it
// changes, because the cards may have come from another set.
func (s *CardSet) link() {
	for i := range s.cards {
		c := &s.cards[i]
		c.Abilities = s.linkAbilities(c.Abilities, cardIndex(i))
		c.Effects = s.linkEffects(c.Effects, cardIndex(i))
		c.number = i + 1
		c.triggers = triggersOf(c.Abilities)
		c.targeted = nil
		c.choice = choice{}
		if c.Kind == SpellCard {
			c.choice = newChoice(c.Target, c.Effects, Self, Other)
		}
		if at := slices.IndexFunc(c.Abilities, hasTarget); at >= 0 {
			c.targeted = &c.Abilities[at]
			c.choice = newChoice(c.targeted.Target, c.targeted.Effects, Chosen)
		}
		c.text = s.rulesText(c)
	}
	for i := range s.decks {
		s.linkDeck(&s.decks[i])
	}
}

func (s *CardSet) linkAbilities(abilities []Ability, of cardIndex) []Ability {
	abilities = slices.Clone(abilities)
	for i := range abilities {
		abilities[i].Effects = s.linkEffects(abilities[i].Effects, of)
	}
	return abilities
}

func (s *CardSet) linkEffects(effects []Effect, of cardIndex) []Effect {
	effects = slices.Clone(effects)
	for i := range effects {
		e := &effects[i]
		e.card = s.index[e.Card]
		if e.Kind == Equip {
			e.Abilities = s.linkAbilities(e.Abilities, of)
			e.artifact = artifactIndex(len(s.artifacts))
			s.artifacts = append(s.artifacts, artifact{e.Abilities, triggersOf(e.Abilities), of, int8(e.Attack)})
		}
	}
	return effects
}

func (s *CardSet) linkDeck(d *Deck) {
	d.avatar = s.index[cmp.Or(d.Avatar, avatarID)]
	d.order = make([]cardIndex, len(d.Cards))
	for i, id := range d.Cards {
		d.order[i] = s.index[id]
	}
	d.sorted = slices.Sorted(slices.Values(d.order))
}

func hasTarget(a Ability) bool { return a.Target != nil }
