package tactics

import (
	"encoding/json"
	"fmt"
	"slices"
)

// Keywords are a set of the standing rules that a unit may have.
type Keywords uint8

// The keywords, each a set of one.
const (
	Provoke Keywords = 1 << iota
	Ranged
	Flying
	Airdrop
	TwoAttacks
	Rush
	Zeal
	Frenzy
)

var keywordNames = []string{"provoke", "ranged", "flying", "airdrop", "two-attacks", "rush", "zeal", "frenzy"}

// zeal is the one keyword that is a triggered ability.
var zeal = Ability{Trigger: YourAvatarDamaged, Effects: []Effect{{Kind: Buff, Attack: 2, Target: Target{Where: At}}}}

// Has reports whether any of the given keywords is in the set.
func (k Keywords) Has(some Keywords) bool { return k&some != 0 }

// Names returns the keywords as a card file spells them.
func (k Keywords) Names() []string {
	names := []string{}
	for i, name := range keywordNames {
		if k.Has(1 << i) {
			names = append(names, name)
		}
	}
	return names
}

// Titles returns the keywords as rules text spells them.
func (k Keywords) Titles() (titles []string) {
	for i := range keywordNames {
		if k.Has(1 << i) {
			titles = append(titles, glossary[i].Name)
		}
	}
	return titles
}

// MarshalJSON returns the list of names.
func (k Keywords) MarshalJSON() ([]byte, error) { return json.Marshal(k.Names()) }

// UnmarshalJSON reads a list of names.
func (k *Keywords) UnmarshalJSON(data []byte) error {
	var names []string
	if err := json.Unmarshal(data, &names); err != nil {
		return err
	}
	*k = 0
	for _, name := range names {
		i := slices.Index(keywordNames, name)
		if i < 0 {
			return fmt.Errorf("unknown keyword %q", name)
		}
		*k |= 1 << i
	}
	return nil
}

// A Term is a word in rules text, with its meaning.
type Term struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Meaning string `json:"meaning"`
}

// Glossary returns the keywords, in the order of their bits, and then the other
// terms that cards and the board use.
func Glossary() []Term { return slices.Clone(glossary) }

var glossary = []Term{
	{"provoke", "Provoke", "Enemies beside it cannot move, and may attack only provokers beside them."},
	{"ranged", "Ranged", "Attacks, and counters, any enemy on the board."},
	{"flying", "Flying", "Moves to any empty tile."},
	{"airdrop", "Airdrop", "May be summoned on any empty tile."},
	{"two-attacks", "Two attacks", "Attacks twice a turn, but cannot move after the first."},
	{"rush", "Rush", "May move and attack on the turn it is summoned."},
	{"zeal", "Zeal", "Gains +2 attack each time its owner's avatar takes damage."},
	{"frenzy", "Frenzy", "Its attack on a neighbour also strikes the other enemies beside it. Only the one attacked counters."},
	{"stunned", "Stunned", "Cannot move or attack in its owner's next turn, but still counters."},
	{"deathwatch", "Deathwatch", "Happens when any other unit dies, on either side."},
	{"opening-gambit", "Opening Gambit", "Happens once, when this unit is played from the hand."},
	{"charges", "Charges", "An artifact works while it has charges, and loses one each time its bearer takes damage."},
	{"dispel", "Dispel", "Takes away a unit's bonuses, keywords, abilities and artifact. Damage stays, but it never kills."},
}
