package games

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"gamehall/chance"
	"gamehall/internal/bots/hosted"
	"gamehall/internal/bots/league"
	"gamehall/internal/bots/league/messages"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

func TestConnectingAgainWinsNoTime(t *testing.T) {
	t.Parallel()
	l := newLeague(newSite(t), `"game":"tactics","gamesPerVersion":1,"moveSeconds":0.5`)
	bot := l.join("staller", "key")
	bot.answer(bot.headingOf(bot.question()), "end")
	bot.question()
	for tries := 0; l.call("GET", "", "", "").At("games") == "0"; tries++ {
		if tries == 15 { // which is well before the time for outages has run out
			t.Fatal("the clock never ran out")
		}
		bot.stall(time.Second)
		bot = l.join("staller", "key")
	}
	expect.Contains(t, "its problem", l.standing("staller", hasPlayed(1)).Problem, "no answer within the time-out of 500ms")
}

// stall reads for a time, as a library does while its bot thinks, and then drops the connection.
func (s student) stall(duration time.Duration) {
	ctx, cancel := context.WithTimeout(s.Ctx, duration)
	defer cancel()
	for {
		if _, _, err := s.Conn.Read(ctx); err != nil {
			return
		}
	}
}

func TestDroppingAConnectionTakesBackNoMove(t *testing.T) {
	t.Parallel()
	l := newLeague(newSite(t), `"game":"pacman","gamesPerVersion":1,"moveSeconds":60`)
	bot := l.join("one", "key")
	for range 3 {
		bot.answer(bot.headingOf(bot.question()), "left")
	}
	waiting := bot.question()
	expect.NoError(t, bot.Conn.CloseNow())
	l.standing("one", func(s *league.Standing) bool { return !s.Online })
	expect.Equal(t, "the question on its return", l.join("one", "key").question().At("seq"), waiting.At("seq"))
}

func TestLeavingAGameForAnotherVersionLosesIt(t *testing.T) {
	t.Parallel()
	l := newLeague(newSite(t), `"game":"tactics","gamesPerVersion":1`)
	game := l.join("one", "key").question().At("match")
	other := l.joinAs("one", "key", "another label")
	expect.Contains(t, "the welcome", other.Until("messagetype", messages.Welcome).At("text"), "Version 1 has left a game, and so loses it.")
	other.playGame("end")
	expect.Contains(t, "the welcome back", l.join("one", "key").Until("messagetype", messages.Welcome).At("text"), "as version 1, with 1 of its 1 games played")
	got := l.standing("one", hasPlayed(1))
	expect.Equal(t, "its losses and forfeits", fmt.Sprint(got.Losses, got.Forfeits), "1 1")
	expect.Contains(t, "the replay", l.Call("GET /api/matches/"+game+"/replay", "").At("forfeits"), "it left the game")
}

func TestRemovingABotTakesItsGamesFromTheTableAndTheChart(t *testing.T) {
	t.Parallel()
	l := newLeague(newSite(t), `"game":"tactics","gamesPerVersion":2`)
	stays, goes := l.join("stays", "a"), l.join("goes", "b")
	stays.playGame("concede")
	goes.playGame("concede")
	// Each has now had a game against a built-in bot, and their second is against each other.
	done := make(chan struct{})
	go func() {
		defer close(done)
		goes.playGame("concede")
	}()
	expect.Contains(t, "their game", stays.playGame("end").At("text"), "stays beat goes")
	<-done
	before := l.standing("stays", func(s *league.Standing) bool { return len(s.History) > 0 && hasPlayed(2)(s) })

	var after league.Standings
	expect.NoError(t, json.Unmarshal([]byte(l.call("POST", "/remove", l.Token, `{"name":"goes"}`).Body), &after))
	expect.Equal(t, "the games that count", after.Games, 1)
	expect.Lacks(t, "the latest games", fmt.Sprint(after.Latest), "goes")
	now := l.standing("stays", func(s *league.Standing) bool {
		return s.Rating == s.History[len(s.History)-1].Rating && s.Rating != before.Rating
	})
	expect.Equal(t, "its wins and losses", fmt.Sprint(now.Wins, now.Losses), "0 1")
	expect.Contains(t, "its game in place of that one", stays.playGame("concede").At("text"), "Game 2, this version's last")
}

func TestAPlayersNameCannotTurnTheTextAround(t *testing.T) {
	t.Parallel()
	expect.Contains(t, "the refusal", newSite(t).Call("POST /api/matches", `{"game":"tactics","name":"Ann\u202e"}`).At("error.message"), "direction of text")
}

func TestLosingARaceToTheStoreIsNoFailure(t *testing.T) {
	t.Parallel()
	var log strings.Builder
	s := newSite(t, func(o *server.Options) {
		o.Log = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelWarn}))
	})
	hall := s.Server.Hall
	plan := must(hosted.Plan(cardGame(2), chance.Number(1), 0))
	plan.ID = must(hall.Create(t.Context(), plan)).ID
	_, err := hall.Create(t.Context(), plan)
	expect.Equal(t, "the second maker's losing", errors.Is(err, store.ErrConflict), true)
	first := record.Record{Seq: 1, Kind: record.Action, Seat: 1, Text: "end"}
	expect.NoError(t, hall.Store.Append(t.Context(), plan.ID, first))
	expect.Equal(t, "the second writer's error", hall.Store.Append(t.Context(), plan.ID, first), store.ErrConflict)
	expect.Contains(t, "the metrics", s.Call("GET /metrics", "").Body, "save_failures_total 0\n")
	expect.Equal(t, "the log", log.String(), "")
}

// BenchmarkAMatchInAFullHall shows that making room costs the same however many idle matches there are.
func BenchmarkAMatchInAFullHall(b *testing.B) {
	for _, size := range []int{50, 5000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			hall := halltest.NewServer(b, mountBoth, halltest.ForFuzzing, func(o *server.Options) { o.MaxLiveMatches, o.Store = size, halltest.NewMemory() }).Hall
			plan := must(hosted.Plan(cardGame(2), chance.Number(1), 0))
			openNew := func() {
				_, release, err := hall.Open(b.Context(), must(hall.Create(b.Context(), plan)).ID)
				expect.NoError(b, err)
				release()
			}
			for range size {
				openNew()
			}
			for b.Loop() {
				openNew()
			}
		})
	}
}
