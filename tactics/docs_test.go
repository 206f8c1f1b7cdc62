package tactics_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

// between returns the part of a page of the manual from one mark to the next of another.
func between(t *testing.T, page, from, to string) string {
	t.Helper()
	data, err := os.ReadFile("../docs/" + page)
	if err != nil {
		t.Fatal(err)
	}
	_, rest, found := strings.Cut(strings.ReplaceAll(string(data), "\r", ""), from)
	if !found {
		t.Fatalf("%s lacks %q", page, from)
	}
	part, _, _ := strings.Cut(rest, to)
	return part
}

// wantRows checks that the table under a heading of tactics.md has just the rows that start so.
func wantRows(t *testing.T, heading string, rows []string) {
	t.Helper()
	section := between(t, "tactics.md", "\n## "+heading+"\n", "\n## ")
	for _, row := range rows {
		row = strings.Join(strings.Fields(row), " ")
		if !strings.Contains(section, "\n"+row) {
			t.Errorf("tactics.md lacks the row %s", row)
		}
	}
	expect.Equal(t, "the number of rows under "+heading, strings.Count(section, "\n| ")-1, len(rows))
}

func listedName(c *tactics.Card) string {
	if c.ID == tactics.IDOf(c.Name) {
		return c.Name
	}
	return fmt.Sprintf("%s (`%s`)", c.Name, c.ID)
}

func TestTheManualListsTheBuiltInSet(t *testing.T) {
	set := tactics.Builtin()
	var cards, decks, terms []string
	for _, c := range set.Cards() {
		cost, stats := fmt.Sprint(c.Cost), fmt.Sprint(c.Attack, "/", c.Health)
		if c.Kind == tactics.SpellCard {
			stats = "spell"
		} else if c.Kind != tactics.CreatureCard {
			cost = c.Kind.String()
		}
		cards = append(cards, fmt.Sprintf("| %s | %s | %s | %s |", listedName(c), cost, stats, c.Text()))
	}
	for _, d := range set.Decks() {
		var names []string
		for _, id := range d.Cards[:len(d.Cards)/2] {
			names = append(names, listedName(set.Card(id)))
		}
		decks = append(decks, fmt.Sprintf("| `%s` | %s | %s |", d.ID, d.About, strings.Join(names, ", ")))
	}
	for _, term := range tactics.Glossary() {
		terms = append(terms, fmt.Sprintf("| %s | %s", term.Name, term.Meaning))
	}
	wantRows(t, "Cards", cards)
	wantRows(t, "Decks", decks)
	wantRows(t, "Keywords", terms)
}

func TestTheManualsExampleReadsAsShown(t *testing.T) {
	set, problems := tactics.Builtin().Extend("embers.json", []byte(between(t, "cards.md", "```json\n", "```")))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	cards, decks := set.Added()
	var want strings.Builder
	fmt.Fprintf(&want, "embers.json: a card file with %d cards and %d deck\n", len(cards), len(decks))
	for _, c := range cards {
		kind := c.Kind.String()
		if c.Kind != tactics.SpellCard {
			kind = fmt.Sprintf("%d/%d %s", c.Attack, c.Health, kind)
		}
		fmt.Fprintf(&want, "  %s: %s, %d mana, %s. %s\n", c.ID, c.Name, c.Cost, kind, c.Text())
	}
	fmt.Fprintf(&want, "  deck %s: %s, %d cards\n", decks[0].ID, decks[0].Name, len(decks[0].Cards))
	expect.Equal(t, "the output shown", between(t, "cards.md", "$ gamehall check embers.json\n", "```"), want.String())
}
