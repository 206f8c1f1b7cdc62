package balance

import (
	"testing"

	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func TestPlainlyStrongAndWeakCardsAreToldApart(t *testing.T) {
	cards := boardtest.Cards(t, `{"cards":[
		{"name":"Titan","cost":1,"attack":12,"health":12},
		{"name":"Pebble","cost":6,"attack":0,"health":1}]}`)
	for card, want := range map[string][2]int{"titan": {6, 10}, "pebble": {-1, 0}} {
		t.Run(card, func(t *testing.T) {
			t.Parallel()
			v, err := JudgeCard(t.Context(), cards, Swap{Card: card, Deck: "sunguard", Replacing: "hailstone-golem"})
			expect.NoError(t, err)
			helps := v.WinsAtCost[cards.Card(card).Cost] > v.WinsBefore
			if *v.FairCost < want[0] || *v.FairCost > want[1] || helps != (card == "titan") {
				t.Errorf("the verdict is %+v", v)
			}
		})
	}
}

func TestOurOwnDecksAreAnEvenMatchForTheBriefs(t *testing.T) {
	cards := tactics.Builtin()
	for _, deck := range cards.Decks()[4:] {
		t.Run(deck.ID, func(t *testing.T) {
			t.Parallel()
			var games, wins int
			for _, other := range cards.Decks()[:4] {
				first, _ := FirstPlayersOdds(t.Context(), tactics.Setup{Cards: cards, Decks: [2]*tactics.Deck{deck, other}})
				second, _ := FirstPlayersOdds(t.Context(), tactics.Setup{Cards: cards, Decks: [2]*tactics.Deck{other, deck}})
				games += first.Games + second.Games
				wins += first.Wins + second.Games - second.Wins
			}
			t.Logf("it wins %d of %d games", wins, games)
			expect.Equal(t, "winning from 40 to 60%", 40*games <= 100*wins && 100*wins <= 60*games, true)
		})
	}
}

func TestCardsTooCostlyToPlayGetNoFairCost(t *testing.T) {
	t.Parallel()
	v, err := JudgeCard(t.Context(), boardtest.Cards(t, boardtest.CostlyCards), Swap{Card: "weed", Deck: "weeds", Replacing: "weed"})
	if err != nil || v.FairCost != nil {
		t.Errorf("the verdict is %+v, %v", v, err)
	}
}
