package pacman

import (
	"fmt"
	"slices"
	"strings"

	"gamehall/chance"
)

// RulesVersion is the newest version of the rules. Each stored match names the
// version that it began under, and keeps it to the end.
//
// Raise it for any change that makes the same keys give a different game. Then
// put the new behaviour behind a test such as "s.rules >= 2", so that older
// matches still play the old way.
//
// Version 2 made # a wall and - a door. Under version 1 both are floor.
// Version 3 asks a bot at every centre, however fast Pac-Man goes.
const RulesVersion = 3

// StartUnder is [Start] under any version of the rules, from 1 to [RulesVersion].
func StartUnder(rules int, setup *Setup, seed chance.Seed) (State, error) {
	if rules < 1 || rules > RulesVersion {
		return State{}, fmt.Errorf("it was played under rules version %d, and this gamehall has versions up to %d", rules, RulesVersion)
	}
	if rules == 1 {
		var err error
		setup, err = setup.underRules1()
		if err != nil {
			return State{}, err
		}
	}
	return start(uint8(rules), setup, seed), nil
}

// underRules1 returns the setup as the first version of the rules read it.
func (s *Setup) underRules1() (*Setup, error) {
	text := strings.Join(s.Maze().FileRows(), "\n")
	old := strings.NewReplacer(string(joiningWall), string(floor), string(door), string(floor)).Replace(text)
	if old == text {
		return s, nil
	}
	maze, problems := ParseMaze("map", []byte(old))
	return &Setup{lives: s.lives, levels: s.levels, mazes: slices.Repeat([]*Maze{maze}, len(s.levels))}, problems.Err()
}

// RulesVersion returns the version of the rules that this game is played under.
func (s *State) RulesVersion() int { return int(s.rules) }
