// Package tournament is the card game in the arena. Every two bots meet, and one
// bot alone plays itself.
package tournament

import (
	"gamehall/internal/hall/arena"
	"gamehall/internal/hall/record"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// New prepares a round robin with two or more decks.
func New(o arena.Options, cards *tactics.CardSet, decks []*tactics.Deck) (*arena.Tournament, error) {
	if _, err := arena.Entrants(o.Bots, ai.New); err != nil {
		return nil, err
	}
	content, err := record.NewContent(cards)
	s := &schedule{options: o, cards: cards, content: content, decks: decks, pairings: pairs(len(o.Bots))}
	for _, pair := range pairs(len(decks)) {
		s.deals = append(s.deals, pair, swapped(pair))
	}
	return arena.NewTournament(o, s), err
}

// A schedule has all of the first pairing's games, then all of the second's, and so on.
type schedule struct {
	options arena.Options
	cards   *tactics.CardSet
	content record.Content
	decks   []*tactics.Deck
	// pairings has the indexes of each two bots once, and deals has those of each two decks both ways round.
	pairings, deals [][2]int
	workers         []*worker
}

func pairs(n int) [][2]int {
	if n == 1 {
		return [][2]int{{0, 0}}
	}
	var all [][2]int
	for a := range n {
		for b := a + 1; b < n; b++ {
			all = append(all, [2]int{a, b})
		}
	}
	return all
}

func swapped(pair [2]int) [2]int { return [2]int{pair[1], pair[0]} }

// Games implements [arena.Schedule].
func (s *schedule) Games() int { return len(s.pairings) * s.options.Games }

// seating returns the bot and the deck in each seat of a game. Within a pairing the
// bots swap seats every game, and take the next deal of decks every two.
func (s *schedule) seating(game int) (bots, decks [2]int) {
	round := game % s.options.Games
	bots = s.pairings[game/s.options.Games]
	decks = s.deals[round/2%len(s.deals)]
	if round%2 == 1 {
		return swapped(bots), swapped(decks)
	}
	return bots, decks
}

// NewWorker implements [arena.Schedule].
func (s *schedule) NewWorker() arena.Worker {
	// Each worker has bots of its own, because a bot serves one goroutine at a time.
	entrants, _ := arena.Entrants(s.options.Bots, ai.New) // New has checked them
	w := &worker{schedule: s, entrants: entrants, sums: s.newSums()}
	s.workers = append(s.workers, w)
	return w
}
