package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"gamehall/internal/bots/league"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/pgtest"
)

// A running command keeps what it prints, for a test to wait on.
type running struct {
	*exec.Cmd
	t *testing.T

	mu      sync.Mutex
	printed bytes.Buffer
}

func start(t *testing.T, command *exec.Cmd) *running {
	r := &running{Cmd: command, t: t}
	command.Stdout = r
	command.Stderr = r
	command.WaitDelay = time.Second
	expect.NoError(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() })
	return r
}

func (r *running) Write(text []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.printed.Write(text)
}

func (r *running) String() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.printed.String()
}

// await waits for some text to be printed, and returns the rest of its line.
func (r *running) await(text string) string {
	r.t.Helper()
	for deadline := time.Now().Add(2 * *patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		_, after, _ := strings.Cut(r.String(), text)
		if rest, _, isWhole := strings.Cut(after, "\n"); isWhole {
			return strings.TrimSpace(rest)
		}
	}
	r.t.Fatalf("%s never printed %q, only %.3000s", r.Args[1:], text, r)
	return ""
}

// unhurriedBot takes long enough over a game for something to happen in the middle of it.
const unhurriedBot = `import json, sys, time
for line in sys.stdin:
    time.sleep(0.03)
    view = json.loads(line)["view"]
    print("<i>thinking</i> in round", view["round"], file=sys.stderr)
    print(view["legal"][-1], flush=True)
`

// joinLeague starts some bots, with a server's link for each.
func joinLeague(t *testing.T, id string, urls ...string) (bots []*running) {
	folder, interpreter := t.TempDir(), python(t)
	script := writeFile(t, folder, "bot.py", unhurriedBot)
	for i, url := range urls {
		name := fmt.Sprint("team", i+1)
		join := exec.CommandContext(t.Context(), program(), "bot", "join", url+"/league?id="+id, "--name", name, "--key", filepath.Join(folder, name+".key"), "--", interpreter, "-S", script)
		join.Env = append(os.Environ(), "TMPDIR="+folder) // it is killed, and so leaves its copy of the bot behind
		bots = append(bots, start(t, join))
	}
	return bots
}

const gamesEach = 4

func newLeague(t *testing.T, url string) answer {
	return call(t.Context(), url+"/api/leagues", "", fmt.Sprintf(`{"game":"tactics","name":"Class","moveSeconds":30,"gamesPerVersion":%d}`, gamesEach))
}

func awaitStandings(t *testing.T, url, id string, enough func(league.Standings) bool) (now league.Standings) {
	t.Helper()
	var body []byte
	for deadline := time.Now().Add(2 * *patience); time.Now().Before(deadline); time.Sleep(30 * time.Millisecond) {
		now = league.Standings{}
		body = call(t.Context(), url+"/api/leagues/"+id, "", "").body
		if json.Unmarshal(body, &now) == nil && enough(now) {
			return now
		}
	}
	t.Fatalf("the league still has %.3000s", body)
	return now
}

func isMidGame(after int) func(league.Standings) bool {
	return func(s league.Standings) bool { return s.Games >= after && len(s.Playing) > 0 }
}

// checkSeason waits for the last game, and holds the table to the replays.
func checkSeason(t *testing.T, url, id string, bots int) league.Standings {
	t.Helper()
	final := awaitStandings(t, url, id, func(s league.Standings) bool {
		done := 0
		for _, bot := range s.Bots {
			if !bot.BuiltIn && bot.Wins+bot.Losses >= gamesEach {
				done++
			}
		}
		return done == bots && len(s.Playing) == 0
	})
	matches := map[string]bool{}
	for _, bot := range final.Bots {
		var own struct{ Games []league.GameView }
		expect.NoError(t, json.Unmarshal(call(t.Context(), url+"/api/leagues/"+id+"/bot?name="+bot.Name, "", "").body, &own))
		wins := 0
		for _, game := range own.Games {
			matches[game.Match] = true
			file := replayOf(t, url+"/api/matches/"+game.Match)
			var result struct{ Winner int }
			expect.NoError(t, json.Unmarshal(file.Result, &result))
			if file.Names[result.Winner-1] == bot.Name {
				wins++
			}
		}
		if bot.Forfeits != 0 || bot.Wins != wins || bot.Losses != len(own.Games)-wins {
			t.Errorf("%+v has %d replays, of which it won %d", bot.Row, len(own.Games), wins)
		}
	}
	if len(matches) != final.Games {
		t.Errorf("%d games were counted, and %d played", final.Games, len(matches))
	}
	return final
}

func TestKillingALeaguesServerLosesNoResultAndCostsNoForfeit(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	url, process := startServer(t, "--addr", freeAddress(t), "--data", folder)
	made := newLeague(t, url)
	bots := joinLeague(t, made.ID, url, url, url)
	for kill := range 3 {
		before := awaitStandings(t, url, made.ID, isMidGame(kill+1))
		expect.NoError(t, process.Process.Kill())
		_ = process.Wait()
		_, process = startServer(t, "--addr", strings.TrimPrefix(url, "http://"), "--data", folder)
		if after := awaitStandings(t, url, made.ID, func(league.Standings) bool { return true }); after.Games < before.Games {
			t.Errorf("%d games have become %d", before.Games, after.Games)
		}
	}
	final := checkSeason(t, url, made.ID, len(bots))
	call(t.Context(), url+"/api/leagues/"+made.ID+"/close", made.Token, "{}")
	for _, bot := range bots {
		bot.await("The league has been closed")
		expect.NoError(t, bot.Wait())
	}

	database := pgtest.Start(t).NewDatabase()
	expect.NoError(t, process.Process.Kill())
	_ = process.Wait()
	output(t, "copy", "--data", folder, "--database", database)
	url, _ = startServer(t, "--addr", "127.0.0.1:0", "--database", database)
	if copied := checkSeason(t, url, made.ID, len(bots)); copied.Games != final.Games || !copied.Closed {
		t.Errorf("the copy has %d games of %d, and closed is %t", copied.Games, final.Games, copied.Closed)
	}
}

func TestALeagueAcrossThreeNodesCountsEachGameOnce(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	id := newLeague(t, c.url(0)).ID
	bots := joinLeague(t, id, c.url(0), c.url(1), c.url(2), c.url(1))
	awaitStandings(t, c.url(0), id, isMidGame(2))
	c.kill(1)
	startServer(t, "--addr", strings.TrimPrefix(c.url(1), "http://"), "--database", c.database)
	awaitStandings(t, c.url(2), id, isMidGame(5))
	c.Crash()
	c.Resume()
	games := checkSeason(t, c.url(0), id, len(bots)).Games
	for node := range c.urls {
		awaitStandings(t, c.url(node), id, func(s league.Standings) bool { return s.Games == games })
	}
	if first := bots[0].String(); strings.Count(first, "team") <= strings.Count(first, "team1") {
		t.Errorf("the first bot met none from another node: %s", first)
	}
}

func TestABotComesBackFromASilentNetworkWithNoForfeit(t *testing.T) {
	t.Parallel()
	url := serve(t)
	wifi := newRelay(t, url, 0)
	id := newLeague(t, url).ID
	bot := joinLeague(t, id, wifi.url)[0]
	awaitStandings(t, url, id, isMidGame(1))
	wifi.goSilent()
	bot.await("Trying again")
	wifi.recover()
	checkSeason(t, url, id, 1)
}

func TestATeacherRunsALeagueAndAVisitorChallengesABot(t *testing.T) {
	t.Parallel()
	url := serve(t)
	teacher := newPage(t, 1920, 1080)
	teacher.open(url + "/leagues")
	eval[bool](teacher, `Boolean(document.querySelector("#league-maze-link").value = "not a link, and hidden")`)
	teacher.click("#league-name")
	teacher.press("<b>Class</b>")
	eval[bool](teacher, `Boolean(document.querySelector("[name=gamesPerVersion]").value = "2")`)
	teacher.click("#create-league")
	teacher.waitForText("#league-title", "<b>Class</b>")
	link := eval[string](teacher, "location.href")
	teacher.waitFor(fmt.Sprintf(`document.querySelector("#join-command").value.includes(%q)`, `"`+link+`"`))

	bots := joinLeague(t, strings.TrimPrefix(link, url+"/league?id="), url, url)
	for _, bot := range bots {
		bot.await("this version's last")
	}
	teacher.waitForText("#standings", "±")
	teacher.waitFor(`document.querySelectorAll("#history polyline").length == 2`)

	visitor := newPhone(t, 390, 844)
	visitor.open(link)
	visitor.click("tr.online:not(.built-in) .bot-name")
	visitor.middleOf("#bot-games a")
	if eval[bool](visitor.page, `["#remove-bot", "#close-league"].some((id) => document.querySelector(id).checkVisibility())`) {
		t.Error("a visitor is offered the owner's buttons")
	}
	visitor.click("#challenge")
	visitor.settle()
	teacher.waitForText("#games", "A challenge, unrated")
	visitor.endTurn()
	visitor.waitForText("#round", "2")

	teacher.click("tr.online:not(.built-in) .bot-name")
	teacher.click("#remove-bot")
	teacher.waitForText("#confirm-text", "wins, losses and ratings will change")
	teacher.click("#confirm")
	teacher.waitFor(`document.querySelectorAll("#standings tr:not(.built-in)").length == 1`)
	teacher.open(link)
	teacher.click("#close-league")
	teacher.click("#confirm")
	teacher.waitForText("#league-about", "Closed")
	teacher.click(`#games a[href*="replay="]`) // the removed bot's opponent may have had another game under way
	teacher.waitFor(`location.search.includes("replay=") && document.querySelector("#tiles .tile")`)
}

func TestTheOwnersLinkWorksInATabThatIsOnTheLeague(t *testing.T) {
	t.Parallel()
	url := serve(t)
	made := newLeague(t, url)
	p := newPage(t, 1280, 720)
	p.open(url + "/league?id=" + made.ID)
	p.waitForText("#league-title", "Class")
	eval[bool](p, fmt.Sprintf(`Boolean(location.hash = "owner=%s")`, made.Token))
	p.waitFor(`document.querySelector("#close-league")?.checkVisibility() && location.hash === ""`)
}

func TestAVersionIsTheFilesThatPlayed(t *testing.T) {
	t.Parallel()
	url := serve(t)
	folder, shell := newShell(t)
	id := newLeague(t, url).ID
	writeFile(t, folder, "bot.py", "import brain")
	writeFile(t, folder, "brain.py", unhurriedBot)
	join := func() *running {
		return start(t, shell("gamehall bot join '"+url+"/league?id="+id+"' --name team1 -- python3 -m bot"))
	}
	first := join()
	first.await("as version 1")
	writeFile(t, folder, "brain.py", "half typed (")
	first.await("this version's last")
	expect.Lacks(t, "the first version's games", first.String(), "forfeited")
	writeFile(t, folder, "brain.py", unhurriedBot)
	expect.Contains(t, "the welcome once it is restored", join().await("team1 is in"), "as version 1, with 4 of its 4 games")
	writeFile(t, folder, "brain.py", unhurriedBot+"# mended")
	expect.Contains(t, "the welcome once it is mended", join().await("team1 is in"), "as version 2")
}
