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

// View returns what the seat sees.
func (k Knowledge) View() View {
	var v View
	k.ViewInto(&v)
	return v
}

// ViewInto writes what the seat sees over a view, and reuses that view's lists.
func (k Knowledge) ViewInto(v *View) {
	s := k.state
	old := *v
	*v = View{
		Status: "playing", Winner: s.winner, Ending: s.ending.String(), Turn: s.turn, Round: s.Round(),
		Units: emptied(old.Units, s.occupied().Count()), Legal: k.Legal(emptied(old.Legal, 0)),
	}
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
			DeckList: s.cards.ids(old.Players[i].DeckList, p.list.sorted), Played: s.cards.ids(old.Players[i].Played, p.played[:p.plays]),
		}
		if p.addedCount > 0 {
			v.Players[i].Added = s.cards.ids(nil, p.added[:p.addedCount])
		}
		if seat == k.seat {
			v.Players[i].Hand = s.handIDs(seat)
		}
	}
	var room [TileCount]Tile
	tiles := room[:0]
	for at := range s.occupied().All() {
		tiles = append(tiles, at)
	}
	slices.SortFunc(tiles, func(a, b Tile) int { return cmp.Compare(s.units[a].id, s.units[b].id) })
	for _, at := range tiles {
		v.Units = append(v.Units, s.UnitAt(at))
	}
}

// emptied returns an empty list with some room, which is never nil, so that it marshals as [].
func emptied[T any](old []T, room int) []T {
	if old == nil || cap(old) < room {
		return make([]T, 0, room)
	}
	return old[:0]
}

// OpenView returns the view of the player on turn, with both hands.
func (s *State) OpenView() View {
	v := s.KnownTo(s.turn).View()
	v.Players[s.turn.Opponent().Index()].Hand = s.handIDs(s.turn.Opponent())
	return v
}

func (s *State) handIDs(seat Seat) []string {
	p := s.player(seat)
	return s.cards.ids(nil, p.hand[:p.handCount])
}
