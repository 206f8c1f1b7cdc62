// Package tournament is the card game in the arena.
package tournament

import (
	"fmt"

	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/arena"
	"gamehall/internal/hall/record"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// A game is the card game with some decks. It is an [arena.Game].
type game struct {
	cards   *tactics.CardSet
	content record.Content
	decks   []*tactics.Deck
	// deals has the indexes of each two decks, both ways round.
	deals  [][2]int
	tables []*table
}

// New returns the card game with two or more decks, every two of which meet.
func New(cards *tactics.CardSet, decks []*tactics.Deck) (arena.Game, error) {
	content, err := record.NewContent(cards)
	g := &game{cards: cards, content: content, decks: decks}
	for _, pair := range arena.Pairs(len(decks)) {
		g.deals = append(g.deals, pair, swapped(pair))
	}
	return g, err
}

func swapped(pair [2]int) [2]int { return [2]int{pair[1], pair[0]} }

// deal returns the deck in each seat of a round. Two bots swap seats every game, taking their
// decks along, and get the next deal every two.
func (g *game) deal(round int) [2]int {
	decks := g.deals[round/2%len(g.deals)]
	if round%2 == 1 {
		return swapped(decks)
	}
	return decks
}

func (*game) Name() string { return play.Name }

func (*game) Seats() int { return 2 }

func (*game) CheckBot(name string) error {
	_, err := ai.New(name)
	return err
}

func (g *game) Fingerprint() string {
	var decks []string
	for _, deck := range g.decks {
		decks = append(decks, deck.ID)
	}
	return fmt.Sprint(play.Name, tactics.RulesVersion, g.content.Hash, decks)
}

func (g *game) Flags(round int) []string {
	decks := g.deal(round)
	return []string{"--decks", g.decks[decks[0]].ID + "," + g.decks[decks[1]].ID}
}

func (g *game) NewTable(keepInputs bool) arena.Table {
	t := &table{game: g, keepInputs: keepInputs, bots: map[string]ai.Bot{}, sums: g.newSums()}
	// Each table has bots of its own, because a bot serves one goroutine at a time.
	for _, name := range ai.Names() {
		t.bots[name], _ = ai.New(name) // it knows its own names
	}
	g.tables = append(g.tables, t)
	return t
}
