package boardtest

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/tactics"
)

type object = map[string]any

// An inventor makes up cards from every part of the language.
type inventor struct {
	dice       chance.Dice
	inArtifact bool
}

const inventedUnits, inventedSpells = 6, 4

// RandomCards returns the built-in set with ten invented cards, an avatar, and their deck "random".
func RandomCards(t testing.TB, seed chance.Seed) *tactics.CardSet {
	t.Helper()
	v := inventor{dice: seed.Dice()}
	cards := []object{{"name": "hero", "kind": "avatar", "attack": 2, "health": 15, "abilities": []object{v.ability(false)}}}
	var deck []string
	for i := range inventedUnits + inventedSpells {
		card := object{"name": fmt.Sprint("card-", i), "cost": v.dice.Roll(4)}
		if i < inventedUnits {
			card["attack"] = v.dice.Roll(5)
			card["health"] = 1 + v.dice.Roll(5)
			card["keywords"] = v.keyword()
			card["abilities"] = []object{v.ability(v.dice.Roll(2) == 0), v.ability(false)}
		} else {
			card["target"] = v.choice()
			if v.dice.Roll(5) == 0 {
				card["target"] = object{"what": "tile"}
			}
			card["times"] = 1 + v.dice.Roll(2)
			card["effects"] = []object{v.effect("chosen"), v.effect("chosen")}
		}
		cards = append(cards, card)
		deck = append(deck, fmt.Sprint(card["name"]))
	}
	file, err := json.Marshal(object{"cards": cards, "decks": []object{{"name": "random", "avatar": "hero", "copies": 2, "cards": deck}}})
	if err != nil {
		t.Fatal(err)
	}
	set, problems := tactics.Builtin().Extend("random.json", file)
	if set == nil {
		t.Fatal(problems)
	}
	return set
}

func (v *inventor) oneOf(words string) string {
	choices := strings.Fields(words)
	return choices[v.dice.Roll(len(choices))]
}

func (v *inventor) keyword() string {
	return v.oneOf("provoke ranged flying airdrop two-attacks rush zeal frenzy")
}

func (v *inventor) area() string {
	return v.oneOf("anywhere anywhere beside beside behind ahead left-and-right row column beside-friends")
}

func (v *inventor) choice() object {
	target := object{"what": v.oneOf("unit creature creature avatar"), "side": v.oneOf("either friendly enemy")}
	filters := []object{{}, {}, {}, {"damaged": true}, {"attackAtMost": 2}, {"attackAtLeast": 2}, {"keyword": v.keyword()}}
	maps.Copy(target, filters[v.dice.Roll(len(filters))])
	return target
}

func (v *inventor) ability(takesTarget bool) object {
	if takesTarget {
		return object{"trigger": "opening-gambit", "target": v.choice(), "effects": []object{v.effect("chosen"), v.effect("chosen self")}}
	}
	trigger := v.oneOf("opening-gambit deathwatch dies strikes damaged your-avatar-damaged your-spell enemy-spell friend-summoned enemy-summoned turn-start turn-end")
	effects := make([]object, 1+v.dice.Roll(2))
	for i := range effects {
		effects[i] = v.effect("self other other your-avatar enemy-avatar")
	}
	return object{"trigger": trigger, "effects": effects}
}

// artifactsAbility gives no further artifact, so that a card keeps to its limit of abilities.
func (v *inventor) artifactsAbility() object {
	v.inArtifact = true
	defer func() { v.inArtifact = false }()
	return v.ability(false)
}

func (v *inventor) effect(anchors string) object {
	kinds := "damage heal buff buff destroy stun grant summon draw gain-mana teleport dispel transform add-card"
	if !v.inArtifact {
		kinds += " equip equip"
	}
	kind := v.oneOf(kinds)
	e := object{"effect": kind, "target": v.oneOf(anchors)}
	if v.dice.Roll(3) == 0 {
		several := v.choice()
		several["where"] = v.area()
		several["pick"] = v.oneOf("all first random")
		e["target"] = several
	}
	switch kind {
	case "damage", "heal":
		e["amount"] = 1 + v.dice.Roll(3)
	case "buff":
		e["attack"] = v.oneOf("-2 1 3")
		if v.dice.Roll(2) == 0 {
			e["health"] = v.dice.Roll(5) - 2
		} else {
			e["until"] = "turn-end"
		}
	case "grant":
		e["keywords"] = v.keyword()
		if v.dice.Roll(2) == 0 {
			e["until"] = "turn-end"
		}
	case "equip":
		e["charges"] = 2
		e["attack"] = v.dice.Roll(3)
		e["abilities"] = []object{v.artifactsAbility()}
	case "summon":
		e["card"] = fmt.Sprint("card-", v.dice.Roll(inventedUnits))
		if v.dice.Roll(2) == 0 {
			e["target"] = object{"where": v.area(), "pick": "random"}
		} else {
			e["target"] = v.oneOf(anchors)
		}
	case "transform":
		e["card"] = fmt.Sprint("card-", v.dice.Roll(inventedUnits))
	case "add-card":
		e["card"] = fmt.Sprint("card-", v.dice.Roll(inventedUnits+inventedSpells))
	case "teleport":
		e["to"] = object{"where": v.area(), "pick": v.oneOf("first random")}
	}
	return e
}
