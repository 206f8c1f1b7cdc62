package tactics_test

import (
	"slices"
	"testing"

	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

// No Go code knows of these.
const invented = `{"cards": [
	{"name": "Powder Mule", "cost": 2, "attack": 1, "health": 1, "abilities": [
		{"trigger": "dies", "effects": [{"effect": "damage", "amount": 3, "target": {"where": "beside"}}]}]},
	{"name": "Frost Adder", "cost": 3, "attack": 1, "health": 9, "abilities": [
		{"trigger": "strikes", "effects": [{"effect": "stun", "target": "other"}, {"effect": "buff", "attack": -2, "target": "other"}]}]},
	{"name": "Drill Sergeant", "cost": 3, "attack": 2, "health": 3, "abilities": [
		{"trigger": "friend-summoned", "effects": [{"effect": "grant", "keywords": ["rush"], "target": "other"}]},
		{"trigger": "turn-end", "effects": [{"effect": "heal", "amount": 2, "target": {"side": "friendly", "where": "row"}}]}]},
	{"name": "Hail of Darts", "cost": 2, "times": 2, "target": {"what": "creature", "side": "enemy"},
		"effects": [{"effect": "damage", "amount": 1}, {"effect": "gain-mana"}]},
	{"name": "Ember Urn", "cost": 1, "target": {"what": "creature", "side": "friendly"}, "effects": [
		{"effect": "equip", "charges": 2, "abilities": [
			{"trigger": "turn-start", "effects": [{"effect": "summon", "card": "Powder Mule", "target": {"where": "ahead"}}]}]}]},
	{"name": "Echo", "cost": 1, "attack": 1, "health": 20, "abilities": [
		{"trigger": "damaged", "effects": [{"effect": "heal", "amount": 1}, {"effect": "damage", "amount": 1}]}]}
], "decks": [{"name": "Invented", "copies": 3, "cards": [
	"powder-mule", "frost-adder", "drill-sergeant", "hail-of-darts", "ember-urn", "echo"]}]}`

func TestInventedCardsPlay(t *testing.T) {
	cards := boardtest.Cards(t, invented)
	fromBothSeats(t, scene{Cards: cards, Mine: "powder-mule@c3 wraithling@b3", Theirs: "hailstone-golem@d3 powder-mule@d4 avatar@e5"}, func(g *game) {
		g.do("attack c3 d3")
		g.shows("b3 empty", "d4 empty", "d3 empty", "e5 2/17")
	})
	fromBothSeats(t, scene{Cards: cards, Mine: "frost-adder@c3", Theirs: "hailstone-golem@d3"}, func(g *game) {
		g.do("attack c3 d3; end")
		g.shows("d3 2/5", "c3 1/7") // weakened before it countered
		g.refuses("move d3 e3", tactics.IsStunned)
	})
	fromBothSeats(t, scene{Cards: cards, Mine: "avatar@a1:2/9 drill-sergeant@e1:2/1", Hand: "serpenti"}, func(g *game) {
		g.do("play 1 f2; move f2 h2; end")
		g.shows("a1 2/11", "e1 2/1")
	})
	fromBothSeats(t, scene{Cards: cards, Theirs: "wraithling@e1 serpenti@e2", Hand: "hail-of-darts"}, func(g *game) {
		g.do("play 1 e1; place e2")
		g.shows("e1 empty", "e2 7/3")
		expect.Equal(g.t, "the mana", g.Mana(g.me), 9)
	})
	fromBothSeats(t, scene{Cards: cards, Mine: "serpenti@c3", Hand: "ember-urn"}, func(g *game) {
		g.do("play 1 c3; end")
		g.shows("d3 empty")
		g.do("end")
		g.shows("d3 my powder-mule")
	})
}

func TestInventedCardsHaveRulesText(t *testing.T) {
	cards := boardtest.Cards(t, invented)
	for id, want := range map[string]string{
		"powder-mule":    "When this unit dies: deal 3 damage to each unit beside this unit.",
		"frost-adder":    "When this unit deals a blow: stun the unit struck, then give -2 attack to the unit struck.",
		"drill-sergeant": "When another friendly unit arrives: give Rush to that unit. At the end of your turn: heal each friendly unit in the same row as this unit by 2.",
		"hail-of-darts":  "Deal 1 damage to an enemy creature, then you gain 1 mana, 2 times.",
		"ember-urn":      "Give an artifact with 2 charges to a friendly creature (it replaces any other, and has \"At the start of your turn: summon a 1/1 Powder Mule on the empty tile directly ahead of the bearer\").",
	} {
		expect.Equal(t, id, cards.Card(id).Text(), want)
	}
}

func TestEndlessTriggersStopAtTheLimitAndPlayGoesOn(t *testing.T) {
	fromBothSeats(t, scene{Cards: boardtest.Cards(t, invented), Theirs: "echo@e3", Hand: "truestrike"}, func(g *game) {
		events := g.do("play 1 e3")
		expect.Equal(g.t, "the players being told", events[len(events)-1], tactics.Event(tactics.TriggersDropped{}))
		triggers := slices.DeleteFunc(events, func(e tactics.Event) bool { _, ok := e.(tactics.Triggered); return !ok })
		expect.Equal(g.t, "the triggers", len(triggers), 1000)
		g.do("end")
	})
}
