package tactics

import (
	"encoding/json"
	"fmt"
	"slices"

	"gamehall/chance"
)

// RulesVersion is the newest version of the rules. Each stored match names the
// version that it began under, and keeps it to the end.
//
// Raise it for any change that makes the same actions give a different game. Then
// put the new behaviour behind a test such as "s.rules >= 2", so that older
// matches still play the old way.
//
// docs/cards.md says how the earlier versions differ.
const RulesVersion = 3

// StartUnder is [Start] under any version of the rules, from 1 to [RulesVersion].
func StartUnder(rules int, setup Setup, seed chance.Seed) (State, error) {
	if err := checkVersion(rules); err != nil {
		return State{}, err
	}
	return start(uint8(rules), setup, seed), nil
}

// StartFrom is [StartUnder] for a game that begins at a position file.
func StartFrom(rules int, cards *CardSet, position []byte, seed chance.Seed) (State, error) {
	if err := checkVersion(rules); err != nil {
		return State{}, err
	}
	s, problems := ParsePosition("position", position, cards, seed)
	if s == nil {
		return State{}, problems
	}
	s.rules = uint8(rules)
	return *s, nil
}

func checkVersion(rules int) error {
	if rules < 1 || rules > RulesVersion {
		return fmt.Errorf("it was played under rules version %d, and this gamehall has versions up to %d", rules, RulesVersion)
	}
	return nil
}

// RulesVersion returns the version of the rules that this game is played under.
func (s *State) RulesVersion() int { return int(s.rules) }

// earlierCards are the built-in cards that version 3 changed, as they were before.
const earlierCards = `{"cards": [
	{"name": "Whirling Sentry", "cost": 4, "attack": 3, "health": 4, "keywords": ["frenzy"]},
	{"name": "Bolt Thrower", "cost": 3, "attack": 2, "health": 4, "abilities": [{"trigger": "opening-gambit",
		"target": {"side": "enemy", "keyword": "provoke"}, "effects": [{"effect": "damage", "amount": 4, "target": "chosen"}]}]}]}`

// AsUnder returns the set that the same card file gave under a version of the rules. It
// differs in any built-in card that has changed since, and that the file leaves alone.
func (s *CardSet) AsUnder(rules int) *CardSet {
	if rules >= 3 {
		return s
	}
	earlier, _ := Builtin().Extend("earlier cards", []byte(earlierCards)) // a test reads it
	changed, _ := earlier.Added()
	changed = slices.DeleteFunc(changed, func(c *Card) bool { return slices.Contains(s.addedCards, c.ID) && s != Builtin() })
	file, _ := json.Marshal(map[string]any{"cards": changed}) // cards always marshal
	set, _ := s.Extend("earlier cards", file)                 // they name no other card
	return set
}
