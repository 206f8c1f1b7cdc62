package tactics_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

const subtle = `{"cards": [
	{"name": "Sap", "cost": 0, "target": {"what": "unit"}, "effects": [{"effect": "buff", "attack": -3}]},
	{"name": "Daze", "cost": 0, "target": {"what": "unit"}, "effects": [{"effect": "buff", "attack": -3, "until": "turn-end"}]},
	{"name": "Mimic", "cost": 1, "attack": 1, "health": 5, "abilities": [{"trigger": "enemy-summoned", "effects": [
		{"effect": "destroy", "target": "other"}, {"effect": "summon", "card": "hailstone-golem", "target": "other"}, {"effect": "buff", "attack": 1, "target": "other"}]}]},
	{"name": "Guard", "cost": 1, "attack": 1, "health": 5, "abilities": [{"trigger": "enemy-summoned", "effects": [
		{"effect": "damage", "amount": 2, "target": "other"}]}]},
	{"name": "Leech", "cost": 1, "target": {"what": "creature", "side": "enemy"}, "effects": [{"effect": "equip", "charges": 3,
		"abilities": [{"trigger": "turn-start", "effects": [{"effect": "damage", "target": "your-avatar", "amount": 2}, {"effect": "heal", "amount": 1, "target": {"side": "enemy"}}]}]}]},
	{"name": "Bell", "cost": 1, "times": 2, "effects": [{"effect": "equip", "charges": 3,
		"abilities": [{"trigger": "your-spell", "effects": [{"effect": "damage", "target": "enemy-avatar", "amount": 1}]}]}]},
	{"name": "Call", "cost": 1, "times": 2, "target": {"what": "tile"}, "effects": [{"effect": "summon", "card": "adept"}]},
	{"name": "Adept", "kind": "token", "attack": 8, "health": 1, "abilities": [{"trigger": "your-spell", "effects": [{"effect": "buff", "health": 1}]}]},
	{"name": "Bribe", "cost": 1, "target": {"what": "creature"}, "effects": [{"effect": "destroy"}, {"effect": "add-card", "card": "sap", "target": "chosen"}]},
	{"name": "Morph", "cost": 1, "target": {"what": "unit"}, "effects": [{"effect": "transform", "card": "wraithling"}, {"effect": "buff", "health": 1}]},
	{"name": "Lottery", "cost": 1, "effects": [{"effect": "transform", "card": "wraithling", "target": {"pick": "first"}}]},
	{"name": "Bolt", "cost": 1, "target": {"what": "tile"}, "effects": [{"effect": "damage", "amount": 1}]},
	{"name": "Mercy", "cost": 1, "target": {"what": "unit"}, "effects": [{"effect": "destroy", "target": {"where": "at", "what": "creature", "damaged": true}}]},
	{"name": "Stab", "cost": 0, "target": {"what": "tile"}, "effects": [{"effect": "damage", "amount": 1, "target": {"where": "behind"}}]},
	{"name": "Shove", "cost": 0, "target": {"what": "creature"}, "effects": [{"effect": "teleport", "to": {"where": "behind"}}]},
	{"name": "Skewer", "cost": 0, "target": {"what": "creature"}, "effects": [{"effect": "destroy"}, {"effect": "damage", "amount": 1, "target": {"where": "ahead"}}]},
	{"name": "Shout", "cost": 0, "effects": [{"effect": "stun", "target": {"where": "beside"}}, {"effect": "draw"}]},
	{"name": "Miser", "cost": 1, "attack": 1, "health": 1, "abilities": [{"trigger": "dies", "effects": [{"effect": "gain-mana"}]}]}]}`

func TestRulesVersion3AndTheOneBefore(t *testing.T) {
	cards := boardtest.Cards(t, subtle)
	for name, c := range map[string]struct {
		scene                scene
		actions, now, before string
	}{
		"less attack, with a bonus":     {scene{Hand: "war-drum sap", Mine: "comodo-charger@c3"}, "play 1 a1; play 1 c3", "c3 0/3", "c3 2/3"},
		"less attack, with a weapon":    {scene{Hand: "forge-hammer sap"}, "play 1 a1; play 1 a1; end", "a1 1/20", "a1 2/20"},
		"more attack, after too little": {scene{Hand: "daze moon-pearl", Mine: "comodo-charger@c3"}, "play 1 c3; play 1 c3", "c3 1/4", "c3 0/4"},
		"that unit, once it has gone":   {scene{Hand: "comodo-charger", Theirs: "mimic@g1 guard@g2"}, "play 1 b2", "b2 5/6", "b2 5/4"},
		"the spell that gave it":        {scene{Hand: "bell sap"}, "play 1 a1; place a1; play 1 a1", "i5 2/19", "i5 2/18"},
		"the spell that summoned it":    {scene{Hand: "call sap"}, "play 1 c3; place c4; play 1 a1", "c3 8/2, c4 8/2", "c3 8/3, c4 8/3"},
		"the first that can be changed": {scene{Hand: "lottery", Theirs: "serpenti@g3"}, "play 1 a1", "g3 1/1", "g3 7/4"},
		"behind an enemy":               {scene{Hand: "stab", Theirs: "serpenti@d1 serpenti@e1 serpenti@f1"}, "play 1 e1", "d1 7/4, f1 7/3", "d1 7/3, f1 7/4"},
		"behind an empty tile":          {scene{Hand: "stab", Theirs: "serpenti@d1 serpenti@f1"}, "play 1 e1", "d1 7/3, f1 7/4", "d1 7/3, f1 7/4"},
		"a teleport backwards":          {scene{Hand: "shove", Theirs: "serpenti@e1"}, "play 1 e1", "f1 7/4", "d1 7/4"},
		"ahead of a dead enemy":         {scene{Hand: "skewer", Theirs: "serpenti@d1 serpenti@e1 serpenti@f1"}, "play 1 e1", "d1 7/3, f1 7/4", "d1 7/4, f1 7/3"},
		"a unit that is transformed":    {scene{Hand: "morph", Theirs: "serpenti@g3"}, "play 1 g3", "g3 1/2", "g3 1/2"},
	} {
		c.scene.Cards = cards
		t.Run(name, func(t *testing.T) {
			fromBothSeats(t, c.scene, func(g *game) {
				old, err := tactics.StartFrom(2, cards, g.Position(), chance.Number(1))
				expect.NoError(g.t, err)
				g.do(c.actions)
				g.shows(strings.Split(c.now, ", ")...)
				g.State = &old
				g.do(c.actions)
				g.shows(strings.Split(c.before, ", ")...)
			})
		})
	}
	fromBothSeats(t, scene{Cards: cards, Hand: "forge-hammer sap"}, func(g *game) {
		g.do("play 1 a1; play 1 a1")
		checkCopies(g.t, g.State, tactics.Action{Verb: tactics.End})
	})
	fromBothSeats(t, scene{Cards: cards, Hand: "bribe", Theirs: "serpenti@g3"}, func(g *game) {
		g.do("play 1 g3")
		g.holds(g.them, "sap")
	})
}

func TestACardCannotBeAimedWhereItCanDoNothing(t *testing.T) {
	fromBothSeats(t, scene{Cards: boardtest.Cards(t, subtle), Hand: "bolt call mercy sundrop-elixir", Theirs: "serpenti@g3"}, func(g *game) {
		g.refuses("play 1 e3", tactics.BadTarget)
		g.refuses("play 2 g3", tactics.BadTarget)
		g.refuses("play 3 g3", tactics.NoTarget)
		old, err := tactics.StartFrom(2, g.Cards(), g.Position(), chance.Number(1))
		expect.NoError(g.t, err)
		g.do("play 4 g3; play 1 g3; play 2 g3") // the course lets a healthy unit be healed
		g.shows("g3 empty")
		g.State = &old
		g.do("play 1 e3; play 2 i5")
	})
	fromBothSeats(t, scene{Cards: boardtest.Cards(t, subtle), Hand: "stab shove shout", Theirs: "serpenti@d1 serpenti@e1"}, func(g *game) {
		g.refuses("play 1 e1", tactics.BadTarget)
		g.refuses("play 2 d1", tactics.BadTarget)
		old, err := tactics.StartFrom(2, g.Cards(), g.Position(), chance.Number(1))
		expect.NoError(g.t, err)
		g.do("play 3 a1; play 1 d1; play 1 e1") // Shout stuns nobody, but it still draws
		g.State = &old
		g.do("play 1 c3; play 1 e1")
	})
}

func TestSubtleCardsSayWhatTheyDo(t *testing.T) {
	cards := boardtest.Cards(t, subtle)
	for id, want := range map[string]string{
		"mimic": "When an enemy unit arrives: destroy that unit, then summon a 4/6 Hailstone Golem on the tile of that unit, then give +1 attack to any unit on that tile.",
		"leech": `Give an artifact with 3 charges to an enemy creature (it replaces any other, and has "At the start of the bearer's turn: ` +
			`deal 2 damage to the avatar on the bearer's side, then heal each unit opposing the bearer by 1").`,
		"call":    "Summon an 8/1 Adept on an empty tile, 2 times.",
		"bribe":   "Destroy a creature, then add a Sap to the hand of its owner.",
		"morph":   "Transform a unit into a 1/1 Wraithling if it is a creature, then give +1 health to it.",
		"lottery": "Transform the first creature into a 1/1 Wraithling.",
		"bolt":    "Deal 1 damage to a unit.",
		"miser":   "When this unit dies: you gain 1 mana if it is your turn.",
	} {
		expect.Equal(t, id, cards.Card(id).Text(), want)
	}
}

// withProbes adds four cards of one random effect each to a random set: a unit with an ability, a spell
// that gives that ability in an artifact, a spell that has the effect itself, and one that has it near its target.
func withProbes(t *testing.T, seed chance.Seed) *tactics.CardSet {
	dice := seed.Branch(2).Dice()
	oneOf := func(choices ...string) string { return choices[dice.Roll(len(choices))] }
	effect := oneOf(`"damage","amount":1`, `"heal","amount":1`, `"buff","attack":-2`, `"buff","attack":2`, `"buff","attack":-2,"until":"turn-end"`,
		`"destroy"`, `"stun"`, `"grant","keywords":["flying"]`, `"dispel"`, `"transform","card":"wraithling"`, `"add-card","card":"wraithling"`)
	trigger := oneOf("deathwatch", "dies", "strikes", "strikes", "damaged", "your-avatar-damaged", "your-spell", "enemy-spell",
		"friend-summoned", "friend-summoned", "enemy-summoned", "enemy-summoned", "turn-start", "turn-end")
	side := func() string { return oneOf("friendly", "enemy", "either") }
	target := oneOf(`"self"`, `"other"`, `"other"`, `"other"`, `"your-avatar"`, `"enemy-avatar"`, fmt.Sprintf(`{"what":"creature","side":%q,"pick":"random"}`, side()))
	ability := fmt.Sprintf(`[{"trigger":%q,"effects":[{"effect":%s,"target":%s}]}]`, trigger, effect, target)
	area := oneOf("behind", "behind", "ahead", "ahead", "beside", "left-and-right", "row", "column")
	near := fmt.Sprintf(`{"effect":%s,"target":{"where":%q,"side":%q}}`, effect, area, side())
	if dice.Roll(4) == 0 {
		near = fmt.Sprintf(`{"effect":"teleport","to":{"where":%q}}`, area)
	}
	file := fmt.Sprintf(`{"cards":[
		{"name":"probe","cost":0,"attack":1,"health":6,"abilities":%s},
		{"name":"charm","cost":0,"target":{"side":%q},"effects":[{"effect":"equip","charges":9,"abilities":%[1]s}]},
		{"name":"spell","cost":0,"target":{"what":%[3]q},"effects":[{"effect":%s,"target":"chosen"}]},
		{"name":"near","cost":0,"target":{"what":%[3]q},"effects":[%[5]s]}],
		"decks":[{"name":"probed","avatar":"hero","copies":2,"cards":["probe","probe","charm","spell","near","card-0","card-1","card-2","card-3","card-4","card-5","card-6","card-7"]}]}`,
		ability, side(), oneOf("tile", "unit"), effect, near)
	set, problems := boardtest.RandomCards(t, seed).Extend("probes.json", []byte(file))
	if set == nil {
		t.Fatal(problems)
	}
	return set
}

// Version 2 lets a card be aimed anywhere, so it shows where this one would have done something.
func TestACardCanBeAimedWhereverItDoesSomething(t *testing.T) {
	t.Parallel()
	for number := range uint64(200) {
		seed := chance.Number(number)
		cards := withProbes(t, seed)
		if strings.Contains(cards.Card("near").Text(), "directly behind") || strings.Contains(cards.Card("near").Text(), "directly ahead") {
			continue // version 2 measures these differently
		}
		now := scene{Cards: cards, Hand: "near", Mine: "avatar@a1 serpenti@b1 serpenti@c3", Theirs: "avatar@i5 serpenti@d3 serpenti@e3"}.State(t)
		for at := range tactics.Tile(tactics.TileCount) {
			old, err := tactics.StartFrom(2, cards, now.Position(), seed)
			expect.NoError(t, err)
			action := tactics.Action{Verb: tactics.Play, Slot: 1, To: at}
			var r reader
			r.events, _ = old.Record(tactics.Player1, action)
			cast := slices.IndexFunc(r.events, func(e tactics.Event) bool { _, isCast := e.(tactics.Cast); return isCast })
			doesSomething := cast >= 0 && len(r.outcomeOf(cast)) > 0
			expect.Equal(t, fmt.Sprint(cards.Card("near").Text(), " at ", at), now.Check(tactics.Player1, action) == nil, doesSomething)
		}
	}
}

// A reader holds the events of an action to the probes' texts, as a player would read them.
type reader struct {
	t      *testing.T
	before *tactics.State
	events []tactics.Event
	// givers has who gave each unit its charm.
	givers map[tactics.UnitID]tactics.Seat
	// checks counts how often each phrase was put to the test.
	checks map[string]int
}

func TestRandomCardsDoWhatTheirTextsSay(t *testing.T) {
	t.Parallel()
	checks := map[string]int{}
	for number := range uint64(1200) {
		seed := chance.Number(number)
		setup, _ := tactics.NewSetup(withProbes(t, seed), "probed", "probed")
		s := tactics.Start(setup, seed)
		r := reader{t: t, givers: map[tactics.UnitID]tactics.Seat{}, checks: checks}
		dice := seed.Branch(1).Dice()
		for actions := 0; actions < 300 && !s.Over(); actions++ {
			r.before = new(s)
			r.events, _ = s.RecordUpTo(300, s.Turn(), s.KnownTo(s.Turn()).RandomAction(&dice))
			r.read()
			if t.Failed() {
				t.Fatalf("set %d, from %s: %+v", number, r.before.Position(), r.events)
			}
		}
	}
	for _, phrase := range []string{"that unit", "the unit struck", "the unit that died", "this unit", "the bearer", "your avatar", "the enemy avatar",
		"friendly", "enemy creature", "on the bearer's side", "opposing the bearer", "attack", "aimed",
		"directly behind", "directly ahead of", "an enemy's facing"} {
		if checks[phrase] < 20 {
			t.Errorf("%q was put to the test only %d times", phrase, checks[phrase])
		}
	}
}

func (r *reader) read() {
	fired := map[tactics.UnitID]int{}
	for i, event := range r.events {
		switch e := event.(type) {
		case tactics.Equipped:
			r.givers[e.Unit.ID] = r.before.Turn()
		case tactics.Cast:
			if e.Spell.ID == "spell" || e.Spell.ID == "near" {
				r.checks["aimed"]++
				if len(r.outcomeOf(i)) == 0 {
					r.t.Errorf("%q did nothing on %v", e.Spell.Text(), e.At)
				}
				r.readFacing(e, r.outcomeOf(i))
			}
		case tactics.Triggered:
			if card, unit := r.probeOf(e); card != nil {
				r.readAbility(card, unit, e.Trigger, fired[e.Unit], r.outcomeOf(i))
				fired[e.Unit]++
			}
		}
	}
}

// readFacing holds "behind" to the side where the unit's owner started, or the caster for an empty tile.
func (r *reader) readFacing(cast tactics.Cast, outcomes []outcome) {
	owner := cmp.Or(r.before.Owner(cast.At), cast.Seat)
	forwards := map[tactics.Seat]int{tactics.Player1: 1, tactics.Player2: -1}[owner]
	for phrase, step := range map[string]int{"directly behind": -forwards, "directly ahead of": forwards} {
		if !strings.Contains(cast.Spell.Text(), phrase) {
			continue
		}
		r.checks[phrase]++
		if owner != cast.Seat {
			r.checks["an enemy's facing"]++
		}
		for _, got := range outcomes {
			if got.ID != 0 && got.At != tactics.TileAt(cast.At.Column()+step, cast.At.Row()) {
				r.t.Errorf("%q on %v acted on %v", cast.Spell.Text(), cast.At, got.At)
			}
		}
	}
}

// probeOf returns the probe whose ability was triggered, or nil if it may have been any other.
func (r *reader) probeOf(e tactics.Triggered) (*tactics.Card, tactics.Unit) {
	cards := r.before.Cards()
	units := r.before.OpenView().Units
	i := slices.IndexFunc(units, func(u tactics.Unit) bool { return u.ID == e.Unit })
	changed := slices.ContainsFunc(r.events, func(event tactics.Event) bool {
		switch event.(type) {
		case tactics.Equipped, tactics.Granted, tactics.TriggersDropped:
			return true
		}
		return false
	})
	if i < 0 || changed || units[i].Keywords.Has(tactics.Zeal) || e.Trigger != cards.Card("probe").Abilities[0].Trigger {
		return nil, tactics.Unit{}
	}
	u := units[i]
	hasItsOwn := slices.ContainsFunc(cards.Card(u.Card).Abilities, func(a tactics.Ability) bool { return a.Trigger == e.Trigger })
	switch {
	case u.Card == "probe" && u.Artifact == "":
		return cards.Card("probe"), u
	case u.Artifact == "charm" && !hasItsOwn:
		return cards.Card("charm"), u
	default:
		return nil, u
	}
}

// An outcome is the unit that an effect acted on. For a card added to a hand, it has only the Owner.
type outcome struct {
	tactics.Unit
	attackChange *int
}

// outcomeOf returns what the spell or ability that began with an event did.
func (r *reader) outcomeOf(start int) (outcomes []outcome) {
	for _, event := range r.events[start+1:] {
		switch e := event.(type) {
		case tactics.Hurt:
			return []outcome{{Unit: e.Unit}} // any death, or broken weapon, is the same unit's
		case tactics.Healed:
			outcomes = append(outcomes, outcome{Unit: e.Unit})
		case tactics.Buffed:
			outcomes = append(outcomes, outcome{e.Unit, &e.Attack})
		case tactics.Died:
			outcomes = append(outcomes, outcome{Unit: e.Unit})
		case tactics.Stunned:
			outcomes = append(outcomes, outcome{Unit: e.Unit})
		case tactics.Granted:
			outcomes = append(outcomes, outcome{Unit: e.Unit})
		case tactics.Dispelled:
			outcomes = append(outcomes, outcome{Unit: e.Unit})
		case tactics.Teleported:
			outcomes = append(outcomes, outcome{Unit: e.Unit})
		case tactics.Transformed:
			outcomes = append(outcomes, outcome{Unit: e.Was})
		case tactics.Added:
			outcomes = append(outcomes, outcome{Unit: tactics.Unit{Owner: e.Seat}})
		default:
			return outcomes
		}
	}
	return outcomes
}

// causes returns the other unit of each event that set off a unit's trigger, in order.
func (r *reader) causes(unit tactics.Unit, trigger tactics.Trigger) (others []tactics.Unit) {
	for _, event := range r.events {
		switch e := event.(type) {
		case tactics.Summoned:
			isFriend := e.Unit.Owner == unit.Owner
			if trigger == tactics.FriendSummoned && isFriend || trigger == tactics.EnemySummoned && !isFriend {
				others = append(others, e.Unit)
			}
		case tactics.Struck:
			if trigger == tactics.Strikes && e.Attacker.ID == unit.ID {
				others = append(others, e.Defender)
			}
		case tactics.Died:
			if trigger == tactics.Deathwatch {
				others = append(others, e.Unit)
			}
		}
	}
	return others
}

func (r *reader) readAbility(card *tactics.Card, unit tactics.Unit, trigger tactics.Trigger, number int, outcomes []outcome) {
	text := card.Text()[strings.LastIndex(card.Text(), ":"):]
	you := unit.Owner
	if card.ID == "charm" {
		you = r.givers[unit.ID] // a card's text speaks to whoever plays it
	}
	for _, got := range outcomes {
		is := func(want tactics.Unit) bool { return got.Owner == want.Owner && (got.ID == want.ID || got.ID == 0) }
		isCause := func() bool { return is(r.causes(unit, trigger)[number]) }
		isAvatar := got.ID == 0 || r.before.Cards().Card(got.Card).Kind == tactics.AvatarCard
		// The first phrase that the text has is its target.
		for _, c := range []struct {
			phrase string
			holds  func() bool
		}{
			{"that unit", isCause}, {"the unit struck", isCause}, {"the unit that died", isCause},
			{"your avatar", func() bool { return isAvatar && got.Owner == you }},
			{"the enemy avatar", func() bool { return isAvatar && got.Owner != you }},
			{"friendly", func() bool { return got.Owner == you }},
			{"enemy creature", func() bool { return got.Owner != you }},
			{"your hand", func() bool { return got.Owner == you }},
			{"opponent's hand", func() bool { return got.Owner != you }},
			{"on the bearer's side", func() bool { return got.Owner == unit.Owner }},
			{"opposing the bearer", func() bool { return got.Owner != unit.Owner }},
			{"the bearer's opponent", func() bool { return got.Owner != unit.Owner }},
			{"the bearer", func() bool { return is(unit) }},
			{"this unit", func() bool { return is(unit) }},
		} {
			if strings.Contains(text, c.phrase) {
				r.checks[c.phrase]++
				if !c.holds() {
					r.t.Errorf("%q on %+v acted on %+v", card.Text(), unit, got.Unit)
				}
				break
			}
		}
		var amount int
		if _, err := fmt.Sscanf(text, ": give %d attack", &amount); err == nil {
			r.checks["attack"]++
			if *got.attackChange != amount && got.Attack != 0 && got.Attack != tactics.MaxStat {
				r.t.Errorf("%q changed the attack of %+v by %d", card.Text(), got.Unit, *got.attackChange)
			}
		}
	}
}
