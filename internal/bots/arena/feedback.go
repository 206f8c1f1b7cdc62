package arena

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/kballard/go-shellquote"

	"gamehall/internal/bots"
	"gamehall/internal/bots/rating"
	"gamehall/internal/files"
	"gamehall/source"
)

// writeFeedback gives each student a file. It has nothing that another's bot has printed.
func (c *contest) writeFeedback(s standings) error {
	played := map[*entry][]*game{}
	for _, g := range c.games {
		for _, e := range g.entries {
			played[e] = append(played[e], g)
		}
	}
	errs := []error{c.removeOldFeedback()}
	for _, p := range s.places {
		if p.bot.submission == nil {
			continue
		}
		errs = append(errs, c.write(feedbackName(p.bot), func(w io.Writer) error {
			feedback{c, w, p, played[p.bot]}.write()
			return nil
		}))
	}
	return errors.Join(errs...)
}

// removeOldFeedback leaves none for a student who has since left the download. Any file that the marker has added stays.
func (c *contest) removeOldFeedback() error {
	folder := filepath.Join(c.Out, feedbackFolder)
	entries, _ := os.ReadDir(folder) // a first run has no folder
	var errs []error
	for _, entry := range entries {
		start, _ := files.ReadUpTo(100, filepath.Join(folder, entry.Name())) // what cannot be read is not ours
		if path.Ext(entry.Name()) == ".txt" && strings.HasPrefix(string(start), c.Setup.Title+": ") && c.isDeparted(entry.Name()) {
			errs = append(errs, os.Remove(filepath.Join(folder, entry.Name())))
		}
	}
	return errors.Join(errs...)
}

func (c *contest) isDeparted(file string) bool {
	return !slices.ContainsFunc(c.entries, func(e *entry) bool { return e.submission != nil && path.Base(feedbackName(e)) == file })
}

// feedbackName has the student's number in place of the hash, where there is one to keep it apart from the others.
// Capitals cannot do that, as some disks ignore them.
func feedbackName(e *entry) string {
	name := fileName(e.Name)
	if e.id() != "" && e.id() == strings.ToLower(e.id()) {
		words := strings.FieldsFunc(strings.ToLower(e.submission.Name), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) })
		name = fmt.Sprintf("%.50s_%.30s", strings.Join(words, "_"), e.id())
	}
	return path.Join(feedbackFolder, name+".txt")
}

// A feedback is one student's file.
type feedback struct {
	contest *contest
	w       io.Writer
	*place
	games []*game
}

func (f feedback) line(format string, args ...any) { fmt.Fprintf(f.w, format+"\n", args...) }

func (f feedback) write() {
	s := f.bot.submission
	f.line("%s: %s", f.contest.Setup.Title, strings.TrimSpace(s.Name+" "+s.ID))
	f.writeProgram()
	if fault := f.bot.barred; fault != nil {
		f.line("\nIt played no game, as %s.", strings.TrimSuffix(fault.Cause, "."))
		fmt.Fprint(f.w, fault.Details())
		return
	}
	f.writeResults()
	f.writeForfeits()
	f.writeLosses()
}

func (f feedback) writeProgram() {
	s := f.bot.submission
	if s.Main != "" {
		f.line("\nYour program is %s.", source.Printable(s.Main))
	}
	if build := s.BuildWords(); build != nil {
		f.line("It is built with: %s", source.Printable(shellquote.Join(build...)))
	}
	if run := f.bot.Command.Words; run != nil {
		f.line("It is run with: %s", source.Printable(shellquote.Join(run...)))
	}
	const mostLeftOut = 20
	for _, l := range s.LeftOut[:min(len(s.LeftOut), mostLeftOut)] {
		f.line("Left out: %s", l)
	}
}

func (f feedback) writeResults() {
	games := files.Count(len(f.games), "game", "games")
	if f.contest.Setup.Defends {
		const results = "\nThe mean score against it is %d ± %d, over %s; the lower, the better. It won %d, and forfeited %d."
		f.line(results, f.Rating, f.Margin, games, f.Wins, f.Forfeits)
		return
	}
	if f.contest.Setup.Seats == 1 {
		f.line("\nIts mean score is %d ± %d, over %s. It cleared every level in %d, and forfeited %d.", f.Rating, f.Margin, games, f.Wins, f.Forfeits)
		return
	}
	f.line("\nIt won %d of %s, and forfeited %d.", f.Wins, games, f.Forfeits)
	f.line("Its rating is %d ± %d.", f.Rating, f.Margin)
	var rows []string
	for games := range slices.Chunk(f.games, f.contest.Games) { // a pairing's games come together
		var record rating.Record
		for _, g := range games {
			record.Add(f.indexIn(g)+1, g.outcome)
		}
		opponent := games[0].entries[1-f.indexIn(games[0])]
		rows = append(rows, fmt.Sprintf("%s\t%d\t%d", opponent.publicName, record.Wins, record.Losses))
	}
	fmt.Fprint(f.w, Tabulate("against\twins\tlosses", rows))
}

func (f feedback) indexIn(g *game) int { return slices.Index(g.entries, f.bot) }

func (f feedback) ownFault(g *game) *bots.Fault { return g.outcome.Faults[f.indexIn(g)] }

// writeForfeits explains the first few that have different causes.
func (f feedback) writeForfeits() {
	explained := map[string]bool{}
	for _, g := range f.games {
		fault := f.ownFault(g)
		if fault == nil || explained[fault.Cause] || len(explained) == reasonsKept {
			continue
		}
		explained[fault.Cause] = true
		f.line("\nIt forfeited %s, as %s.", g.publicName, strings.TrimSuffix(fault.Cause, "."))
		fmt.Fprint(f.w, fault.Details())
	}
}

func (f feedback) writeLosses() {
	const most = 100
	lost := slices.DeleteFunc(slices.Clone(f.games), func(g *game) bool { return g.outcome.Winner == f.indexIn(g)+1 })
	if len(lost) == 0 {
		return
	}
	f.line("\nTo watch a game that it lost, with what it prints beside the board, run that game's command in your program's folder.")
	if slices.ContainsFunc(lost, func(g *game) bool { return f.contest.needsReplay(g, f.indexIn(g)) }) {
		f.line("If the command names a replay, first download that file from the page of results.")
	}
	for _, g := range lost[:min(len(lost), most)] {
		f.line("\n%s", publicOutcome(g.outcome).Sentence(g.names(func(e *entry) string { return e.publicName })))
		f.line("  %s", source.Printable(f.contest.repeatGame(g, f.indexIn(g))))
	}
}
