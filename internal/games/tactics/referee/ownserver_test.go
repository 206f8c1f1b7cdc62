package referee_test

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"gamehall/chance"
	"gamehall/internal/games/tactics/referee"
	"gamehall/internal/games/tactics/routes"
	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/internal/testkit/pipenet"
	"gamehall/tactics"
)

var seeds = flag.Int("seeds", 16, "how many seeds to referee gamehall's own server on")

const gamesPerSeed = 2

var decks = []string{"sunguard", "sandstorm", "nightfall", "dawnwatch"}

// refereeOwnServer plays some games on the real server, with one pair of decks.
func refereeOwnServer(t *testing.T, seed int) *referee.Report {
	hall := halltest.NewServer(t, func(s *server.Server) error {
		_, err := routes.Mount(s, routes.Options{Cards: tactics.Builtin()})
		return err
	})
	client := pipenet.Serve(t, hall)
	games := 0
	dial := func(ctx context.Context) (referee.Socket, error) {
		games++
		wanted := fmt.Sprintf(`{"game":"tactics","seed":%d,"deck":%q,"opponentDeck":%q,"opponent":%q}`,
			100*seed+games, decks[seed%4], decks[seed/4%4], []string{"normal", "easy", "random"}[(seed+games)%3])
		made := httptest.NewRecorder()
		hall.ServeHTTP(made, httptest.NewRequestWithContext(ctx, http.MethodPost, "http://localhost/api/matches", strings.NewReader(wanted)))
		reply := halltest.Reply{Body: made.Body.String()}
		query := url.Values{"match": {reply.At("id")}, "token": {reply.At("token")}}
		return referee.Dialer(&url.URL{Scheme: "ws", Host: "localhost", Path: "/gamews", RawQuery: query.Encode()}, client)(ctx)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	report, err := referee.Play(ctx, referee.Match{
		Dial: dial, Seed: chance.Number(uint64(seed)), Fruitless: gamesPerSeed, Transcript: keepTranscripts(t),
		Progress: func(game, _ int, _ *referee.Report) {
			if game > gamesPerSeed {
				stop()
			}
		},
	})
	expect.NoError(t, err)
	return report
}

func TestOurOwnServerBreaksNoRuleAndReachesEveryOne(t *testing.T) {
	t.Parallel()
	checks := map[string]int{}
	games := 0
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				report := refereeOwnServer(t, seed)
				expectBroken(t, report)
				// A right back end can still hide these two things.
				notes := slices.DeleteFunc(report.Notes, func(note string) bool {
					return strings.Contains(note, "both decks make Wraithlings") || strings.Contains(note, "a deck may have run out")
				})
				expect.Equal(t, "the other notes", fmt.Sprint(notes), "[]")
				games += min(report.Games, gamesPerSeed)
				for _, rule := range report.Rules {
					checks[rule.ID] += rule.Checks
				}
			})
		})
	}
	total := 0
	for _, rule := range referee.Rules() {
		total += checks[rule.ID]
		if checks[rule.ID] == 0 {
			t.Errorf("%s was never reached", rule.ID)
		}
	}
	t.Logf("%d games, %d checks", games, total)
}
