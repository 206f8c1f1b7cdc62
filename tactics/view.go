package tactics

import (
	"cmp"
	"slices"
)

// A View describes a game for one viewer, for people and other programs.
type View struct {
	// Status is "playing" or "over".
	Status string `json:"status"`
	Winner Seat   `json:"winner"`
	// Ending is the name of an [Ending], once there is one.
	Ending  string        `json:"ending,omitempty"`
	Turn    Seat          `json:"turn"`
	Round   int           `json:"round"`
	Players [2]PlayerView `json:"players"`
	// Units are in order of arrival.
	Units   []Unit       `json:"units"`
	Placing *PlacingView `json:"placing,omitempty"`
	// Legal is empty unless the viewer is on turn.
	Legal []Action `json:"legal"`
}

// A PlayerView is one player in a [View]. Cards are given by id.
type PlayerView struct {
	Health int `json:"health"`
	Mana   int `json:"mana"`
	// Hand is nil for a viewer who may not see it.
	Hand      []string `json:"hand,omitzero"`
	HandCount int      `json:"handCount"`
	DeckCount int      `json:"deckCount"`
	DeckID    string   `json:"deckId,omitempty"`
	// DeckList is the cards that the player began with, in no telling order.
	DeckList []string `json:"deckList"`
	// Played are those of the deck list that have been played.
	Played []string `json:"played"`
	// Added are the cards in the hand that came from effects.
	Added []string `json:"added,omitempty"`
}

// A PlacingView is a card that waits for [Place] actions.
type PlacingView struct {
	Card string `json:"card"`
	Left int    `json:"left"`
}

// Glance is [Knowledge.View] without the units and the lists of cards, for a display that has drawn those already.
func (k Knowledge) Glance() View {
	s := k.state
	v := View{Status: "playing", Winner: s.winner, Ending: s.ending.String(), Turn: s.turn, Round: s.Round(), Legal: k.Legal([]Action{})}
	if s.Over() {
		v.Status = "over"
	}
	if spell, left := s.Placing(); spell != nil {
		v.Placing = &PlacingView{spell.ID, left}
	}
	for i, seat := range Seats {
		p := s.player(seat)
		v.Players[i] = PlayerView{
			Health: int(s.units[s.Avatar(seat)].health), Mana: int(p.mana),
			HandCount: int(p.handCount), DeckCount: int(p.deckCount), DeckID: p.list.ID,
		}
	}
	return v
}

// View returns what the seat sees.
func (k Knowledge) View() View {
	s := k.state
	v := k.Glance()
	for i, seat := range Seats {
		p := s.player(seat)
		v.Players[i].DeckList = s.cards.ids(p.list.sorted)
		v.Players[i].Played = s.cards.ids(p.played[:p.plays])
		if p.addedCount > 0 {
			v.Players[i].Added = s.cards.ids(p.added[:p.addedCount])
		}
		if seat == k.seat {
			v.Players[i].Hand = s.handIDs(seat)
		}
	}
	v.Units = make([]Unit, 0, s.occupied().Count())
	for at := range s.occupied().All() {
		v.Units = append(v.Units, s.UnitAt(at))
	}
	slices.SortFunc(v.Units, func(a, b Unit) int { return cmp.Compare(a.ID, b.ID) })
	return v
}

// OpenView returns the view of the player on turn, with both hands.
func (s *State) OpenView() View {
	v := s.KnownTo(s.turn).View()
	v.Players[s.turn.Opponent().Index()].Hand = s.handIDs(s.turn.Opponent())
	return v
}

func (s *State) handIDs(seat Seat) []string {
	p := s.player(seat)
	return s.cards.ids(p.hand[:p.handCount])
}
