package arena

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"gamehall/internal/bots"
	"gamehall/internal/bots/rating"
	"gamehall/internal/bots/submissions"
	"gamehall/internal/files"
	"gamehall/source"
)

// What a folder of results holds. The site has its own tables and replays, and the page.
const (
	standingsName  = "standings.csv"
	gamesName      = "games.csv"
	leftOutName    = "left-out.csv"
	replaysFolder  = "replays"
	logsFolder     = "logs"
	feedbackFolder = "feedback"
	siteFolder     = "site"
	pageName       = "index.html"
	watchFolder    = "watch"
)

// A contestReport is a [Report] whose bots are best first.
type contestReport struct {
	Summary
	// Played counts the games of this run, and Reused those of earlier ones.
	Played  int                   `json:"played"`
	Reused  int                   `json:"reused"`
	LeftOut []submissions.LeftOut `json:"leftOut,omitempty"`
	Warning string                `json:"warning,omitempty"`
	out     string
}

// String implements [Report].
func (r contestReport) String() string {
	return r.Summary.String() + fmt.Sprintf("\nplayed %d, reused %d; open %s\n", r.Played, r.Reused, source.Printable(filepath.Join(r.out, siteFolder, pageName)))
}

// Complaints implements [Report] with one line for each, as the details are in the logs.
func (r contestReport) Complaints() string {
	const mostLeftOut = 10
	var text strings.Builder
	say := func(format string, args ...any) { fmt.Fprintln(&text, source.Printable(fmt.Sprintf(format, args...))) }
	for _, l := range r.LeftOut[:min(len(r.LeftOut), mostLeftOut)] {
		say("left out %s", strings.TrimPrefix(l.Student+": "+l.String(), ": "))
	}
	if more := len(r.LeftOut) - mostLeftOut; more > 0 {
		say("left out %d more; see %s", more, filepath.Join(r.out, leftOutName))
	}
	for _, bot := range r.Bots {
		if bot.Forfeits > 0 {
			say("%s forfeited %s: %s", bot.Name, files.Count(bot.Forfeits, "game", "games"), bot.Problem)
		} else if bot.Problem != "" {
			say("%s did not play: %s", bot.Name, bot.Problem)
		}
	}
	if r.Warning != "" {
		say("warning: %s", r.Warning)
	}
	return text.String()
}

// publish adds up the games, and writes the files for people to read.
func (c *contest) publish(ctx context.Context) (Report, error) {
	s := c.addUp()
	report := contestReport{Summary: s.summary, Played: len(c.unplayed()), out: c.Out}
	report.Reused = len(c.games) - report.Played
	if c.class != nil {
		report.LeftOut = c.class.LeftOut
	}
	if c.seeds.AreOld {
		report.Warning = oldSeedsWarning
	}
	return report, errors.Join(
		c.writeCSV(standingsName, c.gradebook(s)),
		c.writeCSV(gamesName, gamesTable(c.gameRows((*game).row))),
		c.writeCSV(leftOutName, leftOutTable(report.LeftOut)),
		c.writeFeedback(s),
		c.writeSite(ctx, s),
		c.removeOldPages(),
	)
}

// write makes a file, whose name has slashes, in the folder of results.
func (c *contest) write(name string, fill func(io.Writer) error) error {
	var content bytes.Buffer
	if err := fill(&content); err != nil {
		return err
	}
	path := filepath.Join(c.Out, name)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content.Bytes(), 0o644))
}

func (c *contest) writeCSV(name string, lines [][]string) error {
	return c.write(name, func(w io.Writer) error { return rating.WriteCSV(w, lines) })
}

// gradebook returns the standings with each student's number, and their wins against each opponent.
func (c *contest) gradebook(s standings) [][]string {
	heading := append(rating.Heading(), "id")
	for _, opponent := range c.opponents {
		heading = append(heading, rating.CSVText(opponent.Name))
	}
	lines := [][]string{heading}
	for _, p := range s.places {
		line := append(p.Cells(), p.bot.id())
		for _, opponent := range c.opponents {
			line = append(line, strconv.Itoa(s.winsOver(p.bot, opponent)))
		}
		lines = append(lines, line)
	}
	return lines
}

func leftOutTable(all []submissions.LeftOut) [][]string {
	text := func(raw string) string { return rating.CSVText(source.Printable(raw)) }
	lines := [][]string{{"name", "file", "why"}}
	for _, l := range all {
		lines = append(lines, []string{text(l.Student), text(l.File), text(l.Why)})
	}
	return lines
}

// A gameRow is a game as the CSV and the page tell it.
type gameRow struct {
	Number                                       int
	First, Second, Winner, Ending, Score, Reason string
	Replay, Watch                                string
}

func (c *contest) gameRows(rowOf func(*game) gameRow) (rows []gameRow) {
	for i, g := range c.games {
		row := rowOf(g)
		row.Number = i + 1
		rows = append(rows, row)
	}
	return rows
}

func (g *game) row() gameRow {
	return newGameRow(g.name, g.names(func(e *entry) string { return e.Name }), g.outcome)
}

func (g *game) names(nameOf func(*entry) string) (names []string) {
	for _, e := range g.entries {
		names = append(names, nameOf(e))
	}
	return names
}

// newGameRow takes a name for each seat.
func newGameRow(game string, names []string, outcome bots.Outcome) gameRow {
	row := gameRow{First: names[0], Ending: outcome.Ending, Reason: outcome.Forfeits(names), Replay: replayLink(game), Watch: watchLink(game)}
	if len(names) == 2 {
		row.Second = names[1]
	} else {
		row.Score = strconv.Itoa(outcome.Score)
	}
	if outcome.Winner != 0 {
		row.Winner = names[outcome.Winner-1]
	}
	if row.Reason != "" {
		row.Ending = "forfeit"
	}
	return row
}

func gamesTable(rows []gameRow) [][]string {
	text := rating.CSVText
	lines := [][]string{{"game", "first", "second", "winner", "ending", "replay", "score", "reason"}}
	for _, r := range rows {
		lines = append(lines, []string{strconv.Itoa(r.Number), text(r.First), text(r.Second), text(r.Winner), r.Ending, r.Replay, r.Score, text(r.Reason)})
	}
	return lines
}
