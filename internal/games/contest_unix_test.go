//go:build unix

package games

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gamehall/internal/bots"
	"gamehall/internal/bots/arena"
	"gamehall/internal/testkit/boxtest"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

// A class is a folder of submissions, and one for their results.
type class struct {
	t *testing.T
	arena.Options
}

func newClass(t *testing.T, builtIn ...string) class {
	c := class{t, options(2, builtIn...)}
	c.Submissions, c.Out, c.Viewer = t.TempDir(), t.TempDir(), "http://viewer.test"
	c.Isolation.NoSandbox = boxtest.Missing(t) != nil
	return c
}

func (c class) handIn(path, content string, mode os.FileMode) {
	path = filepath.Join(c.Submissions, path)
	expect.NoError(c.t, os.MkdirAll(filepath.Dir(path), 0o700))
	expect.NoError(c.t, os.WriteFile(path, []byte(content), mode))
}

func (c class) handInScript(path, script string) { c.handIn(path, "#!/bin/sh\n"+script+"\n", 0o700) }

// A classReport is the part of what --json prints that these tests read.
type classReport struct {
	arena.Summary
	Played, Reused int
	Warning        string
}

func (c class) run(setup *bots.Setup) (read classReport) {
	printed := must(json.Marshal(must(must(newArena(c.Options, setup)).Run(c.t.Context()))))
	expect.NoError(c.t, json.Unmarshal(printed, &read))
	return read
}

// counts runs the card game, and returns how many games were played and reused.
func (c class) counts() string {
	report := c.run(cardGame(2))
	return fmt.Sprint(report.Played, report.Reused)
}

func (c class) read(name string) string { return string(must(os.ReadFile(filepath.Join(c.Out, name)))) }

func (c class) table(name string) [][]string {
	return must(csv.NewReader(strings.NewReader(strings.TrimPrefix(c.read(name), "\ufeff"))).ReadAll())
}

func (c class) replays() map[string]string {
	all := map[string]string{}
	for _, row := range c.table("games.csv")[1:] {
		all[row[5]] = c.read(row[5])
	}
	return all
}

func TestABrokenSubmissionCostsOnlyItself(t *testing.T) {
	t.Parallel()
	c := newClass(t, "normal")
	c.Games = 1
	c.handInScript("plain/bot", `cat beside.txt >&2; `+passes)
	c.handIn("plain/beside.txt", "read from its own folder", 0o600)
	c.handIn("unzipped/inner/command.txt", "\ufeff# how to run it\r\nsh 'my bot.sh'\r\n", 0o600)
	c.handIn("unzipped/inner/my bot.sh", passes, 0o600)
	c.handInScript("=1+1 <img src=x>.sh", passes)
	c.handInScript("-rf\x1b[2J.sh", passes)
	c.handInScript("crashes/bot", `echo Traceback >&2; exit 3`)
	c.handIn("exotic/command.txt", "no-such-interpreter bot.x", 0o600)
	c.handIn("empty/report.pdf", "", 0o600)
	c.handIn("archive.zip", "", 0o600)
	c.handIn("unmarked/bot", "#!/bin/sh\r\n"+passes+"\r\n", 0o600)
	c.handInScript("José;=1+1.sh", passes)
	c.handIn("essay.pdf", "", 0o600)
	c.handIn("__MACOSX/bot.py", "", 0o600)
	complaints := must(must(newArena(c.Options, cardGame(2))).Run(t.Context())).Complaints()
	expect.Contains(t, "the terminal", complaints, "left out essay.pdf", "crashes did not play: it ended without answering: Traceback (exit status 3)\n")
	expect.Equal(t, "its lines", strings.Count(complaints, "\n"), 3+4)

	standings := c.table("standings.csv")
	expect.Equal(t, "the heading", strings.Join(standings[0][:6], ","), "rank,name,wins,losses,forfeits,rating")
	expect.Equal(t, "the best", fmt.Sprint(standings[1][:5]), "[1 normal 6 0 0]")
	expect.Equal(t, "a byte order mark", strings.HasPrefix(c.read("standings.csv"), "\ufeff"), true)
	expect.Equal(t, "the last four", fmt.Sprint(standings[8][:3], standings[9][:3], standings[10][:3], standings[11][:3]), "[8 archive 0] [8 crashes 0] [8 empty 0] [8 exotic 0]")
	problems := map[string]string{}
	for _, row := range standings[1:] {
		problems[row[1]] = row[7] + "."
	}
	for name, want := range map[string]string{
		"normal": "", "plain": "", "unzipped": "", "'=1+1 <img src=x>": "", `'-rf\x1b[2J`: "",
		"crashes": "exit status 3", "exotic": `needs "no-such-interpreter", which is not installed`, "empty": "no program was found (report.pdf",
		"archive": "not a valid zip", "unmarked": "", "José;'=1+1": "",
	} {
		if got := problems[name]; got == "" || !strings.Contains(got, want) || want == "" && got != "." {
			t.Errorf("%q has the problem %q, want %q; all are %q", name, got, want, problems)
		}
	}
	expect.Equal(t, "the games", len(c.replays()), 21)
	for _, text := range c.replays() {
		must(replay(t.Context(), text))
	}
	expect.Contains(t, "a log", c.read("logs/plain.log"), "read from its own folder")
	expect.Contains(t, "a crash's log", c.read("logs/crashes.log"), "Traceback", "It was sent: {", "gamehall bot try tactics --decks ")
	expect.Contains(t, "the page", c.read("site/index.html"), "&lt;img src=x&gt;")
	expect.Equal(t, "markup in the page", strings.Contains(c.read("site/index.html"), "<img"), false)
	expect.Equal(t, "a formula among the games", strings.Contains(c.read("games.csv"), ",="), false)
}

func TestALateOrChangedEntryPlaysOnlyItsOwnGames(t *testing.T) {
	t.Parallel()
	c := newClass(t, "easy", "random")
	c.handInScript("learner/bot", passes+`; echo more >> memory.txt`)
	expect.Equal(t, "the first run", c.counts(), "6 0")
	expect.Equal(t, "the second", c.counts(), "0 6")
	c.handInScript("a-late-one/bot", passes)
	expect.Equal(t, "a late entry", c.counts(), "6 6")

	together := newClass(t, "random", "easy")
	together.Submissions = c.Submissions
	together.Jobs = 1
	expect.Equal(t, "all at once", together.counts(), "12 0")
	expect.Equal(t, "their having the same games", maps.Equal(c.replays(), together.replays()), true)
	expect.Equal(t, "their standings", c.read("standings.csv"), together.read("standings.csv"))

	together.handIn("a-late-one/helper.txt", "changed", 0o600)
	expect.Equal(t, "a changed entry", together.counts(), "6 6")
	expect.Equal(t, "the games played with other decks", together.run(cardGame(3)).Played, 12)
}

func TestAnInterruptionLosesOnlyTheGameInProgress(t *testing.T) {
	t.Parallel()
	c := newClass(t, "easy", "random")
	c.Jobs = 1
	c.Isolation.NoSandbox = true // so that the bot can say when it is stuck
	stuck := filepath.Join(t.TempDir(), "stuck")
	// Its trial has one question, after which its input ends. It must get stuck only in a real game.
	c.handInScript("zed/bot", `read -r line; echo end; read -r line || exit; [ -e `+stuck+` ] || { touch `+stuck+`; sleep 600; }; echo end; `+passes)
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		for _, err := os.Stat(stuck); err != nil && ctx.Err() == nil; _, err = os.Stat(stuck) {
			time.Sleep(10 * time.Millisecond)
		}
	}()
	_, err := must(newArena(c.Options, cardGame(2))).Run(ctx)
	expect.Contains(t, "the error", fmt.Sprint(err), "2 of 6 games are kept")

	cutShort := c.read("played.jsonl") + `{"game":"easy.v.zed.001","ke`
	expect.NoError(t, os.WriteFile(filepath.Join(c.Out, "played.jsonl"), []byte(cutShort), 0o600))
	report := c.run(cardGame(2))
	expect.Equal(t, "played, reused and forfeited", fmt.Sprint(report.Played, report.Reused, len(report.Forfeits)), "4 2 0")
	expect.Equal(t, "once more", c.counts(), "0 6")
}

func TestPacManSubmissionsAllMeetTheSameSeeds(t *testing.T) {
	t.Parallel()
	c := newClass(t, "autopilot")
	const goesLeft = `for n in 1 2 3 4 5; do read -r line; echo left; done`
	c.handInScript("one/bot", goesLeft)
	c.handInScript("two/bot", `head -c 70000 /dev/zero | tr "\0" x >&2; `+goesLeft)
	c.Games = 20
	c.run(mazeGame())
	standings := c.table("standings.csv")
	expect.Equal(t, "the ranks", standings[1][1]+standings[2][0]+standings[3][0], "autopilot22")
	seeds := map[string]int{}
	for _, text := range c.replays() {
		seeds[halltest.Reply{Body: text}.At("seed")]++
	}
	expect.Equal(t, "the different seeds", len(seeds), 20)
	log := c.read("logs/two.log")
	expect.Equal(t, "a flood's log being cut at its limit", len(log) <= 1<<20 && strings.HasSuffix(log, "limit of 1 MiB.\n"), true)
	c.Submissions = ""
	expect.Equal(t, "the autopilot's games that their replays bear out", c.run(mazeGame()).Reused, 20)
}

func TestResultsOverwriteNothingOfTheTeachers(t *testing.T) {
	c := newClass(t, "easy", "random")
	c.Submissions = ""
	expect.NoError(t, os.WriteFile(filepath.Join(c.Out, "site"), []byte("my course"), 0o600))
	_, err := must(newArena(c.Options, cardGame(2))).Run(t.Context())
	expect.Contains(t, "the error", fmt.Sprint(err), "site exists already")
	expect.Equal(t, "the file", c.read("site"), "my course")
}
