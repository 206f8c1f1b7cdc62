package tactics_test

import (
	"slices"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

const parts = `{"cards": [
	{"name": "Sniper", "cost": 1, "attack": 1, "health": 1, "art": "Pyromancer", "abilities": [{"trigger": "opening-gambit",
		"target": {"what": "creature", "side": "enemy", "attackAtMost": 4}, "effects": [{"effect": "destroy", "target": "chosen"}, {"effect": "buff", "attack": 1}]}]},
	{"name": "Rage", "cost": 1, "target": {"what": "unit"}, "effects": [
		{"effect": "buff", "attack": 3, "until": "turn-end"}, {"effect": "grant", "keywords": ["frenzy", "provoke"], "until": "turn-end"}]},
	{"name": "Wither", "cost": 1, "effects": [{"effect": "buff", "health": -3, "target": {"what": "creature", "attackAtLeast": 2}}]},
	{"name": "Net", "cost": 1, "target": {"keyword": "flying"}, "effects": [{"effect": "stun"}]},
	{"name": "Axe", "cost": 1, "effects": [{"effect": "equip", "attack": 3, "charges": 1}]},
	{"name": "Pull", "cost": 1, "target": {"what": "unit"}, "effects": [
		{"effect": "teleport", "to": {"where": "ahead", "of": "your-avatar"}}, {"effect": "damage", "amount": 1}]},
	{"name": "Hush", "cost": 1, "target": {"what": "unit"}, "effects": [{"effect": "dispel"}]},
	{"name": "Hex", "cost": 1, "target": {"what": "unit"}, "effects": [{"effect": "transform", "card": "wraithling"}]},
	{"name": "Echo", "cost": 0, "effects": [{"effect": "add-card", "card": "echo"}]},
	{"name": "Doom", "cost": 1, "effects": [{"effect": "damage", "amount": 20, "target": {"what": "unit"}}]},
	{"name": "Queen", "kind": "avatar", "attack": 1, "health": 12}],
 "decks": [{"name": "Court", "avatar": "queen", "copies": 3, "cards": ["echo"]}]}`

func TestEachPartHasItsText(t *testing.T) {
	cards := boardtest.Cards(t, parts)
	for id, want := range map[string]string{
		"sniper": "Opening Gambit: destroy an enemy creature with 4 or less attack, then give +1 attack to this unit.",
		"rage":   "Give +3 attack to a unit for this turn, then give Provoke and Frenzy to it for this turn.",
		"wither": "Give -3 health to each creature with 2 or more attack.",
		"net":    "Stun a unit with Flying.",
		"axe":    "Give a weapon with +3 attack and a charge to your avatar (it replaces any other).",
		"pull":   "Teleport a unit to the empty tile directly ahead of your avatar, then deal 1 damage to it.",
		"hush":   "Dispel a unit.",
		"hex":    "Transform a creature into a 1/1 Wraithling.",
		"echo":   "Add an Echo to your hand.",
	} {
		expect.Equal(t, id, cards.Card(id).Text(), want)
	}
	expect.Equal(t, "the borrowed drawing", cards.Card("sniper").Art, "pyromancer")
}

func TestEachPartDoesWhatItSays(t *testing.T) {
	cards := boardtest.Cards(t, parts)
	for name, c := range map[string]struct {
		scene          scene
		actions, shows string
	}{
		"a chosen target":            {scene{Hand: "sniper", Theirs: "windshrike@g3"}, "play 1 a2; place g3", "g3 empty, a2 2/1"},
		"no target to choose":        {scene{Hand: "sniper", Theirs: "serpenti@g3"}, "play 1 a2; move a1 b1", "g3 7/4, a2 1/1"},
		"a target given up":          {scene{Hand: "sniper", Theirs: "pureblade-enforcer@g3"}, "play 1 a2; end", "g3 1/4, a2 1/1"},
		"frenzy, for a turn":         {scene{Hand: "rage", Mine: "comodo-charger@c3", Theirs: "skyrock-golem@c2 hailstone-golem@b3 ironcliff-guardian@f3 azure-herald@d3:1/9"}, "play 1 c3; attack c3 d3; end", "c3 1/2, c2 empty, b3 4/2, d3 1/5, f3 3/10"},
		"weakening":                  {scene{Hand: "wither sundrop-elixir", Mine: "hailstone-golem@c3 comodo-charger@c4", Theirs: "bloodshard-golem@g3"}, "play 1 a1; play 1 c3", "c3 4/3, c4 1/3, g3 empty"},
		"a weapon":                   {scene{Hand: "axe", Theirs: "ironcliff-guardian@b1"}, "play 1 a1; attack a1 b1", "a1 2/17, b1 3/5"},
		"a teleport":                 {scene{Hand: "pull", Mine: "serpenti@g3"}, "play 1 g3; move b1 c1", "g3 empty, c1 7/3"},
		"a teleported avatar":        {scene{Hand: "pull"}, "play 1 i5; attack a1 b1", "b1 their avatar 2/17"},
		"dispel":                     {scene{Hand: "hush truestrike", Mine: "serpenti@f3", Theirs: "pureblade-enforcer@g3:6/9"}, "play 1 g3; play 1 g3", "g3 1/2"},
		"a dispelled provoker":       {scene{Hand: "hush", Theirs: "rock-pulveriser@b1"}, "play 1 b1; move a1 a2", "a2 my avatar"},
		"a transformation, no death": {scene{Hand: "hex", Mine: "bad-omen@c3", Theirs: "serpenti@g3"}, "play 1 g3", "g3 their wraithling 1/1, c3 0/1"},
	} {
		c.scene.Cards = cards
		t.Run(name, func(t *testing.T) {
			fromBothSeats(t, c.scene, func(g *game) {
				g.do(c.actions)
				g.shows(strings.Split(c.shows, ", ")...)
			})
		})
	}
}

func TestThePartsRefusalsHandsAndAvatars(t *testing.T) {
	cards := boardtest.Cards(t, parts)
	fromBothSeats(t, scene{Cards: cards, Hand: "net sniper hex", Theirs: "windshrike@g3 serpenti@g4"}, func(g *game) {
		g.refuses("play 1 g4", tactics.BadTarget)
		g.refuses("play 3 i5", tactics.BadTarget)
		g.do("play 2 a2")
		g.refuses("place g4", tactics.BadTarget)
		g.refuses("move a1 b1", tactics.StillPlacing)
	})
	fromBothSeats(t, scene{Cards: cards, Hand: "serpenti echo"}, func(g *game) {
		g.do(strings.Repeat("play 2 a1;", 200) + "end")
		g.holds(g.me, "serpenti echo comodo-charger")
		dice := chance.Number(1).Dice()
		sample := g.KnownTo(g.them).Sample(&dice)
		expect.Equal(g.t, "the opponent knowing of the Echo", sample.CardInHand(g.me, 1).ID, "echo")
	})
	fromBothSeats(t, scene{Cards: cards, Hand: "doom", Mine: "avatar@e5", Theirs: "avatar@e1"}, func(g *game) {
		old, err := tactics.StartFrom(1, cards, g.Position(), chance.Number(1))
		expect.Equal(g.t, "the error", err, nil)
		g.do("play 1 e5")
		expect.Equal(g.t, "the winner when both would die", g.Winner(), g.them)
		g.State = &old
		g.do("play 1 e5")
		expect.Equal(g.t, "the winner under rules version 1", g.Winner(), g.me)
	})
	setup, _ := tactics.NewSetup(cards, "sunguard", "court")
	start := tactics.Start(setup, chance.Number(1))
	expect.Equal(t, "the avatars", start.OpenView().Units[0].Card+" "+start.OpenView().Units[1].Card, "avatar queen")
}

func TestThePartsFaultsAreNamed(t *testing.T) {
	const unit = `{"cards":[{"name":"X","cost":1,"attack":1,"health":1,`
	const gambit = `{"trigger":"opening-gambit","target":{},"effects":[{"effect":"stun","target":"chosen"}]}`
	for file, want := range map[string]string{
		unit + `"art":"pyromanser"}]}`: `did you mean "pyromancer"`,
		unit + `"abilities":[{"trigger":"dies","effects":[{"effect":"stun","target":"chosen"}]}]}]}`:    `warning: cards[0].abilities[0].effects[0].target is "chosen", but`,
		unit + `"abilities":[` + strings.Replace(gambit, "opening-gambit", "dies", 1) + `]}]}`:          "only to an opening-gambit",
		unit + `"abilities":[` + gambit + `,` + gambit + `]}]}`:                                         "two abilities with a target",
		`{"cards":[{"name":"X","cost":1,"effects":[{"effect":"buff","health":1,"until":"turn-end"}]}]}`: "cannot last only for a turn",
		`{"cards":[{"name":"X","cost":1,"effects":[{"effect":"teleport","to":{"what":"unit"}}]}]}`:      "must be empty tiles",
		`{"cards":[{"name":"X","cost":1,"effects":[{"effect":"add-card","card":"avatar"}]}]}`:           "an avatar cannot be in a deck or a hand",
		`{"cards":[{"name":"Serpenti","kind":"avatar","attack":1,"health":1}]}`:                         "is in the deck Sandstorm",
		`{"decks":[{"name":"D","avatar":"serpenti","copies":3,"cards":["serpenti"]}]}`:                  `a deck's avatar needs`,
	} {
		if _, problems := tactics.Builtin().Extend("f", []byte(file)); !strings.Contains(problems.Error(), want) {
			t.Errorf("%s gives %v", file, problems)
		}
	}
}

func TestRandomCardSetsPlayToTheEndWithNoInvariantBroken(t *testing.T) {
	t.Parallel()
	for number := range uint64(150) {
		seed := chance.Number(number)
		made := boardtest.RandomCards(t, seed)
		cards, err := tactics.UnmarshalCardSet([]byte(asJSON(t, made)))
		if err != nil || asJSON(t, cards) != asJSON(t, made) || cards.Card("card-1").Text() != made.Card("card-1").Text() {
			t.Fatalf("set %d is not stored whole: %v", number, err)
		}
		setup, _ := tactics.NewSetup(cards, "random", "random")
		s := tactics.Start(setup, seed)
		dice := seed.Branch(1).Dice()
		for actions := 0; !s.Over(); actions++ {
			legal := s.Legal(nil)
			if actions > 20_000 || len(legal) != countOpen(&s) {
				t.Fatalf("set %d does not end, or lists the wrong actions in %s", number, s.Position())
			}
			action := legal[dice.Roll(len(legal))]
			if actions%8 == 0 {
				checkCopies(t, &s, action)
			}
			if err := s.Apply(s.Turn(), action); err != nil || brokenInvariant(&s) != nil {
				t.Fatalf("set %d after %v: %v %v", number, action, err, brokenInvariant(&s))
			}
		}
	}
}

// checkCopies holds that a state's position, and a sample of it, are the same game.
func checkCopies(t *testing.T, s *tactics.State, action tactics.Action) {
	dice := chance.Number(1).Dice()
	sample := s.KnownTo(s.Turn()).Sample(&dice)
	read, err := tactics.StartFrom(tactics.RulesVersion, s.Cards(), s.Position(), chance.Number(1))
	if err != nil || comparableView(&read) != comparableView(s) || !slices.Equal(sample.Legal(nil), s.Legal(nil)) {
		t.Fatalf("%s is not copied whole: %v", s.Position(), err)
	}
	after := *s
	_, _ = after.Apply(s.Turn(), action), read.Apply(s.Turn(), action)
	if !after.NeededLuckSince(s) && comparableView(&read) != comparableView(&after) {
		t.Fatalf("%v plays differently from %s", action, s.Position())
	}
}
