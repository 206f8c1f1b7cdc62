package tactics_test

import (
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func TestFaultsInACardFileAreNamed(t *testing.T) {
	unit := func(rest string) string {
		return `{"cards":[{"name":"X","cost":1,"health":1,` + rest + `,"attack":1}]}`
	}
	spell := func(effect string) string { return `{"cards":[{"name":"X","cost":1,"effects":[` + effect + `]}]}` }
	ability := `{"trigger":"dies","effects":[{"effect":"draw"}]},`
	for file, want := range map[string]string{
		`{}`:                          `f:1:1: a card file needs "cards", "decks" or both`,
		`{"cards":[{"name":"X"}]}`:    "f:1:11: cards[0].cost is missing\nf:1:11: cards[0].attack is missing\nf:1:11: cards[0].health is missing",
		unit(`"keywords":["provok"]`): `f:1:55: unknown keyword "provok"; did you mean "provoke"?`,
		`{"cards":[{"name":"X\u001b[31m","cost":1,"attack":21,"health":1}]}`: "f:1:19: cards[0].name may not hold control characters\nf:1:51: cards[0].attack must be a whole number from 0 to 20, not 21",
		unit(`"times":2`):                                                      `f:1:51: cards[0].times does not apply to a unit, whose effects belong in an ability`,
		unit(`"kind":"token","id":"avatar"`):                                   `f:1:50: the card with the id "avatar" is of the kind avatar`,
		unit(`"id":"!"`):                                                       `f:1:48: cards[0].id must make an id of 1 to 40 letters and digits`,
		unit(`"attack":1},{"name":"x","cost":1,"health":1`):                    `f:1:63: cards[1] has the id "x", and so has cards[0]`,
		unit(`"abilities":[` + strings.Repeat(ability, 9) + `]`):               `f:1:55: cards[0].abilities has 9 items, over the limit of 8`,
		spell(`{"effect":"damage"}`):                                           `f:1:43: cards[0].effects[0].amount is missing`,
		spell(`{"effect":"stun","amount":2}`):                                  `f:1:69: cards[0].effects[0].amount does not apply to the effect stun`,
		spell(`{"effect":"summon","card":"wraithing","target":{}}`):            `f:1:69: unknown card "wraithing"; did you mean "wraithling"?`,
		spell(`{"effect":"summon","card":"truestrike","target":{}}`):           `f:1:69: Truestrike is a spell, and only a creature or a token can be summoned`,
		spell(`{"effect":"stun","target":{"what":"empty-tile"}}`):              `f:1:69: warning: cards[0].effects[0].target will do nothing: summon acts on empty tiles, and every other effect on units`,
		`{"decks":[{"name":"D","cards":["avatar","serpenti","serpenti"]}]}`:    `f:1:32: an avatar cannot be in a deck or a hand`,
		`{"decks":[{"name":"D","cards":["serpenti","serpenti"],"copies":31}]}`: `f:1:31: decks[0] has 62 cards, and a deck must have 3 to 60`,
	} {
		set, problems := tactics.Builtin().Extend("f", []byte(file))
		expect.Equal(t, file, problems.Error(), want)
		expect.Equal(t, "having a set despite "+want, set != nil, strings.Contains(want, "warning"))
	}
}

func TestACardThatOthersSummonCannotBecomeASpell(t *testing.T) {
	_, problems := tactics.Builtin().Extend("f", []byte(`{"cards":[{"name":"Wraithling","cost":1,"effects":[{"effect":"draw"}]}]}`))
	expect.Equal(t, "the first fault", problems[0].String(), `f:1:11: Horn of the Forsaken summons "wraithling", which must therefore stay a creature or a token`)
}

func TestReplacingACardLeavesTheOriginalSetAlone(t *testing.T) {
	cards := boardtest.Cards(t, `{"cards":[{"id":"wraithling","name":"Imp","kind":"token","attack":2,"health":2}]}`)
	expect.Equal(t, "the text", cards.Card("dark-terminus").Text(), "Destroy an enemy creature, then summon a 2/2 Imp on its tile.")
	expect.Equal(t, "the original's attack", tactics.Builtin().Card("wraithling").Attack, 1)
	fromBothSeats(t, scene{Cards: cards, Hand: "gloom-chaser"}, func(g *game) {
		g.do("play 1 b2")
		g.shows("a2 2/2")
	})
}

// FuzzCards holds that whatever parses can be stored, read back and played.
func FuzzCards(f *testing.F) {
	f.Add(invented)
	f.Add(string(tactics.BuiltinFile()))
	f.Fuzz(func(t *testing.T, file string) {
		cards, problems := tactics.Builtin().Extend("f", []byte(file))
		expect.Equal(t, "having a set", cards != nil, problems.Err() == nil)
		if cards == nil {
			return
		}
		stored, err := tactics.UnmarshalCardSet([]byte(asJSON(t, cards)))
		if err != nil {
			t.Fatal(err)
		}
		expect.Equal(t, "the stored set", asJSON(t, stored), asJSON(t, cards))
		deck := cards.Decks()[len(cards.Decks())-1]
		s, dice := tactics.Start(tactics.Setup{Cards: cards, Decks: [2]*tactics.Deck{deck, deck}}, chance.Number(1)), chance.Number(2).Dice()
		for n := 0; n < 100 && !s.Over(); n++ {
			legal := s.Legal(nil)
			if _, err := s.Record(s.Turn(), legal[dice.Roll(len(legal))]); err != nil {
				t.Fatal(err)
			}
			if err := brokenInvariant(&s); err != nil {
				t.Fatal(err)
			}
		}
	})
}

const position = `{"turn":1,"round":3,
"players":[{"hand":["truestrike"],"deck":["comodo-charger"]},{"deck":["serpenti"]}],
"units":[{"at":"b3","owner":1,"card":"avatar"},{"at":"h3","owner":2,"card":"avatar","health":2},
{"at":"a1","owner":1,"card":"wraithling","health":7}]}`

func TestAPositionsDefaults(t *testing.T) {
	s, problems := tactics.ParsePosition("f", []byte(position), tactics.Builtin(), chance.Number(1))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	v := s.KnownTo(tactics.Player1).View()
	expect.Equal(t, "the players", asJSON(t, v.Players),
		`[{"health":20,"mana":4,"hand":["truestrike"],"handCount":1,"deckCount":1,"deckList":["comodo-charger","truestrike"],"played":[]},`+
			`{"health":2,"mana":0,"handCount":0,"deckCount":1,"deckList":["serpenti"],"played":[]}]`)
	expect.Equal(t, "their avatar", asJSON(t, v.Units[1]),
		`{"id":2,"at":"h3","owner":2,"card":"avatar","attack":2,"health":2,"maxHealth":20,"keywords":[],"movesLeft":1,"attacksLeft":1,"stunned":false,"charges":0}`)
	expect.Equal(t, "the token's maximum", v.Units[2].MaxHealth, 7)
	expect.Equal(t, "an empty hand, to its owner", strings.Contains(asJSON(t, s.KnownTo(tactics.Player2).View()), `"hand":[]`), true)
}

func TestFaultsInAPositionAreNamed(t *testing.T) {
	for edit, want := range map[[2]string]string{
		{`"a1"`, `"b3"`}:                 "f:4:7: there is already a unit on b3",
		{`"a1"`, `"j1"`}:                 `f:4:7: "j1" is not a tile from a1 to i5`,
		{`"wraithling"`, `"avatar"`}:     "f:4:1: player 1 has a second avatar",
		{`"wraithling"`, `"truestrike"`}: "f:4:29: Truestrike is a spell, and cannot stand on the board",
		{`"avatar"}`, `"serpenti"}`}:     "f:3:9: player 1 has no avatar",
		{`"serpenti"`, `"serpent"`}:      `f:2:71: unknown card "serpent"; did you mean "serpenti"?`,
		{`"health":7`, `"health":0`}:     "f:4:51: units[2].health must be a whole number from 1 to 20, not 0",
		{`"turn":1`, `"turn":3`}:         "f:1:9: turn must be a whole number from 1 to 2, not 3",
	} {
		s, problems := tactics.ParsePosition("f", []byte(strings.Replace(position, edit[0], edit[1], 1)), tactics.Builtin(), chance.Number(1))
		expect.Equal(t, "the report", problems.Error(), want)
		expect.Equal(t, "the state", s, nil)
	}
}

func FuzzPosition(f *testing.F) {
	f.Add(position)
	f.Fuzz(func(t *testing.T, file string) {
		s, _ := tactics.ParsePosition("f", []byte(file), tactics.Builtin(), chance.Number(1))
		if s == nil {
			return
		}
		dice := chance.Number(1).Dice()
		for _, a := range s.Legal(nil) {
			if sample := s.KnownTo(s.Turn()).Sample(&dice); sample.Apply(s.Turn(), a) != nil {
				t.Errorf("%v is listed but refused", a)
			}
		}
	})
}

func TestAnIDIsTheSameHoweverTheNameWasTyped(t *testing.T) {
	for _, name := range []string{"Zoë’s Cat", "zoe\u0308's  cat", "ＺＯËＳ_ＣＡＴ"} {
		expect.Equal(t, name, tactics.IDOf(name), "zoës-cat")
	}
}
