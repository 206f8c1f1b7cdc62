//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"gamehall/chance"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
	"gamehall/tactics"
)

// compare takes a figure from gamehall and from a peer, and prints the medians. They run
// at once, so that both meet the same machine however its speed drifts.
func (b *bench) compare(what, peer string, ours, theirs func() (float64, error)) error {
	fmt.Println(what)
	var figures [2][]float64
	for range b.rounds {
		workers := 2
		if b.byTurns {
			workers = 1
		}
		err := inParallel(workers, 2, func(side int) error {
			figure, err := []func() (float64, error){ours, theirs}[side]()
			figures[side] = append(figures[side], figure)
			return err
		})
		if err != nil {
			return err
		}
	}
	fmt.Printf("  %-12s %7.0f  of %.0f\n", "gamehall", median(figures[0]), figures[0])
	fmt.Printf("  %-12s %7.0f  of %.0f\n", peer, median(figures[1]), figures[1])
	// The machine's speed drifts, so only the two figures of one round are compared.
	ratios := make([]float64, b.rounds)
	for round := range ratios {
		ratios[round] = figures[0][round] / figures[1][round]
	}
	fmt.Printf("  %-12s %7.2f  of %.2f\n", "ratio", median(ratios), ratios)
	return nil
}

func (b *bench) rate(ctx context.Context, start starter, matches int, play client) func() (float64, error) {
	return func() (float64, error) {
		r, err := b.measure(ctx, start, matches, play)
		return r.perCPUSecond, err
	}
}

func (b *bench) cards(ctx context.Context) error {
	playBoardgame, err := boardgameClient(ctx)
	if err != nil {
		return err
	}
	n := b.scaled(200)
	return b.compare(fmt.Sprintf("Card game actions per CPU-second, %d matches", n), "boardgame.io",
		b.rate(ctx, b.startGamehall(b.binary), n, playLeanCards), b.rate(ctx, b.startPeer("boardgame.js"), n, playBoardgame))
}

func (b *bench) frames(ctx context.Context) error {
	n := b.scaled(500)
	return b.compare(fmt.Sprintf("Pac-Man frames per CPU-second, %d games", n), "Colyseus",
		b.rate(ctx, b.startGamehall(b.binary), n, playGamehallPacMan), b.rate(ctx, b.startPeer("colyseus.js"), n, playColyseus))
}

func (b *bench) idle(ctx context.Context) error {
	n := b.scaled(2000)
	return b.compare(fmt.Sprintf("KiB resident for each idle match with two sockets, %d matches", n), "boardgame.io",
		func() (float64, error) {
			return b.memoryEach(ctx, b.startGamehall(b.binary), n, func(ctx context.Context, url string) (pair, error) {
				return sitAtGamehall(ctx, site{url, url}, startLean)
			})
		},
		func() (float64, error) {
			return b.memoryEach(ctx, b.startPeer("boardgame.js"), n, func(ctx context.Context, url string) (pair, error) {
				match, err := sitAtBoardgame(ctx, url)
				return match.pair, err
			})
		})
}

// memoryEach returns what a match adds to a server that has a tenth as many already.
func (b *bench) memoryEach(ctx context.Context, start starter, matches int, sit func(context.Context, string) (pair, error)) (float64, error) {
	s, err := start(ctx)
	if err != nil {
		return 0, err
	}
	defer s.stop()
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	var memory [2]float64
	for i, more := range []int{matches / 10, matches} {
		err = inParallel(8, more, func(int) error {
			_, err := sit(ctx, s.urls[0])
			return err
		})
		err = cmp.Or(err, wait(ctx, min(b.window/2, 5*time.Second)))
		if err == nil {
			_, memory[i], err = s.usage()
		}
		if err != nil {
			return 0, err
		}
	}
	return (memory[1] - memory[0]) / float64(matches), nil
}

// inParallel does a count of numbered tasks, some at a time.
func inParallel(workers, count int, do func(int) error) error {
	var group errgroup.Group
	group.SetLimit(workers)
	for i := range count {
		group.Go(func() error { return do(i) })
	}
	return group.Wait()
}

func (b *bench) smooth(ctx context.Context) error {
	fmt.Println("An action's latency, and a frame's lateness")
	for _, load := range []struct {
		matches int
		what    string
		play    client
	}{
		{20, "card games", playLeanCards}, {200, "card games", playLeanCards},
		{100, "Pac-Man games", playGamehallPacMan}, {1000, "Pac-Man games", playGamehallPacMan}, {3000, "Pac-Man games", playGamehallPacMan},
	} {
		r, err := b.measure(ctx, b.startGamehall(b.binary), b.scaled(load.matches), load.play)
		if err != nil {
			return err
		}
		fmt.Printf("  %4d %-13s  %6.0f a second  %3.0f%% of a core  median %6v  p99 %6v  %d refusals\n",
			b.scaled(load.matches), load.what, r.perSecond, 100*r.perSecond/r.perCPUSecond, r.median, r.p99, r.refused)
	}
	return nil
}

func (b *bench) stored(ctx context.Context) error {
	fmt.Println("From starting to a first new match")
	for _, matches := range []int{0, b.scaled(100_000)} {
		folder := filepath.Join(b.scratch, fmt.Sprint("stored-", matches))
		if err := fill(ctx, folder, matches); err != nil {
			return err
		}
		var millis, memory []float64
		for range 3 * b.rounds {
			began := time.Now()
			s, err := b.startGamehallOn(ctx, b.binary, folder)
			if err != nil {
				return err
			}
			errPost := post(ctx, s.urls[0]+"/api/matches", `{"game":"tactics"}`, new(any))
			millis = append(millis, time.Since(began).Seconds()*1000)
			_, resident, err := s.usage()
			memory = append(memory, resident/1024)
			s.stop()
			if errPost != nil || err != nil {
				return errors.Join(errPost, err)
			}
		}
		fmt.Printf("  %6d matches stored  %3.0f ms  %3.0f MiB\n", matches, median(millis), median(memory))
	}
	return nil
}

// fill stores unfinished card games of 20 turns each.
func fill(ctx context.Context, folder string, matches int) error {
	cards, err := tactics.Builtin().MarshalJSON()
	if err != nil {
		return err
	}
	st, err := store.OpenSQLite(ctx, folder)
	if err != nil {
		return err
	}
	turns := make([]record.Record, 20)
	for i := range turns {
		turns[i] = record.Record{Seq: i + 1, Kind: record.Action, Seat: 1 + i%2, Text: "end", Time: time.Now()}
	}
	err = inParallel(256, matches, func(i int) error {
		header := record.Header{
			ID: fmt.Sprint(i), Game: play.Name, Rules: tactics.RulesVersion, Content: "cards", Seed: chance.Number(uint64(i)),
			Options: `{"opponent":"normal"}`, Created: time.Now(),
		}
		return cmp.Or(st.Create(ctx, header, []record.Seat{{Number: 1, TokenHash: "nobody"}}, cards), st.Append(ctx, header.ID, turns...))
	})
	return errors.Join(err, st.Close())
}
