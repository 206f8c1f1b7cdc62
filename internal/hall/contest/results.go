package contest

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gamehall/internal/hall/arena"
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

// A Report is a contest's result. Its bots are best first.
type Report struct {
	arena.Summary
	// Played counts the games of this run, and Reused those of earlier ones.
	Played int `json:"played"`
	Reused int `json:"reused"`
	out    string
}

// String implements [arena.Report].
func (r Report) String() string {
	return r.Summary.String() + fmt.Sprintf("\nplayed %d, reused %d; open %s\n", r.Played, r.Reused, source.Printable(filepath.Join(r.out, pageName)))
}

// A place is a bot in the standings.
type place struct {
	arena.Row
	bot *bot
}

// publish adds up the games, and writes the files for people to read.
func (c *Contest) publish() (Report, error) {
	tally := arena.NewTally(c.entrants())
	for i, f := range c.games {
		tally.Add(i+1, f.Bots, f.outcome)
	}
	summary := tally.Summary(c.game.Seats())
	places := c.rank(tally, summary)
	report := Report{Summary: summary, Played: c.Total, Reused: len(c.games) - c.Total, out: c.options.Out}
	report.Bots = nil
	var rows []arena.Row
	for _, p := range places {
		report.Bots = append(report.Bots, summary.Bots[p.bot.Index])
		rows = append(rows, p.Row)
	}
	return report, errors.Join(
		c.write(standingsName, func(w io.Writer) error { return arena.WriteStandings(w, rows) }),
		c.write(gamesName, c.writeGames),
		c.write(pageName, func(w io.Writer) error { return c.writePage(w, places, tally.Wins) }),
		c.writeWatchPages(),
	)
}

func (c *Contest) rank(tally *arena.Tally, summary arena.Summary) []*place {
	problems := map[string]string{}
	for _, forfeit := range slices.Backward(summary.Forfeits) {
		problems[forfeit.Bot] = forfeit.Cause
	}
	var places []*place
	for i, b := range c.bots {
		rating := tally.Records[i].ScoreRating()
		if elo := summary.Bots[i].Rating; elo != nil {
			rating = *elo
		}
		p := &place{arena.NewRow(b.Name, tally.Records[i], rating), b}
		p.Problem = problems[b.Name]
		places = append(places, p)
	}
	arena.Rank(places, func(p *place) *arena.Row { return &p.Row })
	return places
}

func (c *Contest) write(name string, fill func(io.Writer) error) error {
	var content bytes.Buffer
	if err := fill(&content); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(c.options.Out, name), content.Bytes(), 0o644)
}

// A gameRow is a game as the CSV and the page tell it.
type gameRow struct {
	Number                                       int
	First, Second, Winner, Ending, Score, Reason string
	Replay, Watch                                string
}

func (f *fixture) row(number int) gameRow {
	row := gameRow{Number: number, First: f.bots[0].Name, Ending: f.outcome.Ending, Replay: f.replayLink(), Watch: f.watchLink()}
	if len(f.bots) == 2 {
		row.Second = f.bots[1].Name
	} else {
		row.Score = strconv.Itoa(f.outcome.Score)
	}
	var reasons []string
	for i, b := range f.bots {
		if f.outcome.Winner == i+1 {
			row.Winner = b.Name
		}
		if fault := f.outcome.Faults[i]; fault != nil {
			row.Ending = "forfeit"
			reasons = append(reasons, fault.Remark(b.Name))
		}
	}
	row.Reason = strings.Join(reasons, " ")
	return row
}

func (c *Contest) writeGames(w io.Writer) error {
	text := arena.CSVText
	lines := [][]string{{"game", "first", "second", "winner", "ending", "replay", "score", "reason"}}
	for i, f := range c.games {
		r := f.row(i + 1)
		lines = append(lines, []string{strconv.Itoa(r.Number), text(r.First), text(r.Second), text(r.Winner), r.Ending, r.Replay, r.Score, text(r.Reason)})
	}
	return csv.NewWriter(w).WriteAll(lines)
}
