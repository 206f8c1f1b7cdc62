package tactics

import (
	"fmt"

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
