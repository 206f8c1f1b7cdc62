package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gamehall/internal/testkit/boxtest"
	"gamehall/internal/testkit/expect"

	"github.com/chromedp/chromedp/kb"
	"github.com/kballard/go-shellquote"
)

// newShell returns what makes the command for a line, as it would run in a clone after "go install".
func newShell(t *testing.T) (folder string, command func(line string) *exec.Cmd) {
	folder = t.TempDir()
	expect.NoError(t, os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(example(""))))
	// With -S, Python starts twice as quickly, and finds no package that a student might lack.
	tools := t.TempDir()
	wrapper := writeFile(t, tools, "python3", "#!/bin/sh\nexec "+shellquote.Join(filepath.ToSlash(python(t)))+` -S "$@"`)
	expect.NoError(t, os.Chmod(wrapper, 0o700))
	path := strings.Join([]string{filepath.Dir(program()), tools, os.Getenv("PATH")}, string(os.PathListSeparator))
	sh := need(t, "sh")
	return folder, func(line string) *exec.Cmd {
		c := exec.CommandContext(t.Context(), sh, "-c", "exec "+line)
		c.Dir = folder
		c.Env = append(os.Environ(), "PATH="+path, "XDG_DATA_HOME="+folder, "XDG_CONFIG_HOME="+folder, "TMPDIR="+folder)
		return c
	}
}

func TestTheTeachersManualWorksAsWritten(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../docs/teaching.md")
	expect.NoError(t, err)
	folder, shell := newShell(t)
	boxtest.Need(t)
	var url, joinURL, printed string
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(string(manual), -1) {
		for line := range strings.Lines(block[1]) {
			// A test listens only on loopback, and on a port that is free.
			command := start(t, shell(strings.NewReplacer("0.0.0.0:9000", "127.0.0.1:0", "JOIN_URL", "'"+joinURL+"'").Replace(line)))
			switch {
			case strings.Contains(line, " serve"):
				url = command.await("is open at")
				joinURL = url + "/league?id=" + newLeague(t, url).ID
			case strings.Contains(line, " join "):
				command.await("Game 1 of")
			case strings.Contains(line, " try tactics --against "):
				command.await("The replay is at")
			case strings.Contains(line, " try "):
				command.await("Play your bot at")
			default:
				if err := command.Wait(); err != nil {
					t.Fatalf("%s: %v: %s", line, err, command)
				}
				printed += command.String()
			}
		}
	}

	standings, err := os.ReadFile(filepath.Join(folder, "results", "standings.csv"))
	expect.NoError(t, err)
	for _, block := range regexp.MustCompile("(?s)```text\n(.*?)```").FindAllStringSubmatch(string(manual), -1) {
		expect.Contains(t, "what the commands gave", printed+string(standings), block[1])
	}
	again, err := shell("gamehall arena tactics --bots submissions --against random,easy,normal --out results --allow library --json --viewer " + url).Output()
	if err != nil || !strings.Contains(string(again), `"played":0,"reused":90`) || strings.Contains(string(again), "problem") {
		t.Fatalf("running it again gives %v: %s", err, again)
	}
	p := newPage(t, 1280, 720)
	p.open("file://" + filepath.ToSlash(filepath.Join(folder, "results", "site", "index.html")))
	p.click("#game-60 a")
	p.waitFor(`location.search.includes("replay=")`)
	p.waitForText("body", "teambirch")
}

func TestAStudentPlaysTheirBotAndReadsItsNotes(t *testing.T) {
	t.Parallel()
	folder, shell := newShell(t)
	writeFile(t, folder, "bot.py", unhurriedBot)
	desk := start(t, shell("gamehall bot try tactics -- python3 bot.py"))
	c := cardTable{newPage(t, 1280, 720)}
	c.open(desk.await("Play your bot at"))
	c.settle()
	c.endTurn()
	c.waitForText("#notes-list", "<i>thinking</i> in round 1")
	c.settle()
	eval[bool](c.page, `document.querySelector("#confirm-concede").click() ?? true`)
	c.open(desk.await("The replay is at"))
	c.middleOf("#notes")
	c.press(kb.End)
	c.waitForText("#notes-list", "<i>thinking</i> in round 1")
}

// crashingBot prints the same until it crashes, in a game that goes the same way.
const crashingBot = `import hashlib, json, sys
for count, line in enumerate(sys.stdin):
    view = json.loads(line)["view"]
    print("note", count, file=sys.stderr)
    if count == 12:
        raise KeyError(hashlib.sha256(line.encode()).hexdigest())
    print(view.get("legal", ["left"])[0], flush=True)
`

func TestAForfeitsCommandRepeatsTheGame(t *testing.T) {
	t.Parallel()
	for name, line := range map[string]string{
		"desk":          "gamehall bot try tactics --against random --seat 2 -- python3 class/bot.py",
		"Pac-Man desk":  "gamehall bot try pacman --maze tunnels -- python3 class/bot.py",
		"arena":         "gamehall arena tactics --bot random --bot 'exec:python3 class/bot.py' --games 2",
		"Pac-Man arena": "gamehall arena pacman --bot 'exec:python3 class/bot.py' --games 1",
		"feedback":      `sh -c 'gamehall arena tactics --against random --bots class --out results --games 1 && cat results/feedback/*'`,
		"classmates":    `sh -c 'cp class/bot.py class/other.py && gamehall arena tactics --bots class --out results --games 1 && cp results/site/replays/* . && cat results/feedback/*'`,
		"Pac-Man marks": `sh -c 'gamehall arena pacman --bots class --out results --games 1 && cat results/feedback/*'`,
		"league":        "gamehall bot join JOIN_URL --name team1 -- python3 class/bot.py",
	} {
		t.Run(name, func(t *testing.T) {
			folder, shell := newShell(t)
			expect.NoError(t, os.Mkdir(filepath.Join(folder, "class"), 0o700))
			writeFile(t, folder, "class/bot.py", crashingBot)
			writeFile(t, folder, "bot.py", crashingBot) // the student's own copy
			if boxtest.Missing(t) != nil {
				line = strings.Replace(line, " --out ", " --no-sandbox --out ", 1)
			}
			if name == "league" {
				url := serve(t)
				line = strings.Replace(line, "JOIN_URL", "'"+url+"/league?id="+newLeague(t, url).ID+"'", 1)
			}
			first := start(t, shell(line))
			second := start(t, shell(first.await("To repeat the game:")))
			for _, part := range []string{"It was sent:", "KeyError:"} {
				was, _, _ := strings.Cut(first.await(part), " (exit status")
				if is, _, _ := strings.Cut(second.await(part), " (exit status"); was == "" || !strings.HasPrefix(was, is) {
					t.Errorf("%s %s\nbecame %s", part, was, is)
				}
			}
		})
	}
}

func TestAPacManBotsNotesFollowItsReplay(t *testing.T) {
	t.Parallel()
	folder, shell := newShell(t)
	writeFile(t, folder, "bot.py", crashingBot)
	desk := start(t, shell("gamehall bot try pacman -- python3 bot.py"))
	p := newPage(t, 1280, 720)
	p.open(desk.await("The replay is at"))
	p.middleOf("#notes")
	p.press(kb.End)
	for _, text := range []string{"note 11", "KeyError", "forfeited: it ended without answering"} {
		p.waitForText("#notes-list", text)
	}
}
