package tactics

import (
	"slices"
	"testing"

	"gamehall/chance"
)

// plainLegal tries every action that there is. It does not use the sets of idle units.
func plainLegal(s *State) (legal []Action) {
	var kinds []Action
	for _, verb := range []Verb{Move, Attack} {
		for from := range Tile(TileCount) {
			kinds = append(kinds, Action{Verb: verb, From: from})
		}
	}
	for slot := range uint8(HandSize) {
		kinds = append(kinds, Action{Verb: Play, Slot: slot + 1})
	}
	for _, a := range append(kinds, Action{Verb: Place}) {
		for a.To = range Tile(TileCount) {
			if s.allows(s.turn, a) {
				legal = append(legal, a)
			}
		}
	}
	return append(legal, Action{Verb: End})
}

func TestTheTunedListOfActionsIsThePlainOne(t *testing.T) {
	t.Parallel()
	cards, dice := Builtin(), chance.Number(1).Dice()
	for game := range 40 {
		first, second := &cards.decks[game%len(cards.decks)], &cards.decks[dice.Roll(len(cards.decks))]
		for s := Start(Setup{Cards: cards, Decks: [2]*Deck{first, second}}, dice.Seed()); !s.Over(); {
			got, want := s.Legal(nil), plainLegal(&s)
			if !slices.Equal(got, want) {
				t.Fatalf("game %d: got\n%v\nwant\n%v", game, got, want)
			}
			sameDice := dice
			chosen := got[dice.Roll(len(got))]
			if random := s.KnownTo(s.turn).RandomAction(&sameDice); random != chosen {
				t.Fatalf("game %d: the random action is %v, and the list's is %v", game, random, chosen)
			}
			if err := s.Apply(s.turn, chosen); err != nil {
				t.Fatal(err)
			}
		}
	}
}
