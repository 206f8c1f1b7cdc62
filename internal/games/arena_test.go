package games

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
	"gamehall/internal/bots"
	"gamehall/internal/bots/arena"
	"gamehall/internal/bots/process"
	pacmanepisode "gamehall/internal/games/pacman/episode"
	tacticsepisode "gamehall/internal/games/tactics/episode"
	"gamehall/internal/games/tactics/report"
	"gamehall/internal/hall/record"
	"gamehall/internal/testkit/expect"
	"gamehall/pacman"
	"gamehall/tactics"
)

func options(games int, names ...string) arena.Options {
	return arena.Options{Bots: names, Games: games, Seed: chance.Number(1), Jobs: 2, Programs: process.Options{StartTimeout: time.Minute, Timeout: time.Minute}}
}

func newArena(o arena.Options, setup *bots.Setup) (arena.Arena, error) {
	o.Setup = setup
	return arena.New(o)
}

func deckIDs(count int) (ids []string) {
	for _, deck := range tactics.Builtin().Decks()[:count] {
		ids = append(ids, deck.ID)
	}
	return ids
}

func cardGame(decks int) *bots.Setup {
	return must(tacticsepisode.Choice{Cards: tactics.Builtin(), Decks: deckIDs(decks)}.Setup())
}

func mazeGame() *bots.Setup {
	return must(pacmanepisode.Choice{Maze: must(pacman.Sample(pacman.FourGhostSample))}.Setup())
}

func cardGames(t testing.TB, o arena.Options, decks int) report.Report {
	o.Counter = report.NewCounter(tactics.Builtin(), deckIDs(decks))
	return must(must(newArena(o, cardGame(decks))).Run(t.Context())).(report.Report)
}

func mazeGames(t testing.TB, o arena.Options) arena.Summary {
	return must(must(newArena(o, mazeGame())).Run(t.Context())).Common()
}

func TestTheResultDoesNotDependOnTheJobs(t *testing.T) {
	results := func(jobs int, seed uint64) string {
		cards, maze := options(12, "random", "normal", "random"), options(20, "random")
		cards.Jobs, maze.Jobs, cards.Seed, maze.Seed = jobs, jobs, chance.Number(seed), chance.Number(seed)
		return string(must(json.Marshal([]arena.Report{cardGames(t, cards, 4), mazeGames(t, maze)})))
	}
	one := results(1, 1)
	expect.Equal(t, "the result of 7 jobs", results(7, 1), one)
	expect.Equal(t, "another seed's being the same", results(1, 2) == one, false)
}

func TestTheTablesAddUp(t *testing.T) {
	r := cardGames(t, options(20, "random", "normal", "random"), 2)
	expect.Equal(t, "the games", r.Games, 60)
	for _, b := range r.Bots {
		expect.Equal(t, b.Name+"'s games", b.Wins+b.Losses, 40)
	}
	expect.Equal(t, "normal's wins", r.Bots[1].Wins, 40)
	expect.Equal(t, "the decks' wins", r.Decks[0].Wins+r.Decks[1].Wins, 60)
	expect.Equal(t, "the cards played", len(r.Cards), 19)
	expect.Equal(t, "having bars", strings.Contains(r.String(), "█░"), true)
}

func TestSavedReplaysPlayAndShowSeatsAndDecksSwapping(t *testing.T) {
	o := options(4, "normal", "random")
	o.Replays = t.TempDir()
	cardGames(t, o, 2)
	o.Bots, o.Games = []string{"random"}, 1
	mazeGames(t, o)
	var deals []string
	for _, name := range must(filepath.Glob(filepath.Join(o.Replays, "*"))) {
		file := must(record.ParseFile(name, must(os.ReadFile(name))))
		must(replay(t.Context(), string(must(os.ReadFile(name)))))
		var dealt struct{ Decks []string }
		_ = json.Unmarshal(file.Options, &dealt)
		deals = append(deals, fmt.Sprint(file.Names[0], dealt.Decks))
	}
	expect.Equal(t, "the first player and the decks", strings.Join(deals, " "),
		"random[] normal[sunguard sandstorm] random[sandstorm sunguard] normal[sandstorm sunguard] random[sunguard sandstorm]")
}

func TestAReplayInTheWayIsFoundBeforeAnyGame(t *testing.T) {
	o := options(4, "random")
	o.Replays = t.TempDir()
	expect.NoError(t, os.WriteFile(filepath.Join(o.Replays, "tactics-000003.replay.json"), nil, 0o600))
	_, err := must(newArena(o, cardGame(2))).Run(t.Context())
	expect.Contains(t, "the error", fmt.Sprint(err), "tactics-000003.replay.json exists already, so no game was played")
	expect.Equal(t, "the files", len(must(os.ReadDir(o.Replays))), 1)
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
	_, err := must(newArena(options(1e9, "random"), cardGame(4))).Run(ctx)
	expect.Equal(t, "the error", err, context.Canceled)
}

// BenchmarkRandomGames times one action of the card game, with all that the arena adds.
func BenchmarkRandomGames(b *testing.B) {
	o, steps := options(1000, "random"), 0
	o.Jobs = 1
	for b.Loop() {
		steps += cardGames(b, o, 2).Steps
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(steps), "ns/action")
}
