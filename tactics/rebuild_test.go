package tactics_test

import (
	"encoding/json"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func viewOnTurn(s *tactics.State) []byte {
	view, _ := json.Marshal(s.KnownTo(s.Turn()).View())
	return view
}

func openingWith(t testing.TB, cards *tactics.CardSet, deck string, seed uint64) tactics.State {
	setup, err := tactics.NewSetup(cards, deck, deck)
	if err != nil {
		t.Fatal(err)
	}
	return tactics.Start(setup, chance.Number(seed))
}

func TestARebuiltGameLooksTheSame(t *testing.T) {
	t.Parallel()
	for seed := range uint64(10) {
		cards := boardtest.RandomCards(t, chance.Number(seed))
		deck := cards.Decks()[int(seed)%len(cards.Decks())].ID
		if seed%2 == 0 {
			deck = "random"
		}
		truth := openingWith(t, cards, deck, seed)
		stranger := truth
		dice := chance.Number(seed).Dice()
		for !truth.Over() {
			view := viewOnTurn(&truth)
			rebuilt, err := stranger.Rebuild(view, dice.Seed())
			if err != nil {
				t.Fatalf("seed %d: %v in %s", seed, err, view)
			}
			expect.Equal(t, "the view", string(viewOnTurn(&rebuilt)), string(view))
			legal := truth.Legal(nil)
			_ = truth.Apply(truth.Turn(), legal[dice.Roll(len(legal))])
		}
	}
}

func TestRebuildKeepsWhatEndsWithTheTurnOnlyIfItPlaysAlong(t *testing.T) {
	const position = `{"players":[{"deck":["wraithling"]}],"units":[
		{"at":"a1","owner":1,"card":"avatar","attack":2,"turnAttack":3},{"at":"i5","owner":2,"card":"avatar"}]}`
	truth, problems := tactics.ParsePosition("position", []byte(position), tactics.Builtin(), chance.Number(1))
	if truth == nil {
		t.Fatal(problems)
	}
	for want, guess := range map[int]tactics.State{2: *truth, 5: openingWith(t, tactics.Builtin(), "", 1)} {
		rebuilt, err := guess.Rebuild(viewOnTurn(truth), chance.Number(2))
		if err != nil {
			t.Fatal(err)
		}
		_ = rebuilt.Apply(tactics.Player1, tactics.Action{Verb: tactics.End})
		expect.Equal(t, "the attack after the turn", rebuilt.UnitAt(0).Attack, want)
	}
}

func TestRebuildSaysWhatIsWrongWithAView(t *testing.T) {
	s := openingWith(t, tactics.Builtin(), "", 1)
	for want, change := range map[string][2]string{
		"not a view":    {`"round":1`, `"round":"1"`},
		"still going":   {`"playing"`, `"over"`},
		"do not add up": {`"handCount":3`, `"handCount":-1`},
		"dragon":        {`"card":"avatar"`, `"card":"dragon"`},
		"order of id":   {`"id":1`, `"id":7`},
		"other actions": {`"legal":[`, `"legal":["move a1 a2",`},
	} {
		_, err := s.Rebuild([]byte(strings.Replace(string(viewOnTurn(&s)), change[0], change[1], 1)), chance.Number(1))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzRebuild(f *testing.F) {
	s := openingWith(f, tactics.Builtin(), "", 1)
	f.Add(viewOnTurn(&s))
	full, _ := json.Marshal(s.FullView())
	f.Add(full)
	f.Fuzz(func(t *testing.T, view []byte) {
		rebuilt, err := s.Rebuild(view, chance.Number(1))
		if err != nil {
			return
		}
		dice := chance.Number(1).Dice()
		sample := rebuilt.KnownTo(rebuilt.Turn()).Sample(&dice)
		if err := sample.Apply(sample.Turn(), sample.Legal(nil)[0]); err != nil {
			t.Error(err)
		}
	})
}
