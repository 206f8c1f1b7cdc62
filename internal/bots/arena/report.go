package arena

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"gamehall/internal/bots/rating"
	"gamehall/internal/files"
	"gamehall/source"
)

// A Report is a tournament's result. It marshals as JSON. A game with tables of its
// own makes one by embedding a [Summary].
type Report interface {
	// String returns the report as tables.
	String() string
	// Common returns the part that every game has.
	Common() Summary
	// Complaints returns the lines that say what went wrong for some bots.
	Complaints() string
}

// A Summary is what every game reports.
type Summary struct {
	Games int `json:"games"`
	// Steps counts actions, or frames in play.
	Steps int `json:"steps"`
	// Bots are in the order given.
	Bots []Standing `json:"bots"`
	// Forfeits are each bot's first few.
	Forfeits []Forfeit `json:"forfeitReasons,omitempty"`
}

// A Standing is one bot's result. Its forfeits are among its losses.
type Standing struct {
	Name string `json:"name"`
	// ID is a student's number, and Problem is why a bot forfeited or did not play. Only a run with a folder of results has them.
	ID      string `json:"id,omitempty"`
	Problem string `json:"problem,omitempty"`
	rating.Rate
	Forfeits  int            `json:"forfeits"`
	Rating    *rating.Rating `json:"rating,omitempty"`
	MeanScore *float64       `json:"meanScore,omitempty"`
}

// Common implements [Report].
func (s Summary) Common() Summary { return s }

// Complaints implements [Report], with the details of each bot's first forfeit.
func (s Summary) Complaints() string {
	var text strings.Builder
	explained := map[string]bool{}
	for _, f := range s.Forfeits {
		fmt.Fprintln(&text, source.Printable(fmt.Sprintf("%s forfeited game %d: %s", f.Bot, f.Game, f.Reason)))
		if !explained[f.Bot] {
			text.WriteString(f.Details())
		}
		explained[f.Bot] = true
	}
	return text.String()
}

// String implements [Report].
func (s Summary) String() string {
	heading := "bot\t" + rating.RateHeading + "\tforfeits"
	if s.Bots[0].Rating != nil {
		heading += "\trating"
	} else if s.Bots[0].MeanScore != nil {
		heading += "\tmean score"
	}
	var rows []string
	for _, bot := range s.Bots {
		rows = append(rows, bot.row())
	}
	return fmt.Sprintf("%s, %d steps; intervals are 95%%\n", files.Count(s.Games, "game", "games"), s.Steps) + Tabulate(heading, rows)
}

func (s Standing) row() string {
	row := fmt.Sprintf("%s\t%s\t%d", source.Printable(s.Name), s.Columns(), s.Forfeits)
	if s.Rating != nil {
		row += fmt.Sprintf("\t%d ± %d", s.Rating.Elo, s.Rating.Margin)
	} else if s.MeanScore != nil {
		row += fmt.Sprintf("\t%.0f", *s.MeanScore)
	}
	return row
}

// Tabulate lines up rows whose cells have tabs between them. With no rows it is empty.
func Tabulate(heading string, rows []string) string {
	if len(rows) == 0 {
		return ""
	}
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "\n%s\n%s\n", heading, strings.Join(rows, "\n"))
	_ = w.Flush() // a strings.Builder never fails
	return text.String()
}
