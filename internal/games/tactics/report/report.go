// Package report says how the decks and the cards did in the arena.
package report

import (
	"cmp"
	"slices"

	"gamehall/internal/bots"
	"gamehall/internal/bots/arena"
	"gamehall/internal/bots/rating"
	"gamehall/internal/games/tactics/episode"
	"gamehall/tactics"
)

// A Report says how the bots, the decks and the cards did.
type Report struct {
	arena.Summary
	// FirstPlayer is how whoever went first did.
	FirstPlayer rating.Rate `json:"firstPlayer"`
	Decks       []Matchup   `json:"decks,omitempty"`
	// Cards are best first.
	Cards []CardRate `json:"cards,omitempty"`
}

// A Matchup is how one deck did against another.
type Matchup struct {
	Deck    string `json:"deck"`
	Against string `json:"against"`
	rating.Rate
}

// A CardRate is how a player did in the games where they played a card.
type CardRate struct {
	Card string `json:"card"`
	rating.Rate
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
		arena.Tabulate("seat\t"+rating.RateHeading+"\t", []string{"first player\t" + r.FirstPlayer.Columns() + "\t" + r.FirstPlayer.Bar()}) +
		arena.Tabulate("deck\tagainst\t"+rating.RateHeading+"\t", decks) +
		arena.Tabulate("card, when played\t"+rating.RateHeading+"\t", cards)
}

// A Counter keeps the figures of a [Report]. It is an [arena.Counter].
type Counter struct {
	cards *tactics.CardSet
	decks []string
	// deckWins are by the ids of the winner's deck and the loser's.
	deckWins map[[2]string]int
	seatWins [2]int
	// cardWins and cardLosses are by the card's number.
	cardWins, cardLosses []int
}

// NewCounter returns a counter for games between some decks of a set.
func NewCounter(cards *tactics.CardSet, decks []string) *Counter {
	numbers := len(cards.Cards()) + 1 // they count from 1
	return &Counter{cards: cards, decks: decks, deckWins: map[[2]string]int{}, cardWins: make([]int, numbers), cardLosses: make([]int, numbers)}
}

// Count implements [arena.Counter].
func (c *Counter) Count(played bots.Episode, outcome bots.Outcome) {
	winner := tactics.Seat(outcome.Winner)
	if winner == tactics.Nobody {
		return
	}
	game := played.(*episode.Episode)
	decks := game.DeckIDs()
	c.seatWins[winner.Index()]++
	c.deckWins[[2]string{decks[winner.Index()], decks[winner.Opponent().Index()]}]++
	cards := game.Played()
	for i, card := range cards {
		switch {
		case slices.Contains(cards[:i], card): // a card counts once in a game
		case card.Seat == winner:
			c.cardWins[card.Card]++
		default:
			c.cardLosses[card.Card]++
		}
	}
}

// Report implements [arena.Counter].
func (c *Counter) Report(summary arena.Summary) arena.Report {
	firstPlayer := rating.NewRate(c.seatWins[0], c.seatWins[1])
	return Report{Summary: summary, FirstPlayer: firstPlayer, Decks: c.matchups(), Cards: c.cardRates()}
}

func (c *Counter) matchups() (all []Matchup) {
	for _, deck := range c.decks {
		for _, against := range c.decks {
			if deck != against {
				wins := c.deckWins[[2]string{deck, against}]
				losses := c.deckWins[[2]string{against, deck}]
				all = append(all, Matchup{deck, against, rating.NewRate(wins, losses)})
			}
		}
	}
	return all
}

func (c *Counter) cardRates() (all []CardRate) {
	for _, card := range c.cards.Cards() {
		rate := rating.NewRate(c.cardWins[card.Number()], c.cardLosses[card.Number()])
		if rate.Wins+rate.Losses > 0 {
			all = append(all, CardRate{card.ID, rate})
		}
	}
	slices.SortStableFunc(all, func(a, b CardRate) int { return cmp.Compare(b.WinRate, a.WinRate) })
	return all
}
