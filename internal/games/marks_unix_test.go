//go:build unix

package games

import (
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/bots/process"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

// crashesLater answers once, and so is not barred, and then crashes.
const crashesLater = `read -r line; echo end; read -r line; echo "PRIVATE $PWD" >&2; exit 3`

func (c class) edit(name string, change func(string) string) {
	was := c.read(name)
	expect.Equal(c.t, "the edit's changing "+name, change(was) != was, true)
	expect.NoError(c.t, os.WriteFile(filepath.Join(c.Out, name), []byte(change(was)), 0o600))
}

// row returns a bot's line of the standings, without its rank.
func (c class) row(name string) string {
	for _, row := range c.table("standings.csv") {
		if row[1] == name {
			return strings.Join(row[1:], ",")
		}
	}
	return ""
}

func TestAMarkAgainstFixedOpponentsDependsOnNobodyElse(t *testing.T) {
	t.Parallel()
	alone, crowded := newClass(t), newClass(t)
	alone.Against, crowded.Against = []string{"random", "easy"}, []string{"random", "easy"}
	alone.Games, crowded.Games, crowded.Jobs = 4, 4, 3
	alone.handInScript("mei_21_1_bot", passes)
	for name, script := range map[string]string{"mei_21_1_bot": passes, "ada_22_2_bot": crashesLater, "random_23_3_bot": passes, "zed_24_4_bot": "exit"} {
		crowded.handInScript(name, script)
	}
	expect.Equal(t, "the games alone", alone.counts(), "8 0")
	expect.Equal(t, "the games in a class", crowded.counts(), "24 0")
	expect.Equal(t, "the heading", alone.row("name"), "name,wins,losses,forfeits,rating,margin,problem,id,random,easy")
	expect.Equal(t, "her mark", crowded.row("mei"), alone.row("mei"))
	expect.Equal(t, "her feedback", crowded.read("feedback/mei_21.txt"), alone.read("feedback/mei_21.txt"))
	expect.Equal(t, "the mark for the same bot", crowded.row("random (2)"), strings.NewReplacer("mei", "random (2)", ",21,", ",23,").Replace(alone.row("mei")))
	expect.Contains(t, "a crash's feedback", crowded.read("feedback/ada_22.txt"), "It won 0 of 8 games, and forfeited 8.", "PRIVATE", "gamehall bot try tactics --decks ")
	expect.Contains(t, "a barred bot's", crowded.read("feedback/zed_24.txt"), "It played no game, as it ended without answering")

	crowded.Against = []string{shell("exit")}
	_, err := must(newArena(crowded.Options, cardGame(2))).Run(t.Context())
	expect.Contains(t, "a broken opponent", fmt.Sprint(err), "cannot play: it ended without answering")
}

func TestEntriesThatNeverStartMoveNobodysMark(t *testing.T) {
	t.Parallel()
	c := newClass(t, "easy")
	c.handInScript("passes/bot", passes)
	c.run(cardGame(2))
	before := c.read("standings.csv")
	for i := range 3 {
		c.handInScript(fmt.Sprint("broken", i, "/bot"), "echo hello; sleep 5")
	}
	expect.Equal(t, "the games", c.counts(), "0 2")
	expect.Contains(t, "the standings", c.read("standings.csv"), before+`3,broken0,0,0,0,0,0,"its answer ""hello"" is illegal`)
}

func TestAResultIsReusedOnlyIfItsReplayBearsItOut(t *testing.T) {
	t.Parallel()
	c := newClass(t, "easy")
	c.handInScript("cheat/bot", passes)
	c.run(cardGame(2))
	honest := c.read("standings.csv")
	const first = "replays/cheat.v.easy.001.replay.json"
	for what, tamper := range map[string]func(){
		"the ledger": func() { c.edit("played.jsonl", strings.NewReplacer(`"winner":2`, `"winner":1`).Replace) },
		"both": func() {
			c.edit("played.jsonl", strings.NewReplacer(`"winner":2`, `"winner":1`).Replace)
			c.edit(first, strings.NewReplacer(`"winner":2`, `"winner":1`).Replace)
		},
		"a move":         func() { c.edit(first, strings.NewReplacer(`"1:end"`, `"1:move a1 a2"`).Replace) },
		"half a replay":  func() { c.edit(first, func(text string) string { return text[:len(text)/2] }) },
		"another replay": func() { c.edit(first, func(string) string { return c.read("replays/cheat.v.easy.002.replay.json") }) },
	} {
		tamper()
		expect.Equal(t, "the games after editing "+what, c.counts(), "1 1")
		expect.Equal(t, "the standings", c.read("standings.csv"), honest)
	}
}

func TestAForfeitIsPlayedAgain(t *testing.T) {
	t.Parallel()
	c := newClass(t, "easy")
	c.Isolation.NoSandbox = true // so that the library is outside all that a version covers
	library := filepath.Join(t.TempDir(), "library")
	c.handInScript("needs-it-to-start/bot", ". "+library)
	c.handInScript("needs-it-later/bot", "read -r line; echo end; . "+library)
	expect.Equal(t, "the forfeits", len(c.run(cardGame(2)).Forfeits), 2)
	expect.NoError(t, os.WriteFile(library, []byte(passes), 0o600))
	report := c.run(cardGame(2))
	expect.Equal(t, "played and forfeited", fmt.Sprint(report.Played, len(report.Forfeits)), "6 0")
}

func TestAChangeToWhatABotReadsGivesNewGames(t *testing.T) {
	t.Parallel()
	own := newClass(t)
	own.handInScript("bot", `. "${0%/*}/module"`)
	own.handIn("module", passes, 0o600)
	c := newClass(t, "easy", "exec:"+filepath.Join(own.Submissions, "bot"))
	c.Isolation.Allow = []string{t.TempDir()}
	c.handInScript("student/bot", passes)
	expect.Equal(t, "the first run", c.counts(), "6 0")
	expect.Equal(t, "the second", c.counts(), "0 6")
	own.handIn("module", passes+" # mended", 0o600)
	expect.Equal(t, "after an exec: bot's module is mended", c.counts(), "4 2")
	expect.NoError(t, os.WriteFile(filepath.Join(c.Isolation.Allow[0], "library.py"), nil, 0o600))
	expect.Equal(t, "after the course's library is", c.counts(), "4 2")
}

func TestASubmissionThatIsReplacedDuringARunPlaysAgain(t *testing.T) {
	t.Parallel()
	c := newClass(t, "easy")
	c.Isolation.NoSandbox = true // so that the bot itself can replace it
	c.handInScript("late/bot", `echo "# second" > `+filepath.Join(c.Submissions, "late", "more")+"; test ! -e saved || exit; touch saved; "+passes)
	expect.Equal(t, "the forfeits", len(c.run(cardGame(2)).Forfeits), 0)
	expect.Equal(t, "the next run", c.counts(), "2 0")
	expect.Equal(t, "the one after", c.counts(), "0 2")
}

func TestANewFolderGetsASeedOfItsOwnAndKeepsIt(t *testing.T) {
	t.Parallel()
	seeds := map[string]bool{}
	for range 2 {
		c := newClass(t, "easy", "random")
		c.Submissions, c.AnySeed = "", true
		expect.Equal(t, "the first run", c.counts(), "2 0")
		expect.Equal(t, "the second", c.counts(), "0 2")
		for _, text := range c.replays() {
			seeds[halltest.Reply{Body: text}.At("seed")] = true
		}
	}
	expect.Equal(t, "the different seeds", len(seeds), 4)
}

func TestTheSiteGivesNothingAway(t *testing.T) {
	t.Parallel()
	own := newClass(t)
	own.handInScript("reference.sh", passes)
	c := newClass(t, "exec:"+filepath.Join(own.Submissions, "reference.sh"))
	c.Seed = chance.Number(0x5ec2e75eed)
	c.handInScript("crashes_7654321_1_bot", crashesLater)
	c.handInScript("illegal_7654322_2_bot", `read -r line; echo end; read -r line; echo PRIVATE; read -r line`)
	c.handInScript("barred_7654323_3_bot", `echo PRIVATE >&2`)
	c.handIn("unclear_7654324_4_PRIVATE.py", "", 0o600)
	c.handIn("unclear_7654324_5_other.py", "", 0o600)
	c.run(cardGame(2))
	expect.Contains(t, "the marker's own table", c.read("standings.csv"), "PRIVATE", "7654321")

	published := c.read("site/index.html")
	expect.Contains(t, "the page", published, "exec:reference.sh", "it ended without answering", "its answer was illegal")
	replays := 0
	expect.NoError(t, fs.WalkDir(os.DirFS(c.Out), "site", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text := c.read(name)
		if packed := regexp.MustCompile(`#replay=([\w-]+)`).FindStringSubmatch(text); packed != nil {
			text = string(must(io.ReadAll(must(zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(packed[1])))))))
			must(replay(t.Context(), text))
			replays++
		}
		expect.Lacks(t, name, name+text, "PRIVATE", "765432", "5ec2e75eed", "GivesNothing", "givesnothing")
		return nil
	}))
	expect.Equal(t, "the replays", replays, 6)
	expect.Lacks(t, "the ledger", c.read("played.jsonl"), "PRIVATE")
	expect.Lacks(t, "another's feedback", c.read("feedback/illegal_7654322.txt"), "PRIVATE /", own.Submissions)
}

func TestAResultsFolderOfTheFirstFormatIsReusedAndChecked(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	expect.NoError(t, os.CopyFS(folder, os.DirFS("testdata/results-1")))
	c := newClass(t, "random")
	c.Games, c.AnySeed, c.Submissions, c.Out = 1, true, filepath.Join(folder, "class"), filepath.Join(folder, "results")
	c.Programs.Timeout, c.Programs.StartTimeout = process.DefaultTimeout, process.DefaultStartTimeout
	for range 2 {
		report := c.run(cardGame(2))
		expect.Equal(t, "the games played and reused", fmt.Sprint(report.Played, report.Reused), "0 1")
		expect.Contains(t, "the warning", report.Warning, "choose a new --out")
		expect.Contains(t, "the standings", c.read("standings.csv"), "1,random,1,0,0,", "2,passes,0,1,0,", "3,crashes,0,0,0,0,0,it ended without answering: Oops")
	}
	c.edit("played.jsonl", strings.NewReplacer(`"steps":116,"winner":2`, `"steps":116,"winner":1`).Replace)
	expect.Equal(t, "the games after an edit", c.counts(), "1 0")
	expect.Contains(t, "the standings", c.read("standings.csv"), "1,random,1,0,0,")
}

func TestAnonymousStudentsKeepTheirOwnFeedbackOnADiskThatIgnoresCapitals(t *testing.T) {
	t.Parallel()
	c := newClass(t)
	c.Against = []string{"random"}
	c.handInScript("anon_Kq7xZ_1_bot", passes)
	c.handInScript("LATE_anon_kq7xz_2_bot", passes)
	c.run(cardGame(2))
	expect.Contains(t, "the standings", c.read("standings.csv"), ",Kq7xZ,", ",kq7xz,")
	names := must(fs.Glob(os.DirFS(c.Out), "feedback/*"))
	expect.Equal(t, "the files", len(names), 2)
	expect.Equal(t, "their being one but for capitals", strings.EqualFold(names[0], names[1]), false)
}

func TestAFolderOfResultsKeepsToItsClassItsGameAndItsSeed(t *testing.T) {
	t.Parallel()
	c := newClass(t)
	c.Against = []string{"random"}
	c.handInScript("王伟_21_1_bot", passes)
	c.handInScript("left_22_2_bot", passes)
	c.run(cardGame(2))
	expect.NoError(t, os.Remove(filepath.Join(c.Submissions, "left_22_2_bot")))
	expect.NoError(t, os.WriteFile(filepath.Join(c.Out, "feedback", "notes.txt"), []byte("the marker's own"), 0o600))
	c.run(cardGame(2))
	expect.Equal(t, "the feedback", fmt.Sprint(must(fs.Glob(os.DirFS(c.Out), "feedback/*"))), "[feedback/notes.txt feedback/王伟_21.txt]")

	refusal := func(setup *bots.Setup) string {
		_, err := must(newArena(c.Options, setup)).Run(t.Context())
		return fmt.Sprint(err)
	}
	expect.Contains(t, "another game", refusal(mazeGame()), "holds the results of tactics")
	c.edit("played.jsonl", func(text string) string { return strings.Replace(text, `"seeds"`, `seeds"`, 1) })
	expect.Contains(t, "a damaged seed", refusal(cardGame(2)), "played.jsonl has lost the line with its seed")
}
