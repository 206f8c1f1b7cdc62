package referee

import (
	"encoding/json"
	"fmt"
	"slices"

	"gamehall/tactics"
)

// The referee is always player 1.
const (
	human    = tactics.Player1
	computer = tactics.Player2
)

// A position is the game as the referee understands it, in the form of a position file. That is how
// it asks package tactics what is allowed and what follows, so that it has no rule of its own.
type position struct {
	Turn    tactics.Seat         `json:"turn"`
	Round   int                  `json:"round"`
	Players [2]player            `json:"players"`
	Units   []unit               `json:"units"`
	Placing *tactics.PlacingView `json:"placing,omitempty"`
}

type player struct {
	Mana int      `json:"mana"`
	Hand []string `json:"hand,omitempty"`
	Deck []string `json:"deck,omitempty"`
}

type unit struct {
	At          tactics.Tile `json:"at"`
	Owner       tactics.Seat `json:"owner"`
	Card        string       `json:"card"`
	Attack      int          `json:"attack"`
	Health      int          `json:"health"`
	MaxHealth   int          `json:"maxHealth"`
	Artifact    string       `json:"artifact,omitempty"`
	Charges     int          `json:"charges,omitzero"`
	Stunned     bool         `json:"stunned,omitzero"`
	StunnedNext bool         `json:"stunnedNext,omitzero"`
	Summoned    bool         `json:"summoned,omitzero"`
	Moved       bool         `json:"moved,omitzero"`
	Attacks     int          `json:"attacks,omitzero"`
	Dispelled   bool         `json:"dispelled,omitzero"`

	// serial is its piece's. It is negative for a unit that the rules have only just made.
	serial int
	// offBy is what the rules gave it, less what its labels show, if those have disagreed.
	offBy struct{ attack, health int }
}

func (u unit) doubted() bool { return u.offBy.attack != 0 || u.offBy.health != 0 }

// with returns a copy of the position in which each unit has been changed.
func (p position) with(change func(*unit)) position {
	p.Units = slices.Clone(p.Units)
	for i := range p.Units {
		change(&p.Units[i])
	}
	return p
}

func (p position) find(matches func(unit) bool) (unit, bool) {
	if i := slices.IndexFunc(p.Units, matches); i >= 0 {
		return p.Units[i], true
	}
	return unit{}, false
}

func (p position) unit(serial int) (unit, bool) {
	return p.find(func(u unit) bool { return u.serial == serial })
}

func (p position) unitAt(at tactics.Tile) (unit, bool) {
	return p.find(func(u unit) bool { return u.At == at })
}

// hiddenDeck stands in for a deck, of which the referee knows only that it has cards.
var hiddenDeck = slices.Repeat([]string{tokenCard}, 4)

// state returns the position with one card in the hand of the player on turn, or none for "".
// It is nil if no game can be like that, as with two units on a tile. Copy it before playing on it.
func (p position) state(cards *catalogue, card string) *tactics.State {
	for i := range p.Players {
		p.Players[i] = player{Mana: min(max(p.Players[i].Mana, 0), tactics.MaxMana), Deck: hiddenDeck}
	}
	if card != "" {
		p.Players[p.Turn.Index()].Hand = []string{card}
	}
	file, _ := json.Marshal(p) // names and numbers always marshal
	return cards.parse(file)
}

// following returns the position of a state that was made from p, and has since been played on.
func (p position) following(state *tactics.State) position {
	var next position
	_ = json.Unmarshal(state.Position(), &next) // the rules write what they read
	return next.with(func(u *unit) { u.serial = p.serialOf(state.UnitAt(u.At)) })
}

// serialOf relies on the rules numbering a position's units in order, from 1.
func (p position) serialOf(u tactics.Unit) int {
	if int(u.ID) <= len(p.Units) {
		return p.Units[u.ID-1].serial
	}
	return -int(u.ID)
}

// describe names a unit in the middle of a sentence.
func describe(u unit) string {
	whose := "the player's"
	if u.Owner == computer {
		whose = "the computer's"
	}
	return fmt.Sprintf("%s %s on %v", whose, cardName(u.Card), u.At)
}

func cardName(id string) string {
	if card := tactics.Builtin().Card(id); card != nil {
		return card.Name
	}
	return "unit"
}
