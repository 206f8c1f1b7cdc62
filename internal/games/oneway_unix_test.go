//go:build unix

package games

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket/wsjson"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/bots/arena"
	"gamehall/internal/bots/desk"
	"gamehall/internal/bots/gym"
	"gamehall/internal/bots/hosted"
	"gamehall/internal/bots/league"
	"gamehall/internal/bots/league/messages"
	pacmanepisode "gamehall/internal/games/pacman/episode"
	pacmanroutes "gamehall/internal/games/pacman/routes"
	tacticsepisode "gamehall/internal/games/tactics/episode"
	tacticsroutes "gamehall/internal/games/tactics/routes"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/pacman"
	"gamehall/tactics"
)

// firstSeed is that of an arena's first game.
var firstSeed = chance.Number(1).Branch(0)

// A riggedStore gives every match the first seed, as nobody may choose a league's.
type riggedStore struct{ store.Store }

func (s riggedStore) Create(ctx context.Context, header record.Header, seats []record.Seat, content []byte) error {
	header.Seed = firstSeed
	return s.Store.Create(ctx, header, seats, content)
}

func rig(o *server.Options) { o.Store = riggedStore{o.Store} }

func gameIn(replay string) string {
	file := halltest.Reply{Body: replay}
	return fmt.Sprintln(file.At("seed"), file.At("options"), file.At("inputs"), file.At("result"))
}

func inTheArena(t *testing.T, setup *bots.Setup, names ...string) string {
	o := options(1, names...)
	o.Replays = t.TempDir()
	must(must(newArena(o, setup)).Run(t.Context()))
	return gameIn(string(must(os.ReadFile(filepath.Join(o.Replays, setup.Name+"-000001.replay.json")))))
}

func atTheDesk(t *testing.T, setup *bots.Setup, names ...string) string {
	games := map[string]*hosted.Game{}
	s := halltest.NewSite(t, func(s *server.Server) error {
		games["tactics"] = must(tacticsroutes.Mount(s, tacticsroutes.Options{Cards: tactics.Builtin()}))
		games["pacman"] = must(pacmanroutes.Mount(s, pacmanroutes.Options{MaxRunning: 1}))
		games["ghosts"] = pacmanroutes.Ghosts(games["pacman"])
		return nil
	})
	o := desk.Options{Game: games[setup.Name], Setup: setup, Seed: &firstSeed, Programs: options(1).Programs, Out: io.Discard, Errors: io.Discard}
	for i, name := range names {
		o.Entrants[i] = must(arena.NewEntrant(setup.Game, name))
	}
	expect.NoError(t, desk.Open(t.Context(), s.Server, o))
	query := must(url.Parse(s.Call("GET "+desk.Path, "").Header.Get("Location"))).Query()
	return gameIn(replayOnceOver(s, query.Get("match")+query.Get("replay")))
}

func replayOnceOver(s *halltest.Site, id string) string {
	var reply halltest.Reply
	for range 1200 {
		if reply = s.Call("GET /api/matches/"+id+"/replay", ""); reply.Status == http.StatusOK {
			return reply.Body
		}
		time.Sleep(50 * time.Millisecond)
	}
	s.T.Fatal(reply.Body)
	return ""
}

// fromPython sends the requests that the Python package does.
func fromPython(t *testing.T, game, options, requests string) string {
	var out strings.Builder
	in := fmt.Sprintf("1 open 1 %s %s\tstart 1 %s\t%sreplay 1\n", game, options, firstSeed, requests)
	expect.NoError(t, gym.Serve(strings.NewReader(in), &out, map[string]gym.Opener{"pacman": pacmanepisode.Open, "tactics": tacticsepisode.Open}))
	return gameIn(strings.TrimPrefix(out.String(), "1 ok "))
}

func TestOneSeedGivesOneCardGameEverywhere(t *testing.T) {
	t.Parallel()
	want := inTheArena(t, cardGame(2), shell(passes), "normal")
	expect.Contains(t, "the arena's game", want, firstSeed.String(), "1:end 2:", "avatar-died")
	expect.Equal(t, "the desk's", atTheDesk(t, cardGame(2), shell(passes), "normal"), want)
	const end = "step 1 2340\t"
	expect.Equal(t, "Python's", fromPython(t, "tactics", `{"opponent":"normal"}`, strings.Repeat(end, 100)), want)
	l := newLeague(newSite(t, rig), `"game":"tactics"`)
	expect.Equal(t, "a league's", gameIn(replayOnceOver(l.Site, l.join("one", "key").playGame("end").At("match"))), want)
}

func TestOneSeedGivesOneGameOfPacManEverywhere(t *testing.T) {
	t.Parallel()
	l := newLeague(newSite(t, rig), `"game":"pacman","maze":"tunnels","gamesPerVersion":1`)
	l.join("one", "key").playGame("left") // the built-in bots play once a student has
	for _, bot := range pacmanepisode.Game.BotNames() {
		want := inTheArena(t, mazeGame(), bot)
		expect.Contains(t, "the arena's game", want, firstSeed.String(), ":left", ":up")
		expect.Equal(t, bot+" at the desk", atTheDesk(t, mazeGame(), bot), want)
		expect.Equal(t, bot+" in Python", fromPython(t, "pacman", `{"maze":"tunnels"}`, "finish 1 "+bot+"\t"), want)
		l.standing(bot, hasPlayed(1))
		played := l.call("GET", "/bot?name="+bot, "", "").At("games.0.match")
		expect.Equal(t, bot+" in a league", gameIn(replayOnceOver(l.Site, played)), want)
	}
}

func TestOneSeedGivesOneGameOfGhostsEverywhereAndTheLowestScoreRanksFirst(t *testing.T) {
	t.Parallel()
	l := newLeague(newSite(t, rig), `"game":"ghosts","maze":"tunnels","pacman":"random","gamesPerVersion":1`)
	l.join("broken", "key").playGame("fly")
	setup := must(pacmanepisode.GhostsOf(mazeGame(), "random"))
	for _, bot := range setup.BotNames() {
		want := inTheArena(t, setup, bot)
		expect.Contains(t, "the arena's game", want, firstSeed.String(), ":ghost 0 ", ":up", "pacman:random")
		expect.Equal(t, bot+" at the desk", atTheDesk(t, setup, bot), want)
		l.standing(bot, hasPlayed(1))
		played := l.call("GET", "/bot?name="+bot, "", "").At("games.0.match")
		expect.Equal(t, bot+" in a league", gameIn(replayOnceOver(l.Site, played)), want)
	}
	last := l.standing("broken", func(s *league.Standing) bool { return s.Rank == 4 && s.Forfeits == 1 })
	expect.Equal(t, "the rank and the rating of a forfeit", fmt.Sprint(last.Rank, last.Rating), fmt.Sprint(4, must(pacman.Sample("tunnels")).MostPoints()))
}

func TestTwoBrokenBotsWinNothingInALeagueEither(t *testing.T) {
	t.Parallel()
	l := newLeague(newSite(t), `"game":"tactics","gamesPerVersion":12`)
	for _, bot := range []student{l.join("one", "a"), l.join("two", "b")} {
		bot.Until("messagetype", messages.Welcome)
		go func() {
			for {
				var h heading
				if wsjson.Read(bot.Ctx, bot.Conn, &h) != nil {
					return
				}
				if h.MessageType == messages.Question {
					_ = wsjson.Write(bot.Ctx, bot.Conn, messages.FromBot{Type: messages.Answer, Match: h.Match, Seq: h.Seq, Text: "fly"})
				}
			}
		}()
	}
	for _, name := range []string{"one", "two"} {
		got := l.standing(name, func(s *league.Standing) bool { return s.Forfeits >= 12 })
		expect.Equal(t, name+"'s wins", got.Wins, 0)
		l.standing(name, func(s *league.Standing) bool {
			return s.Forfeits >= 12 && s.Rating < tacticsepisode.Game.Yardsticks[0].Rating
		})
	}
	games := l.call("GET", "/bot?name=one", "", "").Body
	expect.Contains(t, "the games", games, "Neither ", "one forfeited: its answer", "two forfeited: its answer")
}

func TestARepeatedGameShowsTheSecondBotsForfeitToo(t *testing.T) {
	t.Parallel()
	setup := must(tacticsepisode.Choice{Cards: tactics.Builtin(), Decks: tacticsepisode.DefaultDecks()}.Setup())
	var first record.File
	expect.NoError(t, json.Unmarshal([]byte(`{"names":["crash",""],"inputs":["1 concede"],"forfeits":[{"seat":1,"cause":"it ended"}]}`), &first))
	table := bots.NewTable(setup)
	table.Start(firstSeed, 0)
	table.Bots = [2]bots.Bot{desk.Recorded(setup.Game, &first, 1).BuiltIn, babbler{}}
	table.Outside[1] = true
	expect.NoError(t, table.Play(t.Context()))
	outcome := table.Outcome()
	expect.Equal(t, "the winner", outcome.Winner, 0)
	expect.Contains(t, "the second bot's fault", outcome.Faults[1].Cause, "banana")
}

// A babbler's every answer is illegal.
type babbler struct{}

func (babbler) Ask(context.Context, bots.Question) (bots.Answer, *bots.Fault) {
	return bots.Answer{Line: &bots.Line{Text: "banana"}}, nil
}
