package tournament

import (
	"cmp"
	"slices"

	"gamehall/internal/hall/arena"
)

// A Report says how the bots, the decks and the cards did.
type Report struct {
	arena.Summary
	// FirstPlayer is how whoever went first did.
	FirstPlayer arena.Rate `json:"firstPlayer"`
	Decks       []Matchup  `json:"decks,omitempty"`
	// Cards are best first.
	Cards []CardRate `json:"cards,omitempty"`
}

// A Matchup is how one deck did against another.
type Matchup struct {
	Deck    string `json:"deck"`
	Against string `json:"against"`
	arena.Rate
}

// A CardRate is how a player did in the games where they played a card.
type CardRate struct {
	Card string `json:"card"`
	arena.Rate
}

// String implements [arena.Report].
func (r Report) String() string {
	var decks, cards []string
	for _, m := range r.Decks {
		decks = append(decks, m.Deck+"\t"+m.Against+"\t"+m.Columns()+"\t"+m.Bar())
	}
	for _, c := range r.Cards {
		cards = append(cards, c.Card+"\t"+c.Columns()+"\t"+c.Bar())
	}
	return r.Summary.String() +
		arena.Tabulate("seat\t"+arena.RateHeading+"\t", []string{"first player\t" + r.FirstPlayer.Columns() + "\t" + r.FirstPlayer.Bar()}) +
		arena.Tabulate("deck\tagainst\t"+arena.RateHeading+"\t", decks) +
		arena.Tabulate("card, when played\t"+arena.RateHeading+"\t", cards)
}

// sums count the results of some games.
type sums struct {
	decks    arena.Wins
	seatWins [2]int
	// cardWins and cardLosses are by the card's number.
	cardWins, cardLosses []int
}

func (g *game) newSums() sums {
	numbers := len(g.cards.Cards()) + 1 // they count from 1
	return sums{
		decks:      arena.NewWins(len(g.decks)),
		cardWins:   make([]int, numbers),
		cardLosses: make([]int, numbers),
	}
}

func (s *sums) count(winner, loser *seat) {
	s.decks[winner.deck][loser.deck]++
	for _, card := range winner.played {
		s.cardWins[card]++
	}
	for _, card := range loser.played {
		s.cardLosses[card]++
	}
}

func (s *sums) add(other sums) {
	s.decks.Add(other.decks)
	s.seatWins[0] += other.seatWins[0]
	s.seatWins[1] += other.seatWins[1]
	for card := range s.cardWins {
		s.cardWins[card] += other.cardWins[card]
		s.cardLosses[card] += other.cardLosses[card]
	}
}

func (g *game) Report(summary arena.Summary) arena.Report {
	total := g.newSums()
	for _, t := range g.tables {
		total.add(t.sums)
	}
	firstPlayer := arena.NewRate(total.seatWins[0], total.seatWins[1])
	return Report{Summary: summary, FirstPlayer: firstPlayer, Decks: g.matchups(total.decks), Cards: g.cardRates(total)}
}

func (g *game) matchups(wins arena.Wins) []Matchup {
	var all []Matchup
	for a, deck := range g.decks {
		for b, against := range g.decks {
			if a != b {
				all = append(all, Matchup{deck.ID, against.ID, arena.NewRate(wins[a][b], wins[b][a])})
			}
		}
	}
	return all
}

func (g *game) cardRates(total sums) []CardRate {
	var all []CardRate
	for _, card := range g.cards.Cards() {
		rate := arena.NewRate(total.cardWins[card.Number()], total.cardLosses[card.Number()])
		if rate.Wins+rate.Losses > 0 {
			all = append(all, CardRate{card.ID, rate})
		}
	}
	slices.SortStableFunc(all, func(a, b CardRate) int { return cmp.Compare(b.WinRate, a.WinRate) })
	return all
}
