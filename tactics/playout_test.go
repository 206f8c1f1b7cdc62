package tactics_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gamehall/chance"
	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func brokenInvariant(s *tactics.State) error {
	v := s.OpenView()
	avatars, tiles := 0, map[tactics.Tile]bool{}
	for i, u := range v.Units {
		isAvatar := s.Cards().Card(u.Card).Kind == tactics.AvatarCard
		if isAvatar {
			avatars++
		}
		switch {
		case tiles[u.At] || i > 0 && v.Units[i-1].ID >= u.ID:
			return fmt.Errorf("%+v shares a tile or an id", u)
		case u.Attack < 0 || u.Attack > 20 || u.Health > u.MaxHealth || u.MaxHealth > 20 || u.Charges < 0:
			return fmt.Errorf("%+v is out of range", u)
		case u.Health < 0 || u.Health == 0 && (!isAvatar || v.Winner != u.Owner.Opponent()):
			return fmt.Errorf("%+v is dead but in play", u)
		case isAvatar && (u.Health != v.Players[u.Owner.Index()].Health || u.At != s.Avatar(u.Owner)):
			return fmt.Errorf("%+v is not its player's avatar", u)
		}
		tiles[u.At] = true
	}
	if avatars != 2 {
		return fmt.Errorf("there are %d avatars", avatars)
	}
	return brokenPlayers(&v)
}

func brokenPlayers(v *tactics.View) error {
	for _, p := range v.Players {
		if p.Mana < 0 || p.Mana > 9 || p.HandCount > 6 || p.HandCount-len(p.Added)+p.DeckCount+len(p.Played) > len(p.DeckList) {
			return fmt.Errorf("%+v is out of range", p)
		}
	}
	if (len(v.Legal) == 0) != (v.Status == "over") || v.Players[v.Turn.Opponent().Index()].Mana != 0 {
		return fmt.Errorf("%d legal actions, or mana out of turn", len(v.Legal))
	}
	return nil
}

// countOpen counts the legal actions by asking about each unit and card, which Legal does not.
func countOpen(s *tactics.State) int {
	if spell, _ := s.Placing(); spell != nil {
		return s.Places().Count() + 1
	}
	count, me := 1, s.Turn()
	for at := range s.Side(me).All() {
		count += s.Moves(at).Count() + s.Attacks(at).Count()
	}
	for _, c := range s.KnownTo(me).Hand() {
		if c.Cost <= s.Mana(me) {
			count += s.Targets(c).Count()
		}
	}
	return count
}

func TestRandomGamesEndWithEveryCardPlayedAndNoInvariantBroken(t *testing.T) {
	t.Parallel()
	cards := boardtest.Cards(t, invented)
	played := map[string]bool{}
	rapid.Check(t, func(r *rapid.T) {
		decks := rapid.SampledFrom(cards.Decks())
		seed := chance.Number(rapid.Uint64().Draw(r, "seed"))
		s := tactics.Start(tactics.Setup{Cards: cards, Decks: [2]*tactics.Deck{decks.Draw(r, "deck 1"), decks.Draw(r, "deck 2")}}, seed)
		dice := seed.Branch(1).Dice()
		for actions := 0; !s.Over(); actions++ {
			if actions > 5000 {
				r.Fatal("the game does not end")
			}
			legal := s.Legal(nil)
			// Any action at all is accepted exactly if it is listed.
			wild, _ := tactics.ParseAction(tactics.Action{
				Verb: tactics.Verb(1 + dice.Roll(4)), Slot: uint8(1 + dice.Roll(6)),
				From: legal[0].From, To: tactics.Tile(dice.Roll(tactics.TileCount)),
			}.String())
			if err := s.Check(s.Turn(), wild); (err == nil) != slices.Contains(legal, wild) {
				r.Fatalf("%v: %v, but the list says otherwise", wild, err)
			}

			if listed, open := len(legal), countOpen(&s); listed != open {
				r.Fatalf("%d actions are listed, and %d are open", listed, open)
			}

			a, recorded := legal[dice.Roll(len(legal))], s
			if a.Verb == tactics.Play {
				played[s.CardInHand(s.Turn(), int(a.Slot)).ID] = true
			}
			if _, err := recorded.Record(s.Turn(), a); err != nil || s.Apply(s.Turn(), a) != nil || recorded != s {
				r.Fatalf("%v: %v, or recording changed the outcome", a, err)
			}
			if err := brokenInvariant(&s); err != nil {
				r.Fatalf("after %v: %v", a, err)
			}
		}
	})
	for _, c := range cards.Cards() {
		if !played[c.ID] && c.Kind != tactics.TokenCard && c.Kind != tactics.AvatarCard {
			t.Errorf("%s was never played", c.ID)
		}
	}
}

func countLines(s tactics.State, depth int) (lines int) {
	if depth == 0 {
		return 1
	}
	for _, a := range s.Legal(nil) {
		next := s
		_ = next.Apply(s.Turn(), a)
		lines += countLines(next, depth-1)
	}
	return lines
}

// Depth 1 by hand: 11 moves, two cards on 8 tiles each, and end.
func TestMoveCountsFromTheOpening(t *testing.T) {
	for depth, want := range []int{1, 28, 354, 1104, 14235} {
		expect.Equal(t, fmt.Sprint("the lines at depth ", depth), countLines(*opening(t, "", "", 1, true), depth), want)
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	start, dice := opening(t, "nightfall", "dawnwatch", 1, false), chance.Number(1).Dice()
	legal := make([]tactics.Action, 0, 1024)
	expect.Equal(t, "allocations in a game", testing.AllocsPerRun(50, func() {
		for s := *start; !s.Over(); {
			legal = s.Legal(legal[:0])
			_ = s.Apply(s.Turn(), legal[dice.Roll(len(legal))])
		}
	}), 0)
}

func asJSON(t *testing.T, v any) string {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestKnowledgeDoesNotDependOnSecrets(t *testing.T) {
	a := scene{Hand: "truestrike", Deck: "serpenti beamshock", TheirHand: "bad-omen", TheirDeck: "windshrike pyromancer", Seed: 1}.State(t)
	b := scene{Hand: "truestrike", Deck: "beamshock serpenti", TheirHand: "pyromancer", TheirDeck: "bad-omen windshrike", Seed: 2}.State(t)
	for _, seat := range []tactics.Seat{tactics.Player1, tactics.Nobody} {
		expect.Equal(t, "the view", asJSON(t, a.KnownTo(seat).View()), asJSON(t, b.KnownTo(seat).View()))
	}
	hands := map[string]bool{}
	for seed := range uint64(30) {
		diceA, diceB := chance.Number(seed).Dice(), chance.Number(seed).Dice()
		sampleA, sampleB := a.KnownTo(tactics.Player1).Sample(&diceA), b.KnownTo(tactics.Player1).Sample(&diceB)
		expect.Equal(t, "the sample's view", asJSON(t, sampleA.KnownTo(tactics.Player1).View()), asJSON(t, a.KnownTo(tactics.Player1).View()))
		hands[sampleA.CardInHand(tactics.Player2, 1).ID] = true
		for range 2 {
			_, _ = sampleA.Apply(sampleA.Turn(), tactics.Action{Verb: tactics.End}), sampleB.Apply(sampleB.Turn(), tactics.Action{Verb: tactics.End})
		}
		expect.Equal(t, "the samples after both drew", asJSON(t, sampleA.OpenView()), asJSON(t, sampleB.OpenView()))
	}
	expect.Equal(t, "the hands imagined", len(hands), 3)
}

func TestOthersDoNotSeeWhatIsDrawnOrBurned(t *testing.T) {
	for _, hand := range []string{"", strings.Repeat("truestrike ", 6)} {
		events, _ := scene{Hand: hand, Deck: "serpenti"}.State(t).Record(tactics.Player1, tactics.Action{Verb: tactics.End})
		for seat, want := range map[tactics.Seat]bool{tactics.Player1: true, tactics.Player2: false, tactics.Nobody: false} {
			expect.Equal(t, fmt.Sprint("seat ", seat, " seeing the card"), strings.Contains(asJSON(t, tactics.SeenBy(seat, events)), "serpenti"), want)
		}
	}
}
