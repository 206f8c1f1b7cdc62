package rating

import (
	"cmp"
	"slices"
	"strconv"

	"gamehall/internal/bots"
)

// A Row is one bot in a ranked table. Its rating is its mean score, in a game for one.
type Row struct {
	Rank     int    `json:"rank"`
	Name     string `json:"name"`
	Wins     int    `json:"wins"`
	Losses   int    `json:"losses"`
	Forfeits int    `json:"forfeits"`
	Rating   int    `json:"rating"`
	Margin   int    `json:"margin"`
	// Problem is why it forfeited, the first time or the latest.
	Problem string `json:"problem,omitempty"`
}

// NewRow returns a row that has yet to be ranked.
func NewRow(name string, r Record, rating Rating) Row {
	return Row{Name: name, Wins: r.Wins, Losses: r.Losses, Forfeits: r.Forfeits, Rating: rating.Elo, Margin: rating.Margin}
}

// Rank sorts some items by their rows, best first, and numbers the rows. Equals share a rank.
func Rank[T any](game *bots.Game, items []T, rowOf func(T) *Row) {
	compare := func(a, b *Row) int {
		byRating := cmp.Compare(b.Rating, a.Rating)
		if game.Defends {
			byRating = -byRating
		}
		return cmp.Or(byRating, cmp.Compare(b.Wins, a.Wins), cmp.Compare(a.Forfeits, b.Forfeits))
	}
	slices.SortStableFunc(items, func(a, b T) int { return compare(rowOf(a), rowOf(b)) })
	for i, item := range items {
		row := rowOf(item)
		row.Rank = i + 1
		if i > 0 && compare(rowOf(items[i-1]), row) == 0 {
			row.Rank = rowOf(items[i-1]).Rank
		}
	}
}

// Heading returns the names of the cells of a [Row].
func Heading() []string {
	return []string{"rank", "name", "wins", "losses", "forfeits", "rating", "margin", "problem"}
}

// Cells returns a ranked row as a line of CSV.
func (r Row) Cells() []string {
	return []string{
		strconv.Itoa(r.Rank), CSVText(r.Name), strconv.Itoa(r.Wins), strconv.Itoa(r.Losses), strconv.Itoa(r.Forfeits),
		strconv.Itoa(r.Rating), strconv.Itoa(r.Margin), CSVText(r.Problem),
	}
}
