package arena

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"gamehall/internal/bots/rating"
	"gamehall/source"
)

// What a folder of results holds.
const (
	standingsName = "standings.csv"
	gamesName     = "games.csv"
	pageName      = "index.html"
	replaysFolder = "replays"
	logsFolder    = "logs"
	watchFolder   = "watch"
)

// A contestReport is a [Report] whose bots are best first.
type contestReport struct {
	Summary
	// Played counts the games of this run, and Reused those of earlier ones.
	Played int `json:"played"`
	Reused int `json:"reused"`
	out    string
}

// String implements [Report].
func (r contestReport) String() string {
	return r.Summary.String() + fmt.Sprintf("\nplayed %d, reused %d; open %s\n", r.Played, r.Reused, source.Printable(filepath.Join(r.out, pageName)))
}

// A place is a bot in the standings.
type place struct {
	rating.Row
	bot *entry
}

// publish adds up the games, and writes the files for people to read.
func (c *contest) publish() (Report, error) {
	tally := newTally(c.entrants())
	for i, g := range c.games {
		tally.add(i+1, g.seats, g.outcome)
	}
	summary := tally.summary(c.Setup.Seats)
	places := c.rank(tally, summary)
	report := contestReport{Summary: summary, Played: c.total, Reused: len(c.games) - c.total, out: c.Out}
	report.Bots = nil
	var rows []rating.Row
	for _, p := range places {
		report.Bots = append(report.Bots, summary.Bots[p.bot.index])
		rows = append(rows, p.Row)
	}
	return report, errors.Join(
		c.write(standingsName, func(w io.Writer) error { return rating.WriteStandings(w, rows) }),
		c.write(gamesName, c.writeGames),
		c.write(pageName, func(w io.Writer) error { return c.writePage(w, places, tally.wins) }),
		c.writeWatchPages(),
	)
}

func (c *contest) rank(tally *tally, summary Summary) []*place {
	var places []*place
	for i, b := range c.entries {
		strength := tally.records[i].ScoreRating()
		if elo := summary.Bots[i].Rating; elo != nil {
			strength = *elo
		}
		p := &place{rating.NewRow(b.Name, tally.records[i], strength), b}
		if forfeits := tally.forfeits[i]; forfeits != nil {
			p.Problem = forfeits[0].Cause
		}
		places = append(places, p)
	}
	rating.Rank(places, func(p *place) *rating.Row { return &p.Row })
	return places
}

func (c *contest) write(name string, fill func(io.Writer) error) error {
	var content bytes.Buffer
	if err := fill(&content); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(c.Out, name), content.Bytes(), 0o644)
}

// A gameRow is a game as the CSV and the page tell it.
type gameRow struct {
	Number                                       int
	First, Second, Winner, Ending, Score, Reason string
	Replay, Watch                                string
}

func (g *game) row(number int) gameRow {
	row := gameRow{Number: number, First: g.entries[0].Name, Ending: g.outcome.Ending, Replay: g.replayLink(), Watch: g.watchLink()}
	if len(g.entries) == 2 {
		row.Second = g.entries[1].Name
	} else {
		row.Score = strconv.Itoa(g.outcome.Score)
	}
	if winner := g.outcome.Winner; winner != 0 {
		row.Winner = g.entries[winner-1].Name
	}
	row.Reason = g.outcome.Forfeits([]string{row.First, row.Second})
	if row.Reason != "" {
		row.Ending = "forfeit"
	}
	return row
}

func (c *contest) writeGames(w io.Writer) error {
	text := rating.CSVText
	lines := [][]string{{"game", "first", "second", "winner", "ending", "replay", "score", "reason"}}
	for i, g := range c.games {
		r := g.row(i + 1)
		lines = append(lines, []string{strconv.Itoa(r.Number), text(r.First), text(r.Second), text(r.Winner), r.Ending, r.Replay, r.Score, text(r.Reason)})
	}
	return csv.NewWriter(w).WriteAll(lines)
}
