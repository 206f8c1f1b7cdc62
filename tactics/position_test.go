package tactics_test

import (
	"encoding/json"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/tactics"
)

// comparableView returns a view without what a position leaves out: the ids of decks and units.
func comparableView(s *tactics.State) string {
	v := s.OpenView()
	v.Players[0].DeckID, v.Players[1].DeckID = "", ""
	for i := range v.Units {
		v.Units[i].ID = 0
	}
	text, _ := json.Marshal(v)
	return string(text)
}

func TestAPositionSaysAllThatIsPublicAndPlaysOnAlike(t *testing.T) {
	t.Parallel()
	cards := tactics.Builtin()
	var written strings.Builder
	for number := range uint64(16) {
		seed := chance.Number(number)
		dice := seed.Branch(1).Dice()
		s := tactics.Start(tactics.Setup{Cards: cards, Decks: [2]*tactics.Deck{cards.Decks()[number%4], cards.Decks()[number/4%4]}}, seed)
		for !s.Over() {
			position := s.Position()
			written.Write(position)
			read, err := tactics.StartFrom(tactics.RulesVersion, cards, position, seed)
			if err != nil || comparableView(&read) != comparableView(&s) {
				t.Fatalf("%s reads as %s: %v", position, comparableView(&read), err)
			}
			legal := s.Legal(nil)
			action := legal[dice.Roll(len(legal))]
			if number == 0 { // so that the hands overflow
				action = tactics.Action{Verb: tactics.End}
			}
			before := s
			_, _ = s.Apply(s.Turn(), action), read.Apply(read.Turn(), action)
			if (action.Verb == tactics.End || !s.NeededLuckSince(&before)) && comparableView(&read) != comparableView(&s) {
				t.Fatalf("%v plays differently from %s", action, position)
			}
		}
	}
	for key := range strings.FieldsSeq("played lost placing artifact charges stunned summoned moved attacks") {
		if !strings.Contains(written.String(), `"`+key+`":`) {
			t.Errorf("no game tried %s", key)
		}
	}
}

func TestAPositionsStatesAreReadOrRefused(t *testing.T) {
	for unit, want := range map[string]string{
		`"keywords":["ranged"]`:               `attack a1 i5`,
		`"stunned":true`:                      `"legal":["end"]`,
		`"moved":true,"attacks":1`:            `"legal":["end"]`,
		`"stunnedNext":true`:                  `"movesLeft":1,"attacksLeft":1,"stunned":true`,
		`"health":9,"maxHealth":5`:            `maxHealth must be a whole number from 9 to 20`,
		`"charges":2`:                         `artifact`,
		`"artifact":"truestrike","charges":2`: `Truestrike gives no artifact`,
		`"artifact":"horn-of-the-forsaken"`:   `charges`,
	} {
		file := `{"units":[{"at":"a1","owner":1,"card":"avatar",` + unit + `},{"at":"i5","owner":2,"card":"avatar"}]}`
		s, problems := tactics.ParsePosition("p", []byte(file), tactics.Builtin(), chance.Number(1))
		got := problems.Error()
		if s != nil {
			got = comparableView(s)
		}
		if !strings.Contains(got, want) || (s == nil) == strings.ContainsAny(want, `"5`) {
			t.Errorf("%s gives %s", unit, got)
		}
	}
}
