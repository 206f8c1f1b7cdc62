//go:build linux

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"gamehall/internal/bots/league"
)

// league has a class's bots all online and playing, while a projector reads the standings and a person plays Pac-Man.
func (b *bench) league(ctx context.Context) error {
	bots := b.scaled(300)
	fmt.Printf("A league of %d bots that answer at once\n", bots)
	for _, game := range []string{"tactics", "pacman"} {
		if err := b.measureLeague(ctx, game, bots); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) measureLeague(ctx context.Context, game string, bots int) error {
	s, err := b.startGamehall(b.binary)(ctx)
	if err != nil {
		return err
	}
	defer s.stop()
	var made struct{ ID string }
	if err := post(ctx, s.urls[0]+"/api/leagues", `{"name":"Load","gamesPerVersion":200,"game":"`+game+`"}`, &made); err != nil {
		return err
	}
	var answers, frames meter
	var clients sync.WaitGroup
	defer clients.Wait()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	for i := range bots {
		clients.Go(func() { fail(playInLeague(ctx, s.urls[0]+"/leaguews?client=own&match="+made.ID, i, &answers)) })
	}
	clients.Go(func() {
		for ctx.Err() == nil {
			if err := playGamehallPacMan(ctx, s.siteFor(0), &frames); err != nil {
				fail(err)
			}
		}
	})
	if err := wait(ctx, b.window/2); err != nil {
		return err
	}
	answers.take()
	frames.take()
	began := time.Now()
	before, _, errBefore := s.usage()
	standings, waits, err := watchStandings(ctx, s.urls[0]+"/api/leagues/"+made.ID, b.window)
	took := time.Since(began)
	answered, _ := answers.take()
	lateness, _ := frames.take()
	after, _, errAfter := s.usage()
	if err := cmp.Or(context.Cause(ctx), err, errBefore, errAfter); err != nil {
		return err
	}
	fmt.Printf("  %-8s %s, %.0f answers a second, %.0f%% of a core\n",
		game, describeLeague(standings), float64(len(answered))/took.Seconds(), 100*(after-before)/took.Seconds())
	fmt.Printf("           standings: %s\n", describeDelays(waits))
	fmt.Printf("           a person's Pac-Man: %.1f%% of its frames, late by: %s\n",
		100*float64(len(lateness))*float64(frameTime)/float64(took), describeDelays(lateness))
	return nil
}

// watchStandings reads them ten times a second, and returns the last with how long each took.
func watchStandings(ctx context.Context, url string, window time.Duration) (last league.Standings, waits []time.Duration, err error) {
	var body json.RawMessage
	for began := time.Now(); err == nil && time.Since(began) < window; {
		asked := time.Now()
		err = get(ctx, url, &body)
		waits = append(waits, time.Since(asked))
		err = cmp.Or(err, wait(ctx, 100*time.Millisecond))
	}
	if err == nil {
		err = json.Unmarshal(body, &last)
	}
	return last, waits, err
}

func describeLeague(s league.Standings) string {
	online, forfeits := 0, 0
	for _, bot := range s.Bots {
		forfeits += bot.Forfeits
		if bot.Online && !bot.BuiltIn {
			online++
		}
	}
	return fmt.Sprintf("%d online, %d games, %d forfeits", online, s.Games, forfeits)
}

func describeDelays(delays []time.Duration) string {
	if len(delays) == 0 {
		return "none came"
	}
	slices.Sort(delays)
	return fmt.Sprintf("median %v, p99 %v, most %v", percentile(delays, 50), percentile(delays, 99), percentile(delays, 100))
}

// playInLeague answers at random, until its socket fails.
func playInLeague(ctx context.Context, url string, index int, m *meter) error {
	w := dial(ctx, url)
	defer w.close()
	w.sendText(`{"messagetype":"hello","name":"bot%d","key":"a key that is long enough"}`, index)
	for {
		message := w.read()
		if w.err != nil {
			return w.err
		}
		if !has(message, `"messagetype":"question"`) {
			continue
		}
		action := string(anyLegal(message))
		if action == "" {
			action = []string{`"up"`, `"left"`, `"down"`, `"right"`}[rand.IntN(4)]
		}
		w.sendText(`{"messagetype":"answer","match":"%s","seq":%d,"text":%s}`, between(message, `"match":"`, `"`), number(message, `"seq":`), action)
		m.count(0)
	}
}
