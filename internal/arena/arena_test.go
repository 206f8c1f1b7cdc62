package arena

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"gamehall/chance"
	"gamehall/internal/replay"
	"gamehall/pacman"
	"gamehall/tactics"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func options(games int, bots ...string) Options {
	return Options{Bots: bots, Games: games, Seed: chance.Number(1), Jobs: 2, Timeout: time.Minute}
}

func cardGames(t testing.TB, o Options, decks int) *Report {
	return must(must(Tactics(o, tactics.Builtin(), tactics.Builtin().Decks()[:decks])).Run(t.Context()))
}

func mazeGames(t testing.TB, o Options) *Report {
	return must(must(PacMan(o, must(pacman.Sample(pacman.FourGhostSample)))).Run(t.Context()))
}

func TestTheResultDoesNotDependOnTheJobs(t *testing.T) {
	results := func(jobs int, seed uint64) string {
		cards, maze := options(12, "random", "normal", "random"), options(20, "random")
		cards.Jobs, maze.Jobs, cards.Seed, maze.Seed = jobs, jobs, chance.Number(seed), chance.Number(seed)
		return string(must(json.Marshal([]*Report{cardGames(t, cards, 4), mazeGames(t, maze)})))
	}
	one := results(1, 1)
	equal(t, "the result of 7 jobs", results(7, 1), one)
	equal(t, "another seed's being the same", results(1, 2) == one, false)
}

func TestTheTablesAddUp(t *testing.T) {
	r := cardGames(t, options(20, "random", "normal", "random"), 2)
	equal(t, "the games", r.Games, 60)
	for _, b := range r.Bots {
		equal(t, b.Name+"'s games", b.Wins+b.Losses, 40)
	}
	equal(t, "normal's wins", r.Bots[1].Wins, 40)
	equal(t, "the decks' wins", r.Decks[0].Wins+r.Decks[1].Wins, 60)
	equal(t, "the cards played", len(r.Cards), 19)
	equal(t, "having bars", strings.Contains(r.String(), "█░"), true)
}

func TestSavedReplaysPlayAndShowSeatsAndDecksSwapping(t *testing.T) {
	o := options(4, "normal", "random")
	o.Replays = t.TempDir()
	cardGames(t, o, 2)
	o.Bots, o.Games = []string{"random"}, 1
	mazeGames(t, o)
	var deals []string
	for _, name := range must(filepath.Glob(filepath.Join(o.Replays, "*"))) {
		file := must(replay.Parse(name, must(os.ReadFile(name))))
		must(file.Play(t.Context()))
		var dealt struct{ Decks []string }
		_ = json.Unmarshal(file.Options, &dealt)
		deals = append(deals, fmt.Sprint(file.Names[0], dealt.Decks))
	}
	equal(t, "the first player and the decks", strings.Join(deals, " "),
		"random[] normal[sunguard sandstorm] random[sandstorm sunguard] normal[sandstorm sunguard] random[sunguard sandstorm]")
}

func TestKnownIntervalsAndRatings(t *testing.T) {
	equal(t, "80 of 100", rateOf(80, 20).Interval, [2]float64{0.7112, 0.8666})
	equal(t, "0 of 10", rateOf(0, 10).Interval, [2]float64{0, 0.2775})
	// Odds of 10 to 1 are 400 points.
	equal(t, "a ladder", fmt.Sprint(ratings([][]int{{0, 100000, 1000000}, {10000, 0, 100000}, {10000, 10000, 0}})), "[{1900 2} {1500 3} {1100 2}]")
	equal(t, "a whitewash", fmt.Sprint(ratings([][]int{{0, 100}, {0, 0}})), "[{1961 483} {1039 483}]")
}

func TestMoreGamesTakeNoMoreMemory(t *testing.T) {
	allocated := func(games int) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		cardGames(t, options(games, "random"), 2)
		mazeGames(t, options(games/4, "random"))
		runtime.ReadMemStats(&after)
		return after.Mallocs - before.Mallocs
	}
	allocated(4)
	if few, many := allocated(100), allocated(2100); many > few+500 {
		t.Errorf("100 games allocate %d times, and 2,100 games %d", few, many)
	}
}

func TestAnInterruptedTournamentSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := must(Tactics(options(1e9, "random"), tactics.Builtin(), tactics.Builtin().Decks())).Run(ctx)
	equal(t, "the error", err, context.Canceled)
}
