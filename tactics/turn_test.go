package tactics_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func opening(t testing.TB, deck1, deck2 string, seed uint64, unshuffled bool) *tactics.State {
	t.Helper()
	setup, err := tactics.NewSetup(tactics.Builtin(), deck1, deck2)
	if err != nil {
		t.Fatal(err)
	}
	setup.Unshuffled = unshuffled
	s := tactics.Start(setup, chance.Number(seed))
	return &s
}

func unshuffled(t *testing.T) *game {
	return &game{opening(t, "", "", 1, true), t, tactics.Player1, tactics.Player2}
}

func TestTheOpening(t *testing.T) {
	g := unshuffled(t)
	g.shows("b3 my avatar 2/20", "h3 their avatar 2/20")
	g.holds(g.me, "comodo-charger pureblade-enforcer fire-spitter")
	g.holds(g.them, "rock-pulveriser bloodshard-golem staff-of-ykir")
	expect.Equal(t, "turn, mana and decks", fmt.Sprint(g.Turn(), g.Mana(g.me), g.Mana(g.them), g.DeckCount(g.me), g.DeckCount(g.them)), "1 2 0 17 17")
}

func TestEachDeckIsItsTenCardsTwice(t *testing.T) {
	for id, ten := range map[string]string{
		"sunguard":  "Comodo Charger, Pureblade Enforcer, Fire Spitter, Silverguard Knight, Truestrike, Azure Herald, Ironcliff Guardian, Azurite Lion, Sundrop Elixir, Hailstone Golem",
		"sandstorm": "Rock Pulveriser, Bloodshard Golem, Staff of Y'Kir, Blaze Hound, Windshrike, Pyromancer, Serpenti, Entropic Decay, Planar Scout, Hailstone Golem",
		"nightfall": "Bad Omen, Horn of the Forsaken, Gloom Chaser, Shadow Watcher, Wraithling Swarm, Nightsorrow Assassin, Rock Pulveriser, Dark Terminus, Bloodmoon Priestess, Shadowdancer",
		"dawnwatch": "Skyrock Golem, Swamp Entangler, Silverguard Knight, Saberspine Tiger, Beamshock, Young Flamewing, Silverguard Squire, Ironcliff Guardian, Sundrop Elixir 2024, Truestrike",
	} {
		deck, err := tactics.Builtin().Deck(id)
		if err != nil {
			t.Fatal(err)
		}
		expect.Equal(t, id, strings.Join(deck.Cards, "-"), tactics.IDOf(ten+" "+ten))
	}
}

func TestTheSeedShufflesTheDecks(t *testing.T) {
	hands := map[string]bool{}
	for seed := range uint64(20) {
		s := opening(t, "", "", seed, false)
		expect.Equal(t, "the same seed's game being the same", *s == *opening(t, "", "", seed, false), true)
		hands[fmt.Sprint(s.OpenView().Players[0].Hand)] = true
	}
	if len(hands) < 18 {
		t.Errorf("20 seeds dealt only %d hands", len(hands))
	}
}

func TestManaGrowsEachRoundAndIsLostAtTheEnd(t *testing.T) {
	g := unshuffled(t)
	for round, want := range []int{2, 3, 4, 5, 6, 7, 8, 9, 9, 9} {
		for _, seat := range tactics.Seats {
			expect.Equal(t, "round, turn and both manas", [4]int{g.Round(), int(g.Turn()), g.Mana(seat), g.Mana(seat.Opponent())}, [4]int{round + 1, int(seat), want, 0})
			g.do("end")
		}
	}
}

func TestPlayingSpendsManaAndShiftsTheHand(t *testing.T) {
	g := unshuffled(t)
	g.refuses("play 3 c3", tactics.NoMana)
	g.refuses("play 4 c3", tactics.NoCard)
	g.do("play 1 c3")
	expect.Equal(t, "the mana", g.Mana(g.me), 1)
	g.holds(g.me, "pureblade-enforcer fire-spitter")
	g.do("end")
	g.holds(g.me, "pureblade-enforcer fire-spitter silverguard-knight")
	expect.Equal(t, "the other hand's size", g.HandCount(g.them), 3)
}

func TestACardDrawnIntoAFullHandIsDestroyed(t *testing.T) {
	full := strings.TrimSpace(strings.Repeat("truestrike ", 6))
	fromBothSeats(t, scene{Hand: full}, func(g *game) {
		g.do("end")
		g.holds(g.me, full)
		expect.Equal(g.t, "the deck", g.DeckCount(g.me), 2)
	})
}

func TestDrawingFromAnEmptyDeckLoses(t *testing.T) {
	fromBothSeats(t, scene{Deck: "truestrike"}, func(g *game) {
		g.do("end; end")
		expect.Equal(g.t, "being over with the deck just empty", g.Over(), false)
		g.do("end")
		expect.Equal(g.t, "the result", fmt.Sprint(g.Winner(), g.Ending()), fmt.Sprint(g.them, tactics.DeckEmpty))
	})
}

func TestOnlyConcedingIsAllowedOutOfTurn(t *testing.T) {
	g := unshuffled(t)
	concede := tactics.Action{Verb: tactics.Concede}
	expect.Equal(t, "concede being listed", slices.Contains(g.Legal(nil), concede), false)
	expect.Equal(t, "the refusal", fmt.Sprint(g.Apply(g.them, tactics.Action{Verb: tactics.End})), "It is not your turn.")
	expect.Equal(t, "a spectator conceding", g.Apply(tactics.Nobody, concede) == nil, false)
	expect.Equal(t, "conceding", g.Apply(g.them, concede), nil)
	expect.Equal(t, "the winner", g.Winner(), g.me)
	g.refuses("concede", tactics.GameOver)
}

func TestMalformedActionsAreRefused(t *testing.T) {
	g := unshuffled(t)
	for _, text := range []string{"", "fly b3", "mov b3 c3", "move b3", "move b3 j3", "move b0 c3", "play 0 c3", "play 7 c3", "play 11 c3", "end now", "place"} {
		g.refuses(text, tactics.BadAction)
	}
	g.refuses("place c3", tactics.NotPlacing)
	for _, a := range []tactics.Action{{}, {Verb: 99}, {Verb: tactics.Move, From: 200}, {Verb: tactics.Play, Slot: 1, To: 84}} {
		expect.Equal(t, "the refusal", fmt.Sprint(g.Apply(g.me, a)), "That is not an action.")
	}
	g.do("  MOVE  B3 c3 ")
}

func FuzzParseAction(f *testing.F) {
	f.Add("play 2 c3")
	f.Add("attack d3 e3")
	f.Fuzz(func(t *testing.T, text string) {
		if a, err := tactics.ParseAction(text); err == nil {
			expect.Equal(t, "the action's text", a.String(), strings.Join(strings.Fields(strings.ToLower(text)), " "))
		}
	})
}
