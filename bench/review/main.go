// Review measures the card game's review, its search for wins, and its puzzles.
// docs/performance.md has the figures.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/games/tactics/coach"
	"gamehall/internal/games/tactics/episode"
	"gamehall/internal/games/tactics/play"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

func main() {
	games := flag.Int("games", 200, "how many games, or puzzles")
	first := flag.Uint64("seed", 1_000_000, "the first game's seed")
	flag.Parse()
	for _, name := range flag.Args() {
		switch name {
		case "chances":
			reportChances(reviewGames(*first, *games, "normal"))
		case "hard", "random":
			reportMistakes(name, reviewGames(*first, *games, name))
		case "wins":
			reportWins(*first, *games)
		case "puzzles":
			reportPuzzles(*first, *games)
		default:
			log.Fatalf("there is no measure %q; the choices are chances, hard, random, wins and puzzles", name)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// playGame plays a bot against itself, with each pair of the first four decks in turn.
func playGame(number uint64, name string) *play.Replay {
	cards := tactics.Builtin()
	decks := []string{cards.Decks()[number%4].ID, cards.Decks()[number/4%4].ID}
	table := bots.NewTable(must(episode.Choice{Cards: cards, Decks: decks}.Setup()))
	table.Bots = [2]bots.Bot{bots.BuiltIn(name), bots.BuiltIn(name)}
	table.Start(chance.Number(number), 0)
	must(table, table.Play(context.Background()))
	file := must(table.File([2]string{}))
	return must(play.NewReplay(context.Background(), file))
}

// A judged turn is a row, and whether its seat went on to win.
type judged struct {
	coach.Row
	won bool
}

func reviewGames(first uint64, games int, name string) (turns []judged) {
	var mu sync.Mutex
	var total, longest time.Duration
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range uint64(games) {
		workers.Go(func() error {
			replay := playGame(first+i, name)
			end, _ := replay.After(replay.Length())
			began := time.Now()
			var rows []judged
			for _, row := range must(coach.Review(context.Background(), replay)) {
				rows = append(rows, judged{row, row.Seat == end.Winner()})
			}
			took := time.Since(began)
			mu.Lock()
			defer mu.Unlock()
			turns = append(turns, rows...)
			total += took
			longest = max(longest, took)
			return nil
		})
	}
	_ = workers.Wait() // no worker fails
	fmt.Printf("%d games of %s: a review takes %.1f s on average, and %.1f s at most\n", games, name, total.Seconds()/float64(games), longest.Seconds())
	return turns
}

func reportChances(turns []judged) {
	for _, which := range []string{"before", "after"} {
		var count, stated, won [5]float64
		for _, turn := range turns {
			chance := turn.Before
			if which == "after" {
				chance = turn.After
			}
			fifth := min(int(chance*5), 4)
			count[fifth]++
			stated[fifth] += chance
			if turn.won {
				won[fifth]++
			}
		}
		for i := range count {
			fmt.Printf("  %s, fifth %d: %4.0f turns, stated %2.0f%%, won %2.0f%%\n", which, i+1, count[i], 100*stated[i]/count[i], 100*won[i]/count[i])
		}
	}
}

func reportMistakes(name string, turns []judged) {
	var open, mistakes float64
	for _, turn := range turns {
		if turn.Before < 0.2 || turn.Before > 0.8 {
			continue
		}
		open++
		if turn.Verdict == coach.Mistake || turn.Verdict == coach.Blunder {
			mistakes++
		}
	}
	fmt.Printf("  %.0f%% of %s's %.0f turns in open positions are mistakes or blunders\n", 100*mistakes/open, name, open)
}

// reportWins sets the review's search against one that has two seconds for every turn.
func reportWins(first uint64, games int) {
	var caught, overlooked, unfinished int
	for i := range uint64(games) {
		replay := playGame(first+i, []string{"normal", "easy"}[i/16%2])
		missed := must(coach.MissedWins(context.Background(), replay))
		caught += len(missed)
		turns := replay.Turns()
		for _, turn := range turns[:len(turns)-1] {
			if slices.ContainsFunc(missed, func(m coach.MissedWin) bool { return m.Seq == turn.Seq }) {
				continue
			}
			state, _ := replay.After(turn.Seq)
			found := ai.Solve(state.KnownTo(state.Turn()), 2*ai.EffortPerSecond)
			if found.Actions != nil {
				overlooked++
			} else if !found.Complete {
				unfinished++
			}
		}
	}
	fmt.Printf("%d missed wins caught; the longer search finds %d more, and cannot finish %d turns\n", caught, overlooked, unfinished)
}

func reportPuzzles(first uint64, count int) {
	var grades [3]int
	var longest time.Duration
	start := time.Now()
	for i := range uint64(count) {
		began := time.Now()
		grades[must(coach.MinePuzzle(context.Background(), first+i)).Grade-1]++
		longest = max(longest, time.Since(began))
	}
	fmt.Printf("%d puzzles, by grade %v: %v each, and %v at most\n", count, grades, time.Since(start)/time.Duration(count), longest)
}
