//go:build unix

package games

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tacticstournament "gamehall/internal/games/tactics/tournament"
	"gamehall/internal/hall/arena"
	"gamehall/internal/hall/halltest"
	"gamehall/tactics"
)

func shell(script string) string { return "exec:sh -c '" + script + "'" }

func TestAnOutsideBotIsAskedWithItsOwnView(t *testing.T) {
	asked := filepath.Join(t.TempDir(), "asked")
	o := options(1, "normal", shell(`while read -r line; do echo "$line" >> `+asked+`; printf " END\r\n"; done`))
	halltest.Equal(t, "the forfeits", cardGames(t, o, 2).Bots[1].Forfeits, 0)
	first, _, _ := strings.Cut(string(must(os.ReadFile(asked))), "\n")
	halltest.Equal(t, "the question", strings.HasPrefix(first, `{"game":"tactics","seat":2,"view":{"status":"playing"`), true)
	halltest.Equal(t, "the hands in it", strings.Count(first, `"hand":`), 1)

	steered := mazeGames(t, options(1, shell(`while read -r line; do echo up; done`))).Bots[0]
	halltest.Equal(t, "Pac-Man's forfeits and scoring", fmt.Sprint(steered.Forfeits, *steered.MeanScore > 0), "0 true")
}

func TestAMisbehavingBotForfeitsAndLeavesNoProcess(t *testing.T) {
	for script, want := range map[string]string{
		`read -r line; echo one >&2; echo Oops >&2; exit 3`: `; its last error line was "Oops"`,
		`sleep 600`:                           "no answer within the time-out of 500ms",
		`yes end`:                             "flooded its output with more than one line",
		`yes | tr -d "\n"`:                    "flooded its output with a line over the limit",
		`read -r line; echo move a1 a2; wait`: `its answer "move a1 a2" is illegal: `,
	} {
		children := filepath.Join(t.TempDir(), "children")
		o := options(2, shell(`sleep 600 >/dev/null 2>&1 & echo $! >> `+children+`; `+script), "random")
		if strings.HasPrefix(script, "sleep") {
			o.Timeout = 500 * time.Millisecond
		}
		for _, r := range []arena.Summary{cardGames(t, o, 2).Summary, mazeGames(t, o)} {
			if bot := r.Bots[0]; bot.Forfeits != 2 || bot.Losses != 2 || !strings.Contains(r.Forfeits[0].Reason, want) {
				t.Errorf("%s: %+v, for %+v", script, bot, r.Forfeits)
			}
		}
		for pid := range strings.FieldsSeq(string(must(os.ReadFile(children)))) {
			halltest.Equal(t, script+" leaving a child", survives(t, pid), false)
		}
	}
}

// survives gives a killed process time to go. A zombie has gone.
func survives(t *testing.T, pid string) bool {
	for range 100 {
		state, _ := exec.CommandContext(t.Context(), "ps", "-o", "stat=", "-p", pid).Output()
		if text := strings.TrimSpace(string(state)); text == "" || text[0] == 'Z' {
			return false
		}
		time.Sleep(50 * time.Millisecond)
	}
	return true
}

func TestABotThatCannotRunIsRefusedBeforeAnyGame(t *testing.T) {
	for name, want := range map[string]string{"exec:": "no command", "exec:./nothing": "no such file", `exec:sh "`: "Unterminated", "genius": "there is no bot"} {
		_, err := tacticstournament.New(options(1, name), tactics.Builtin(), tactics.Builtin().Decks())
		halltest.Equal(t, fmt.Sprint(err, " saying ", want), strings.Contains(fmt.Sprint(err), want), true)
	}
}
