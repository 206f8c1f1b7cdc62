package tactics

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"gamehall/source"
)

// Limits on cards.
const (
	MaxCards     = 1000 // in a file
	MaxDeck      = 60
	MaxAbilities = 8 // on a card, its artifacts' included
	MaxEffects   = 8 // in a spell or an ability
	MaxStat      = 20
	MaxMana      = 9
)

// A Card is one entry of a [CardSet], in the shape of a card file. Games share
// it, so treat it as read-only.
type Card struct {
	ID   string   `json:"id"`
	Name string   `json:"name"`
	Kind CardKind `json:"kind"`
	Cost int      `json:"cost"`
	// Art is the id of a built-in card whose drawing this one borrows.
	Art string `json:"art,omitempty"`

	// For units.
	Attack    int       `json:"attack"`
	Health    int       `json:"health,omitzero"`
	Keywords  Keywords  `json:"keywords,omitzero"`
	Abilities []Ability `json:"abilities,omitempty"`

	// For spells: the player chooses one of the Target's tiles and the Effects
	// happen, Times times over.
	Target  *Target  `json:"target,omitempty"`
	Times   int      `json:"times,omitzero"`
	Effects []Effect `json:"effects,omitempty"`

	image    string
	imageAt  source.Place
	number   int
	text     string
	triggers triggerSet
	// targeted is its Opening Gambit that takes a target, if it has one.
	targeted *Ability
	// choice is that Opening Gambit's, or the spell's.
	choice choice
}

// Image returns the path that the card file gives for the card's picture, if
// any, and where it says so. A picture is no part of the rules, and is not stored.
func (c *Card) Image() (path string, at source.Place) { return c.image, c.imageAt }

// Number returns the card's place in its set, from 1.
func (c *Card) Number() int { return c.number }

// Text returns the rules text, which is written from the card's data.
func (c *Card) Text() string { return c.text }

// Summons returns the ids of the cards that this one's effects put on the board.
func (c *Card) Summons() []string { return c.named(Summon, Transform) }

// Mentions returns the ids of all the cards that this one's text names.
func (c *Card) Mentions() []string { return c.named(Summon, Transform, AddCard) }

func (c *Card) named(by ...EffectKind) []string {
	var ids []string
	visitEffects(c.Effects, c.Abilities, func(e *Effect) {
		if slices.Contains(by, e.Kind) && !slices.Contains(ids, e.Card) {
			ids = append(ids, e.Card)
		}
	})
	return ids
}

// visitEffects calls a function for some effects, those of some abilities, and those of their artifacts.
func visitEffects(effects []Effect, abilities []Ability, visit func(*Effect)) {
	for i := range effects {
		visit(&effects[i])
		visitEffects(nil, effects[i].Abilities, visit)
	}
	for _, a := range abilities {
		visitEffects(a.Effects, nil, visit)
	}
}

func (c *Card) summonable() bool { return c.Kind == CreatureCard || c.Kind == TokenCard }

// A CardKind says how a card gets into play.
type CardKind uint8

// The kinds of card.
const (
	CreatureCard CardKind = iota
	SpellCard
	// A TokenCard is a creature that is meant to be summoned by other cards.
	TokenCard
	// An AvatarCard starts on the board. It is the one with the id "avatar", unless a deck names another.
	AvatarCard
)

var cardKindNames = []string{"creature", "spell", "token", "avatar"}

func (k CardKind) String() string { return cardKindNames[k] }

// MarshalText implements [encoding.TextMarshaler].
func (k CardKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// IDOf returns the id for a name: "Staff of Y'Kir" gives "staff-of-ykir".
func IDOf(name string) string {
	name = withoutApostrophes.Replace(strings.ToLower(norm.NFKC.String(name)))
	name = norm.NFKC.String(name) // macOS may write an accent apart from its letter
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
	}), "-")
}

var withoutApostrophes = strings.NewReplacer("'", "", "’", "")

// A Deck is a list of cards to play with.
type Deck struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// About is a line for the lobby.
	About string `json:"about,omitempty"`
	// Cards are ids, top first when not shuffled.
	Cards []string `json:"cards"`
	// Avatar is the id of its own avatar, if it has one.
	Avatar string `json:"avatar,omitempty"`

	avatar cardIndex
	order  []cardIndex
	sorted []cardIndex // says nothing of the order, so it may be public
}
