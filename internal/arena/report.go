package arena

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"
)

// A Report is a tournament's result.
type Report struct {
	Games int `json:"games"`
	// Steps counts actions, or Pac-Man's frames in play.
	Steps int `json:"steps"`
	// Bots are in the order given.
	Bots  []Standing `json:"bots"`
	Decks []Matchup  `json:"decks,omitempty"`
	// Cards are best first.
	Cards []CardRate `json:"cards,omitempty"`
	// Forfeits are each bot's first few.
	Forfeits []Forfeit `json:"forfeitReasons,omitempty"`
}

// A Standing is one bot's result. Its forfeits are among its losses.
type Standing struct {
	Name string `json:"name"`
	Rate
	Forfeits  int      `json:"forfeits"`
	Rating    *Rating  `json:"rating,omitempty"`
	MeanScore *float64 `json:"meanScore,omitempty"`
}

// A Matchup is how one deck did against another.
type Matchup struct {
	Deck    string `json:"deck"`
	Against string `json:"against"`
	Rate
}

// A CardRate is how a player did in the games where they played a card.
type CardRate struct {
	Card string `json:"card"`
	Rate
}

// String returns the report as tables.
func (r *Report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d games, %d steps; intervals are 95%%\n", r.Games, r.Steps)
	table := func(heading string, rows []string) {
		if len(rows) > 0 {
			w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
			fmt.Fprintf(w, "\n%s\n%s\n", heading, strings.Join(rows, "\n"))
			_ = w.Flush() // a strings.Builder never fails
		}
	}
	const rates = "\twins\tlosses\twin rate\tinterval\t"
	var rows []string
	heading := "bot" + rates + "forfeits"
	for _, b := range r.Bots {
		row := fmt.Sprintf("%s%s%d", b.Name, b.columns(), b.Forfeits)
		if b.Rating != nil {
			heading, row = "bot"+rates+"forfeits\trating", fmt.Sprintf("%s\t%d ± %d", row, b.Rating.Elo, b.Rating.Margin)
		} else if b.MeanScore != nil {
			heading, row = "bot"+rates+"forfeits\tmean score", fmt.Sprintf("%s\t%.0f", row, *b.MeanScore)
		}
		rows = append(rows, row)
	}
	table(heading, rows)
	rows = nil
	for _, m := range r.Decks {
		rows = append(rows, m.Deck+"\t"+m.Against+m.columns()+m.bar())
	}
	table("deck\tagainst"+rates, rows)
	rows = nil
	for _, c := range r.Cards {
		rows = append(rows, c.Card+c.columns()+c.bar())
	}
	table("card, when played"+rates, rows)
	return text.String()
}

func (r Rate) columns() string {
	return fmt.Sprintf("\t%d\t%d\t%5.1f%%\t%.1f-%.1f%%\t", r.Wins, r.Losses, 100*r.WinRate, 100*r.Interval[0], 100*r.Interval[1])
}

func (r Rate) bar() string {
	const width = 20
	filled := int(math.Round(r.WinRate * width))
	return strings.Repeat("█", filled) + strings.Repeat("░", width-filled)
}
