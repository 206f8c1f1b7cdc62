package tactics_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func keyOf(s *tactics.State) string { return string(s.AppendKey(nil)) }

// substanceOf is a position, with the played cards in no telling order.
func substanceOf(s *tactics.State) string {
	var position struct {
		Turn, Round, Units, Placing any
		Players                     [2]struct {
			Mana                      int
			Hand, Deck, Played, Added []string
		}
	}
	_ = json.Unmarshal(s.Position(), &position)
	for _, p := range position.Players {
		slices.Sort(p.Played)
		slices.Sort(p.Added)
	}
	text, _ := json.Marshal(position)
	return string(text)
}

// eachInventedState plays at random with invented cards.
func eachInventedState(t *testing.T, games uint64, visit func(s *tactics.State, dice *chance.Dice)) {
	for seed := range games {
		s := openingWith(t, boardtest.RandomCards(t, chance.Number(seed)), "random", seed)
		dice := chance.Number(seed).Dice()
		for !s.Over() {
			visit(&s, &dice)
			_ = s.Apply(s.Turn(), s.KnownTo(s.Turn()).RandomAction(&dice))
		}
	}
}

func TestTwoOrdersOfActionsShareAKeyJustWhenTheyPlayOnAlike(t *testing.T) {
	t.Parallel()
	joined, kept := 0, 0
	eachInventedState(t, 24, func(s *tactics.State, dice *chance.Dice) {
		seat := s.Turn()
		first, second := s.KnownTo(seat).RandomAction(dice), s.KnownTo(seat).RandomAction(dice)
		a, b := *s, *s
		if first == second || a.Apply(seat, first) != nil || a.Apply(seat, second) != nil || b.Apply(seat, second) != nil || b.Apply(seat, first) != nil {
			return
		}
		if keyOf(&a) != keyOf(&b) {
			kept++
			if substanceOf(&a) == substanceOf(&b) && !a.NeededLuckSince(&b) && !a.Over() {
				t.Fatalf("%v and %v give two keys for %s", first, second, a.Position())
			}
			return
		}
		joined++
		for range 8 {
			action := a.KnownTo(a.Turn()).RandomAction(dice)
			_ = a.Apply(a.Turn(), action)
			_ = b.Apply(b.Turn(), action)
		}
		expect.Equal(t, "the game with the same key", substanceOf(&a), substanceOf(&b))
	})
	if joined < 100 || kept < 20 {
		t.Errorf("%d pairs shared a key, and %d did not", joined, kept)
	}
}

func TestAKeyTellsApartEveryPositionAndItsDice(t *testing.T) {
	const units = `{"players":[{"mana":1,"hand":["wraithling"],"deck":["bad-omen","wraithling"]}],"units":[
		{"at":"a1","owner":1,"card":"avatar"},{"at":"b1","owner":1,"card":"wraithling","attack":1},{"at":"i5","owner":2,"card":"avatar"}]}`
	seen := map[string]string{}
	add := func(what string, position []byte, seed uint64) {
		s, problems := tactics.ParsePosition("position", position, tactics.Builtin(), chance.Number(seed))
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		if other, isTaken := seen[keyOf(s)]; isTaken {
			t.Errorf("%s has the key of %s", what, other)
		}
		seen[keyOf(s)] = what
	}
	add("the first", []byte(units), 1)
	add("other dice", []byte(units), 2)
	change := func(from, to string) { add(to, bytes.Replace([]byte(units), []byte(from), []byte(to), 1), 1) }
	change(`"mana":1`, `"mana":2`)
	change(`"b1"`, `"b2"`)
	change(`"b1","owner":1`, `"b1","owner":2`)
	change(`"bad-omen","wraithling"`, `"wraithling","bad-omen"`)
	change(`{"at":"a1","owner":1,"card":"avatar"},{"at":"b1","owner":1,"card":"wraithling","attack":1}`,
		`{"at":"b1","owner":1,"card":"wraithling"},{"at":"a1","owner":1,"card":"avatar"}`)
	for _, part := range []string{
		`"attack":2`, `"attack":1,"turnAttack":1`, `"maxHealth":3`, `"health":3`, `"keywords":["flying"]`, `"turnKeywords":["flying"]`,
		`"moved":true`, `"attacks":1`, `"summoned":true`, `"stunned":true`, `"stunnedNext":true`, `"dispelled":true`,
	} {
		change(`"attack":1`, part)
	}
}

func TestAFullViewRebuildsTheSameGameFromAnyOther(t *testing.T) {
	t.Parallel()
	var stranger tactics.State
	eachInventedState(t, 2, func(s *tactics.State, _ *chance.Dice) {
		if stranger.Cards() != s.Cards() {
			stranger = *s
		}
		want, err := s.Rebuild(viewOnTurn(s), chance.Number(1))
		expect.NoError(t, err)
		full, _ := json.Marshal(want.FullView())
		got, err := stranger.Rebuild(full, chance.Number(1))
		expect.NoError(t, err)
		expect.Equal(t, "the position", string(got.Position()), string(want.Position()))
		expect.Equal(t, "the view", string(viewOnTurn(&got)), string(viewOnTurn(s)))
	})
}

func TestChangesGiveTheSameSetAgain(t *testing.T) {
	stored, _ := json.Marshal(tactics.Builtin())
	copied, _ := tactics.UnmarshalCardSet(stored)
	expect.Equal(t, "the changes in a stored copy", string(copied.Changes()), "")
	for _, set := range []*tactics.CardSet{copied, tactics.Builtin().AsUnder(2), boardtest.RandomCards(t, chance.Number(1))} {
		again, err := tactics.WithChanges(set.Changes())
		expect.NoError(t, err)
		got, _ := json.Marshal(again)
		want, _ := json.Marshal(set)
		expect.Equal(t, "the set", string(got), string(want))
	}
}
