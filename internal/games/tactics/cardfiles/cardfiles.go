// Package cardfiles reads card files and their pictures from disk, and says what
// card files and positions hold.
package cardfiles

import (
	"fmt"
	"strings"

	"gamehall/chance"
	"gamehall/internal/files"
	"gamehall/source"
	"gamehall/tactics"
)

// Cards reads a card file on top of the built-in set.
func Cards(name string) (*tactics.CardSet, source.Problems) {
	return files.Parse(name, tactics.Builtin().Extend)
}

// DescribeCards checks a card file, and says what it holds. The summary is empty if any problem is an error.
func DescribeCards(name string, data []byte) (string, source.Problems) {
	set, problems := tactics.Builtin().Extend(name, data)
	if set == nil {
		return "", problems
	}
	var text strings.Builder
	cards, decks := set.Added()
	_, warnings := Images(name, set)
	problems = append(problems, warnings...)
	fmt.Fprintf(&text, "%s: a card file with %s and %s\n", name, files.Count(len(cards), "card", "cards"), files.Count(len(decks), "deck", "decks"))
	for _, c := range cards {
		stats := fmt.Sprintf("%d/%d %v", c.Attack, c.Health, c.Kind)
		if c.Kind == tactics.SpellCard {
			stats = c.Kind.String()
		}
		fmt.Fprintf(&text, "  %s\n", strings.TrimSpace(fmt.Sprintf("%s: %s, %d mana, %s. %s", c.ID, c.Name, c.Cost, stats, c.Text())))
	}
	for _, d := range decks {
		fmt.Fprintf(&text, "  deck %s: %s, %d cards\n", d.ID, d.Name, len(d.Cards))
	}
	return text.String(), problems
}

// DescribePosition is [DescribeCards] for a position, which may use the cards of a set.
func DescribePosition(name string, data []byte, cards *tactics.CardSet) (string, source.Problems) {
	s, problems := tactics.ParsePosition(name, data, cards, chance.Number(1))
	if s == nil {
		return "", problems
	}
	v := s.OpenView()
	var text strings.Builder
	fmt.Fprintf(&text, "%s: a position in round %d with %d units; player %d is on turn, with %s\n",
		name, v.Round, len(v.Units), v.Turn, files.Count(len(v.Legal), "legal action", "legal actions"))
	for i, p := range v.Players {
		fmt.Fprintf(&text, "  player %d: %d health, %d mana, %d in hand, %d in the deck\n", i+1, p.Health, p.Mana, p.HandCount, p.DeckCount)
	}
	return text.String(), problems
}
