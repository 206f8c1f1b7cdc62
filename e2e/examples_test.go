package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"

	"github.com/kballard/go-shellquote"
)

// example returns the path of an example, having looked at them all so that the
// go command does not reuse a test's result after one has changed.
func example(name string) string {
	_ = filepath.Walk("../examples", func(string, os.FileInfo, error) error { return nil })
	return "../examples/" + name
}

func exampleOutput(t *testing.T, name string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, args...)
	command.Stderr = t.Output()
	out, err := command.Output()
	expect.NoError(t, err)
	return string(out)
}

type exampleStanding struct {
	Wins, Forfeits int
	MeanScore      float64
}

// python returns the interpreter itself. The python3 on the path may be a slow wrapper, and the arena starts it for each game.
func python(t *testing.T) string {
	return strings.TrimSpace(exampleOutput(t, need(t, "python3"), "-c", "import sys; print(sys.executable)"))
}

// against enters a Python example in the arena, whose seed is fixed.
func against(t *testing.T, builtIn, game, script, games string) (bot, other exampleStanding) {
	t.Helper()
	name := "exec:" + shellquote.Join(filepath.ToSlash(python(t)), "-S", example(script))
	out := exampleOutput(t, program(), "arena", game, "--bot", name, "--bot", builtIn,
		"--games", games, "--jobs", "1", "--bot-timeout", "1m", "--json")
	var report struct{ Bots [2]exampleStanding }
	expect.NoError(t, json.Unmarshal([]byte(out), &report))
	if report.Bots[0].Forfeits != 0 {
		t.Fatalf("the example forfeited: %s", out)
	}
	return report.Bots[0], report.Bots[1]
}

func TestTacticsExampleBeatsRandom(t *testing.T) {
	t.Parallel()
	if bot, _ := against(t, "random", "tactics", "tactics_bot.py", "20"); bot.Wins < 16 {
		t.Errorf("it won only %d of 20 games", bot.Wins)
	}
}

func TestPacManExampleOutscoresRandom(t *testing.T) {
	t.Parallel()
	if bot, random := against(t, "random", "pacman", "pacman_bot.py", "3"); bot.MeanScore <= 2*random.MeanScore {
		t.Errorf("it scored %v, and random %v", bot.MeanScore, random.MeanScore)
	}
}

func TestGhostsExampleHoldsPacManUnderWhatTheRulesDo(t *testing.T) {
	t.Parallel()
	if bot, rules := against(t, "rules", "ghosts", "ghosts_bot.py", "2"); bot.MeanScore >= rules.MeanScore {
		t.Errorf("he scored %v against it, and %v against the rules", bot.MeanScore, rules.MeanScore)
	}
}

func TestAnotherModuleGivesTheGhostsAStrategy(t *testing.T) {
	t.Parallel()
	program() // for its look at the sources, which this example imports
	module := newModule(t, "mine")
	expect.NoError(t, os.CopyFS(module, os.DirFS(example("ghosts"))))
	out := exampleOutput(t, "go", "-C", module, "run", "-mod=mod", ".", "-games", "3")
	var rules, ambush int
	if _, err := fmt.Sscanf(out, "Pac-Man scores %d against the rules, and %d", &rules, &ambush); err != nil || ambush >= rules {
		t.Errorf("it printed %q", out)
	}
}

func TestHTTPExampleFinishesAMatch(t *testing.T) {
	t.Parallel()
	python, url := need(t, "python3"), serve(t)
	out := exampleOutput(t, python, "-B", example("http_bot.py"), url, "--opponent", "random", "--pause", "0")
	// The server picks the seed, so either side may win.
	said := regexp.MustCompile(`^Watch at ` + regexp.QuoteMeta(url) + `/game\?match=(\S+)\s+(Won|Lost) in round`).FindStringSubmatch(out)
	if said == nil {
		t.Fatalf("it printed %q", out)
	}
	var match struct{ View struct{ Winner int } }
	expect.NoError(t, json.Unmarshal(call(t.Context(), url+"/api/matches/"+said[1], "", "").body, &match))
	if want := map[string]int{"Won": 1, "Lost": 2}[said[2]]; match.View.Winner != want {
		t.Errorf("it printed %q, but the winner is %d", out, match.View.Winner)
	}
}

func TestSearchExampleBeatsRandom(t *testing.T) {
	t.Parallel()
	program() // for its look at the sources, which this example imports
	out := exampleOutput(t, "go", "run", example("search"), "-games", "20", "-playouts", "2")
	var won int
	if _, err := fmt.Sscanf(out, "search won %d of 20 games against random", &won); err != nil || won < 16 {
		t.Errorf("it printed %q", out)
	}
}
