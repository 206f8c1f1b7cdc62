package tactics

import (
	"encoding/json"
	"slices"
)

type writtenPosition struct {
	Turn    Seat             `json:"turn"`
	Round   int              `json:"round"`
	Players [2]writtenPlayer `json:"players"`
	Units   []writtenUnit    `json:"units"`
	Placing *writtenPlacing  `json:"placing,omitempty"`
}

type writtenPlacing struct {
	PlacingView
	At *Tile `json:"at,omitempty"`
}

type writtenPlayer struct {
	Mana   int      `json:"mana"`
	Hand   []string `json:"hand"`
	Deck   []string `json:"deck"`
	Played []string `json:"played,omitempty"`
	Lost   []string `json:"lost,omitempty"`
	Added  []string `json:"added,omitempty"`
}

type writtenUnit struct {
	At             Tile     `json:"at"`
	Owner          Seat     `json:"owner"`
	Card           string   `json:"card"`
	Attack         int      `json:"attack"`
	Health         int      `json:"health"`
	MaxHealth      int      `json:"maxHealth"`
	Keywords       Keywords `json:"keywords,omitzero"`
	Artifact       string   `json:"artifact,omitempty"`
	ArtifactNumber int      `json:"artifactNumber,omitzero"`
	Charges        int      `json:"charges,omitzero"`
	Stunned        bool     `json:"stunned,omitzero"`
	StunnedNext    bool     `json:"stunnedNext,omitzero"`
	Summoned       bool     `json:"summoned,omitzero"`
	Moved          bool     `json:"moved,omitzero"`
	Attacks        int      `json:"attacks,omitzero"`
	TurnAttack     int8     `json:"turnAttack,omitzero"`
	TurnKeywords   Keywords `json:"turnKeywords,omitzero"`
	Dispelled      bool     `json:"dispelled,omitzero"`

	FromSpell         bool `json:"fromSpell,omitzero"`
	ArtifactFromSpell bool `json:"artifactFromSpell,omitzero"`
	WeaponLoss        int8 `json:"weaponLoss,omitzero"`
}

// Position returns a game that is still going as a position file. It has every secret but the dice.
func (s *State) Position() []byte {
	view := s.OpenView()
	file := writtenPosition{Turn: s.turn, Round: s.Round()}
	if card, _ := s.Placing(); card != nil {
		file.Placing = &writtenPlacing{PlacingView: *view.Placing}
		if card.targeted != nil {
			file.Placing.At = &s.chooser
		}
	}
	for i, p := range view.Players {
		held := &s.players[i]
		deck := s.cards.ids(held.deck[:held.deckCount])
		slices.Reverse(deck)
		lost := without(p.DeckList, slices.Concat(without(slices.Clone(p.Hand), p.Added), deck, p.Played))
		file.Players[i] = writtenPlayer{Mana: p.Mana, Hand: p.Hand, Deck: deck, Played: p.Played, Lost: lost, Added: p.Added}
	}
	for _, u := range view.Units {
		file.Units = append(file.Units, s.written(u))
	}
	data, _ := json.Marshal(file) // names and numbers always marshal
	return data
}

// without takes one copy of each of some cards out of a list.
func without(list, cards []string) []string {
	for _, card := range cards {
		if i := slices.Index(list, card); i >= 0 {
			list = slices.Delete(list, i, i+1)
		}
	}
	return list
}

func (s *State) written(u Unit) writtenUnit {
	stored := &s.units[u.At]
	has := func(m marks) bool { return stored.marks&m != 0 }
	w := writtenUnit{
		At: u.At, Owner: u.Owner, Card: u.Card, Attack: int(max(stored.lastingAttack, 0)), Health: u.Health, MaxHealth: u.MaxHealth,
		Keywords: u.Keywords &^ stored.turnKeywords, Artifact: u.Artifact, Charges: u.Charges,
		Stunned: has(stunned), Summoned: has(justArrived), Moved: has(moved),
		TurnAttack: stored.turnAttack, TurnKeywords: stored.turnKeywords, Dispelled: u.Dispelled,
		FromSpell: stored.fromSpell, ArtifactFromSpell: stored.artifactFromSpell, WeaponLoss: max(-stored.lastingAttack, 0),
	}
	if !u.Dispelled {
		w.Keywords &^= s.CardAt(u.At).Keywords
	}
	if u.Owner == s.turn {
		w.Stunned = has(frozen)
		w.StunnedNext = has(stunned)
	}
	if has(attackedTwice) {
		w.Attacks = 2
	} else if has(attacked) {
		w.Attacks = 1
	}
	if u.Charges > 0 {
		if given := s.cards.artifactsOf(s.cards.index[u.Artifact]); len(given) > 1 {
			w.ArtifactNumber = slices.Index(given, stored.artifact) + 1
		}
	}
	return w
}
