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

	"gamehall/internal/bots/arena"
	pacmanepisode "gamehall/internal/games/pacman/episode"
	"gamehall/internal/hall/record"
	"gamehall/internal/testkit/expect"
	"gamehall/pacman"
)

func shell(script string) string { return "exec:sh -c '" + script + "'" }

// goesUp cuts each question to its first character, because a shell reads one byte at a time and Pac-Man's are long.
const goesUp = `grep --line-buffered -o "^." | while read -r line; do echo up; done`

func TestAnOutsideBotIsAskedWithItsOwnView(t *testing.T) {
	asked := filepath.Join(t.TempDir(), "asked")
	o := options(1, "normal", shell(`while read -r line; do echo "$line" >> `+asked+`; printf " END\r\n"; done`))
	expect.Equal(t, "the forfeits", cardGames(t, o, 2).Bots[1].Forfeits, 0)
	first, _, _ := strings.Cut(string(must(os.ReadFile(asked))), "\n")
	expect.Equal(t, "the question", strings.HasPrefix(first, `{"game":"tactics","seat":2,"view":{"status":"playing"`), true)
	expect.Equal(t, "the hands in it", strings.Count(first, `"hand":`), 1)

	steered := mazeGames(t, options(1, shell(goesUp))).Bots[0]
	expect.Equal(t, "Pac-Man's forfeits and scoring", fmt.Sprint(steered.Forfeits, *steered.MeanScore > 0), "0 true")
}

func TestAMisbehavingBotForfeitsAndLeavesNoProcess(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]string{
		`read -r line; echo one >&2; echo Oops >&2; exit 3`: `it ended without answering: Oops (exit status 3)`,
		`sleep 600`:                           "no answer within the time-out of 500ms",
		`yes end`:                             "flooded its output with more than one line",
		`yes | tr -d "\n"`:                    "flooded its output with a line over the limit",
		`read -r line; echo move a1 a2; wait`: `its answer "move a1 a2" is illegal: `,
	} {
		children := filepath.Join(t.TempDir(), "children")
		o := options(2, shell(`sleep 600 >/dev/null 2>&1 & echo $! >> `+children+`; `+script), "random")
		if strings.HasPrefix(script, "sleep") {
			o.Programs.StartTimeout = 500 * time.Millisecond
		}
		for _, r := range []arena.Summary{cardGames(t, o, 2).Summary, mazeGames(t, o)} {
			if bot := r.Bots[0]; bot.Forfeits != 2 || bot.Losses != 2 || !strings.Contains(r.Forfeits[0].Reason, want) {
				t.Errorf("%s: %+v, for %+v", script, bot, r.Forfeits)
			}
		}
		for pid := range strings.FieldsSeq(string(must(os.ReadFile(children)))) {
			expect.Equal(t, script+" leaving a child", survives(t, pid), false)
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
		_, err := newArena(options(1, name), cardGame(2))
		expect.Equal(t, fmt.Sprint(err, " saying ", want), strings.Contains(fmt.Sprint(err), want), true)
	}
}

const passes = `while read -r line; do echo end; done`

func TestABotHasLongerToStartAndTimeToFinish(t *testing.T) {
	t.Parallel()
	saved := filepath.Join(t.TempDir(), "saved")
	o := options(1, shell(`sleep 2.5; `+passes+`; sleep 0.1; echo learned > `+saved), "normal")
	o.Programs.Timeout = 2 * time.Second
	expect.Equal(t, "the forfeits", cardGames(t, o, 2).Bots[0].Forfeits, 0)
	expect.Equal(t, "what it saved", string(must(os.ReadFile(saved))), "learned\n")
}

func TestTwoBrokenBotsWinNothing(t *testing.T) {
	for _, bot := range cardGames(t, options(4, shell("exit 1"), shell("exit 2")), 2).Bots {
		expect.Equal(t, "the wins and forfeits", fmt.Sprint(bot.Wins, bot.Forfeits), "0 4")
	}
}

func TestAReplayHasEachNoteTheCauseOfAForfeitAndNamesThatDiffer(t *testing.T) {
	const padding = "; : a long and identical ending to both of the commands"
	thinker := shell(`for n in 1 2; do read -r line; echo thought $n >&2; echo end; done; read -r line; echo trace >&2; echo fly` + padding)
	o := options(1, thinker, shell(passes+padding))
	o.Replays = t.TempDir()
	forfeit := cardGames(t, o, 2).Forfeits[0]
	expect.Contains(t, "the forfeit", forfeit.Details(), `It was sent: {"game":"tactics","seat":1`, `It answered: "fly"`,
		"thought 2\n    trace", "gamehall bot try tactics --decks sunguard,sandstorm --seed ", " --seat 1 --against ")

	data := must(os.ReadFile(filepath.Join(o.Replays, "tactics-000001.replay.json")))
	must(replay(t.Context(), string(data)))
	file := must(record.ParseFile("", data))
	expect.Equal(t, "the names' being the same", file.Names[0] == file.Names[1], false)
	expect.Contains(t, "the remarks", fmt.Sprint(file.Remarks), `forfeited: its answer "fly" is illegal`)
	expect.Contains(t, "the notes", fmt.Sprint(file.Notes), "{1 1 thought 1", "{3 1 thought 2", "{5 1 ", "trace")
}

func TestAPacManBotThatGetsNowhereIsStopped(t *testing.T) {
	t.Parallel()
	const ghostWalledIn = "#######\n#p07#b#\n#######\n"
	setup, problems := pacman.ParseSetup("config.json", []byte(`{"map":"m","numLives":1,
		"levels":[{"pacmanSpeed":32,"ghostSpeed":{"chase":1,"scatter":1},"modeLengths":{"chase":5,"scatter":5}}]}`),
		func(string) (string, []byte, error) { return "m", []byte(ghostWalledIn), nil })
	expect.NoError(t, problems.Err())
	fast := must(pacmanepisode.Choice{Maze: setup}.Setup())
	tournament := must(newArena(options(1, shell(goesUp)), fast))
	expect.Contains(t, "the reason", must(tournament.Run(t.Context())).Common().Forfeits[0].Reason, "it made no progress")
}
