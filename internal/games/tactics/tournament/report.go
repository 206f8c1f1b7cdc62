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
		arena.Table("seat\t"+arena.RateHeading+"\t", []string{"first player\t" + r.FirstPlayer.Columns() + "\t" + r.FirstPlayer.Bar()}) +
		arena.Table("deck\tagainst\t"+arena.RateHeading+"\t", decks) +
		arena.Table("card, when played\t"+arena.RateHeading+"\t", cards)
}

// sums count the results of some games.
type sums struct {
	bots, decks arena.Wins
	seatWins    [2]int
	// cardWins and cardLosses are by the card's number.
	cardWins, cardLosses []int
}

func (s *schedule) newSums() sums {
	numbers := len(s.cards.Cards()) + 1 // they count from 1
	return sums{
		bots:       arena.NewWins(len(s.options.Bots)),
		decks:      arena.NewWins(len(s.decks)),
		cardWins:   make([]int, numbers),
		cardLosses: make([]int, numbers),
	}
}

func (s *sums) count(winner, loser *seat) {
	s.bots[winner.bot][loser.bot]++
	s.decks[winner.deck][loser.deck]++
	for _, card := range winner.played {
		s.cardWins[card]++
	}
	for _, card := range loser.played {
		s.cardLosses[card]++
	}
}

func (s *sums) add(other sums) {
	s.bots.Add(other.bots)
	s.decks.Add(other.decks)
	s.seatWins[0] += other.seatWins[0]
	s.seatWins[1] += other.seatWins[1]
	for card := range s.cardWins {
		s.cardWins[card] += other.cardWins[card]
		s.cardLosses[card] += other.cardLosses[card]
	}
}

// Report implements [arena.Schedule].
func (s *schedule) Report(summary arena.Summary) arena.Report {
	total := s.newSums()
	for _, w := range s.workers {
		total.add(w.sums)
	}
	for bot, rating := range total.bots.Ratings() {
		summary.Bots[bot].Rate = total.bots.Rate(bot)
		if len(summary.Bots) > 1 {
			summary.Bots[bot].Rating = &rating
		}
	}
	firstPlayer := arena.NewRate(total.seatWins[0], total.seatWins[1])
	return Report{Summary: summary, FirstPlayer: firstPlayer, Decks: s.matchups(total.decks), Cards: s.cardRates(total)}
}

func (s *schedule) matchups(wins arena.Wins) []Matchup {
	var all []Matchup
	for a, deck := range s.decks {
		for b, against := range s.decks {
			if a != b {
				all = append(all, Matchup{deck.ID, against.ID, arena.NewRate(wins[a][b], wins[b][a])})
			}
		}
	}
	return all
}

func (s *schedule) cardRates(total sums) []CardRate {
	var all []CardRate
	for _, card := range s.cards.Cards() {
		rate := arena.NewRate(total.cardWins[card.Number()], total.cardLosses[card.Number()])
		if rate.Wins+rate.Losses > 0 {
			all = append(all, CardRate{card.ID, rate})
		}
	}
	slices.SortStableFunc(all, func(a, b CardRate) int { return cmp.Compare(b.WinRate, a.WinRate) })
	return all
}
