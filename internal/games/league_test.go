package games

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gamehall/internal/bots/league"
	"gamehall/internal/bots/league/join"
	"gamehall/internal/bots/league/messages"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

// A liveLeague is a league as its owner holds it.
type liveLeague struct {
	halltest.Seat
}

func newLeague(s *halltest.Site, fields string) liveLeague {
	made := s.Call("POST /api/leagues", `{"name":"Class",`+fields+`}`)
	expect.Equal(s.T, "making a league", made.Outcome(), "201")
	expect.Equal(s.T, "its link", made.At("joinUrl"), s.URL+"/league?id="+made.At("id"))
	return liveLeague{s.SeatIn(made)}
}

func (l liveLeague) call(method, route, token, body string) halltest.Reply {
	return l.Call(method+" /api/leagues/"+l.ID+route, body, "Authorization", "Bearer "+token)
}

// standing waits for a bot's row to be as wanted.
func (l liveLeague) standing(name string, wanted func(*league.Standing) bool) *league.Standing {
	l.T.Helper()
	var reply halltest.Reply
	for range 1200 {
		var now league.Standings
		reply = l.call("GET", "", "", "")
		expect.NoError(l.T, json.Unmarshal([]byte(reply.Body), &now))
		for _, bot := range now.Bots {
			if bot.Name == name && wanted(bot) {
				return bot
			}
		}
		time.Sleep(50 * time.Millisecond)
	}
	l.T.Fatalf("%s never got there: %s", name, reply.Body)
	return nil
}

func hasPlayed(games int) func(*league.Standing) bool {
	return func(s *league.Standing) bool { return s.Wins+s.Losses >= games }
}

// A student is the socket of a bot's machine.
type student struct{ *halltest.Client }

func (l liveLeague) join(name, key string) student { return l.joinAs(name, key, "1") }

func (l liveLeague) joinAs(name, key, version string) student {
	c := l.Dial("/leaguews?client=own&match=" + l.ID)
	c.Send("%s", must(json.Marshal(messages.FromBot{Type: messages.Hello, Name: name, Key: key + strings.Repeat("-", 16), Version: version})))
	return student{c}
}

func (s student) question() halltest.Reply { return s.Until("messagetype", messages.Question) }

// A heading is the fields of a message that say what it is about.
type heading struct {
	MessageType, Match string
	Seq                int
}

// headingOf leaves out the view, which in Pac-Man is long.
func (s student) headingOf(message halltest.Reply) (h heading) {
	expect.NoError(s.T, json.Unmarshal([]byte(message.Body), &h))
	return h
}

func (s student) answer(question heading, text string) {
	s.Send(`{"messagetype":"answer","match":%q,"seq":%d,"text":%q}`, question.Match, question.Seq, text)
}

// playGame gives one answer to every question, and returns the message that ends the game.
func (s student) playGame(text string) halltest.Reply {
	for {
		message := s.Next()
		switch h := s.headingOf(message); h.MessageType {
		case messages.Question:
			s.answer(h, text)
		case messages.End:
			return message
		}
	}
}

// refusal returns why the server closes the socket.
func (s student) refusal() string {
	for {
		if _, _, err := s.Conn.Read(s.Ctx); err != nil {
			return err.Error()
		}
	}
}

func TestALeagueRefusesWhatItCannotRun(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for body, want := range map[string]string{
		`{"game":"chess","name":"x"}`:                          "game must be",
		`{"game":"tactics"}`:                                   "needs a name",
		`{"game":"tactics","name":"x","moveSeconds":0}`:        "moveSeconds must be",
		`{"game":"tactics","name":"x","gamesPerVersion":1000}`: "gamesPerVersion must be",
		`{"game":"tactics","name":"x","seed":1}`:               "takes no seed",
		`{"game":"tactics","name":"x","deck":"unheard-of"}`:    "unheard-of",
		`{"game":"pacman","name":"x","maze":"unheard-of"}`:     "unheard-of",
	} {
		expect.Contains(t, body, s.Call("POST /api/leagues", body).At("error.message"), want)
	}
	expect.Equal(t, "a match's id", s.Call("GET /api/leagues/"+s.Create(unshuffled).ID, "").Outcome(), "404 not-found")
	l := newLeague(s, `"game":"tactics"`)
	for _, route := range []string{"", "/replay", "/notes", "/review", "/hint"} {
		if got := l.Read(route); got.Status >= 500 {
			t.Errorf("a league taken for a match gives %s at %q", got.Body, route)
		}
	}
	for _, socket := range []string{"/gamews", "/pacmanws"} {
		expect.Contains(t, socket, student{l.Dial(socket + "?client=own&match=" + l.ID)}.refusal(), "4000")
	}
	for i := range mostOnline {
		l.join(fmt.Sprint("bot", i), "key").Until("messagetype", messages.Welcome)
	}
	expect.Contains(t, "one bot too many", l.join("extra", "key").refusal(), "5 bots online")
}

func TestNobodyPlaysUnderAnothersName(t *testing.T) {
	t.Parallel()
	l := newLeague(newSite(t), `"game":"tactics"`)
	first := l.join("Team One", "mine")
	question := first.question()
	for _, name := range []string{"Team One", "team  one", "Ｔeam One", "normal"} {
		expect.Contains(t, name, l.join(name, "theirs").refusal(), "that name is taken")
	}
	expect.Contains(t, "a hidden character", l.join("Team\u200b One", "theirs").refusal(), "can be seen")

	rival := l.join("rival", "theirs")
	rival.Until("messagetype", messages.Welcome)
	rival.answer(rival.headingOf(question), "concede")
	again := l.join("Team One", "mine")
	expect.Contains(t, "the older connection's end", first.refusal(), "joined again")
	expect.Equal(t, "the question asked again", again.question().Body, question.Body)
}

func TestALeagueShowsNoHiddenCard(t *testing.T) {
	t.Parallel()
	l := newLeague(newSite(t), `"game":"tactics","deck":"nightfall","opponentDeck":"dawnwatch"`)
	question := l.join("one", "key").question()
	expect.Equal(t, "the hands in a question", strings.Count(question.Body, `"hand":`), 1)
	expect.Contains(t, "the question", question.Body, `"deckId":"nightfall"`, `"deckId":"dawnwatch"`)
	game := halltest.Seat{Site: l.Site, ID: question.At("match")}
	for what, reply := range map[string]halltest.Reply{
		"the match":     game.Read(""),
		"its replay":    game.Read("/replay"),
		"to the owner":  game.With(l.Token).Read(""),
		"the league":    l.Read(""),
		"league replay": l.Read("/replay"),
		"the standings": l.call("GET", "", l.Token, ""),
	} {
		if strings.Contains(reply.Body, `"hand":`) || strings.Contains(reply.Body, `"seed"`) {
			t.Errorf("%s gives away %s", what, reply.Body)
		}
	}
	expect.Equal(t, "a visitor's action", game.Act(question.At("seq"), "end").Status >= 400, true)
}

func TestASlowOrWrongBotForfeitsOnlyThatGame(t *testing.T) {
	t.Parallel()
	l := newLeague(newSite(t), `"game":"tactics","gamesPerVersion":3,"moveSeconds":2`)
	bot := l.join("=bot", "key")
	bot.answer(bot.headingOf(bot.question()), "end")
	expect.Contains(t, "the first end", bot.Until("messagetype", messages.End).At("text"), "no answer within the time-out of 2s")
	expect.Contains(t, "the second", bot.playGame("fly").At("text"), `its answer "fly" is illegal`)
	last := bot.playGame("end")
	expect.Equal(t, "the third's being a forfeit", last.At("forfeited"), "<nil>")
	must(replay(t.Context(), l.Call("GET /api/matches/"+last.At("match")+"/replay", "").Body))
	expect.Contains(t, "the CSV", l.call("GET", "/standings.csv", "", "").Body, "rank,name,wins,losses,forfeits,rating", ",'=bot,0,3,2,")
	expect.Equal(t, "its latest replay", l.call("GET", "/bot?name=%3Dbot", "", "").At("games.0.match"), last.At("match"))
}

func TestABotThatHasGoneForfeitsOneGame(t *testing.T) {
	t.Parallel()
	const awayLimit = 2 * time.Second
	site := halltest.NewSite(t, func(s *server.Server) error { return mountWithAwayLimit(s, awayLimit) })
	l := newLeague(site, `"game":"tactics"`)
	bot := l.join("one", "key")
	bot.question()
	left := time.Now()
	expect.NoError(t, bot.Conn.CloseNow())
	gone := l.standing("one", hasPlayed(1))
	expect.Equal(t, "its having had the time to come back", time.Since(left) > awayLimit, true)
	expect.Equal(t, "its forfeits and being online", fmt.Sprint(gone.Forfeits, gone.Online), "1 false")
	expect.Contains(t, "its problem", gone.Problem, "disconnected for over 2s")
	expect.Contains(t, "its next game", l.join("one", "key").playGame("end").At("text"), "Game 2 of 30")
}

// waitForFrames waits while a person's game of Pac-Man on the same server plays so many frames.
func (l liveLeague) waitForFrames(count int) {
	person := l.Create(`{"game":"pacman"}`).Connect("/pacmanws")
	for frame := 0; frame < count; {
		frame = must(strconv.Atoi(person.Next().At("frame")))
	}
}

func TestPacManWaitsForEachAnswerAndNoSeedComesTwice(t *testing.T) {
	t.Parallel()
	l := newLeague(newSite(t), `"game":"pacman","maze":"tunnels","gamesPerVersion":2,"moveSeconds":60`)
	var games [2][2]halltest.Reply
	for i, name := range []string{"slow", "quick"} {
		bot := l.join(name, "key")
		if name == "slow" {
			question := bot.question()
			l.waitForFrames(30)
			bot.answer(bot.headingOf(question), "left")
		}
		for round := range 2 {
			games[i][round] = l.Call("GET /api/matches/"+bot.playGame("left").At("match")+"/replay", "")
			must(replay(t.Context(), games[i][round].Body))
		}
	}
	seeds := map[string]bool{}
	for _, game := range slices.Concat(games[0][:], games[1][:]) {
		seeds[game.At("seed")] = true
	}
	expect.Equal(t, "the different seeds", len(seeds), 4)
	expect.Equal(t, "the frame of the slow bot's first key", games[0][0].At("inputs.0"), games[1][0].At("inputs.0"))
	l.standing("autopilot", func(s *league.Standing) bool { return s.Rank == 1 && s.Wins+s.Losses == 2 })
	expect.Equal(t, "the high scores", l.Call("GET /api/scores?maze=tunnels", "").At("scores"), "[]")
}

func TestAChallengeIsUnrated(t *testing.T) {
	t.Parallel()
	l := newLeague(newSite(t), `"game":"tactics","gamesPerVersion":1`)
	bot := l.join("one", "key")
	bot.playGame("end")
	person := l.SeatIn(l.call("POST", "/challenges", "", `{"bot":"one","name":"Visitor"}`))
	expect.Equal(t, "the person's action", person.Act(0, "end").Outcome(), "200")
	bot.answer(bot.headingOf(bot.question()), "end")
	person.Read("?after=1")
	expect.Equal(t, "conceding", person.Act(2, "concede").Outcome(), "200")
	expect.Equal(t, "the end", bot.Until("messagetype", messages.End).At("text"), "A challenge: one beat Visitor.")
	expect.Equal(t, "its wins", l.standing("one", hasPlayed(1)).Wins, 0)

	for _, want := range []string{"201", "201", "409 conflict"} {
		expect.Equal(t, "another challenge", l.call("POST", "/challenges", "", `{"bot":"one"}`).Outcome(), want)
	}
}

func TestOnlyTheOwnerRemovesABotOrClosesTheLeague(t *testing.T) {
	t.Parallel()
	l := newLeague(newSite(t), `"game":"tactics"`)
	rude, polite := l.join("rude", "a"), l.join("polite", "b")
	rude.question()
	polite.question()
	for _, route := range []string{"/remove", "/close"} {
		for token, want := range map[string]int{"": 401, "guess": 403} {
			expect.Equal(t, route+" by a visitor", l.call("POST", route, token, `{"name":"rude"}`).Status, want)
		}
	}
	expect.Equal(t, "the removed bot's showing", strings.Contains(l.call("POST", "/remove", l.Token, `{"name":"rude"}`).At("bots"), "rude"), false)
	expect.Contains(t, "its socket's end", rude.refusal(), "has removed this bot")
	expect.Contains(t, "its return", l.join("rude", "a").refusal(), "has removed this bot")
	expect.Equal(t, "being closed", l.call("POST", "/close", l.Token, "{}").At("closed"), "true")
	for _, bot := range []student{polite, l.join("late", "c")} {
		bot.Until("messagetype", messages.Closed)
		expect.Contains(t, "the socket's end", bot.refusal(), "closed")
	}
	expect.Equal(t, "the games that counted", l.call("GET", "", "", "").At("games"), "0")
}

func siteOn(t *testing.T, folder string) *halltest.Site {
	opened := must(store.OpenSQLite(t.Context(), folder))
	t.Cleanup(func() { expect.NoError(t, opened.Close()) })
	return newSite(t, func(o *server.Options) { o.Store = opened })
}

func TestALeagueRunsOnAnOldDatabaseAndIsBackedUpAndForgotten(t *testing.T) {
	t.Parallel()
	folder, copied := t.TempDir(), t.TempDir()
	expect.NoError(t, os.WriteFile(filepath.Join(folder, store.FileName), []byte(golden("format-1.db")), 0o600))
	l := newLeague(siteOn(t, folder), `"game":"tactics","gamesPerVersion":1`)
	game := l.join("one", "key").playGame("end").At("match")
	l.standing("one", func(s *league.Standing) bool { return len(s.History) > 0 })
	before := l.call("GET", "/standings.csv", "", "").Body

	expect.NoError(t, store.Backup(t.Context(), folder, filepath.Join(copied, store.FileName)))
	l.Site = siteOn(t, copied)
	expect.Equal(t, "the backup's standings", l.call("GET", "/standings.csv", "", "").Body, before)
	expect.Contains(t, "another key", l.join("one", "other").refusal(), "that name is taken")

	stored := l.Server.Hall.Store
	must(stored.Forget(t.Context(), time.Now().Add(time.Minute)))
	for _, id := range []string{l.ID, game} {
		_, err := stored.Load(t.Context(), id)
		expect.Equal(t, "loading after retention", err, store.ErrNotFound)
	}
}

func TestLeaguesOfDatabaseFormat3OpenWholeAndGoOn(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	expect.NoError(t, os.WriteFile(filepath.Join(folder, store.FileName), []byte(golden("format-3.db")), 0o600))
	s := siteOn(t, folder)
	for line := range strings.Lines(golden("format-3.leagues")) {
		var was struct {
			ID        string
			Standings league.Standings
		}
		expect.NoError(t, json.Unmarshal([]byte(line), &was))
		l := liveLeague{halltest.Seat{Site: s, ID: was.ID}}
		var now league.Standings
		expect.NoError(t, json.Unmarshal([]byte(l.call("GET", "", "", "").Body), &now))
		was.Standings.Title = now.Title
		for _, bot := range was.Standings.Bots {
			bot.Online = bot.BuiltIn
		}
		for _, games := range [][]league.GameView{was.Standings.Playing, was.Standings.Latest} {
			for i := range games {
				games[i].Began = games[i].Began.Truncate(time.Millisecond) // as every database has kept it
			}
		}
		expect.Equal(t, "the standings", string(must(json.Marshal(now))), string(must(json.Marshal(was.Standings))))
		for _, game := range now.Latest {
			must(replay(t.Context(), s.Call("GET /api/matches/"+game.Match+"/replay", "").Body))
		}

		// The game that was in progress is finished by the same bot, with the key that it had then.
		bot := student{s.Dial("/leaguews?match=" + l.ID)}
		key := record.Hash([]byte("a-key-for-a-test-of-stored-leagues " + l.ID))
		bot.Send("%s", must(json.Marshal(messages.FromBot{Type: messages.Hello, Name: "unfinished", Key: key, Version: unfinishedVersions[now.Game]})))
		answer := map[string]string{"tactics": "end", "pacman": "left"}[now.Game]
		expect.Equal(t, "the game that goes on", bot.playGame(answer).At("match"), now.Playing[0].Match)
	}
}

// unfinishedVersions are those of the bots that were playing when format-3.db was made.
var unfinishedVersions = map[string]string{
	"tactics": "ec905f0ce34e0ddbdb931c228133750892b09ecdca71be3edb51872f6825ce57",
	"pacman":  "52996b9f41ba354ddf1b0c318939e7e10bbc82fecc088135d4f46d2b80c730d6",
}

func TestJoiningALeagueThatCannotBeOpenedSaysWhy(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	stored := s.Server.Hall.Store
	good := must(stored.Load(t.Context(), newLeague(s, `"game":"tactics"`).ID))
	content := must(stored.Content(t.Context(), good.Content))
	newer, damaged := good.Header, good.Header
	newer.ID, newer.Rules = "newer", 99
	damaged.ID, damaged.Options = "damaged", "{"
	for _, header := range []record.Header{newer, damaged} {
		expect.NoError(t, stored.Create(t.Context(), header, good.Seats, content))
	}
	for id, want := range map[string]string{"newer": "a newer gamehall wrote it", "damaged": "is damaged", "absent": "there is no league"} {
		err := join.Run(t.Context(), join.Options{URL: s.URL + "/league?id=" + id, Name: "one", Out: io.Discard, Errors: io.Discard})
		expect.Contains(t, id, fmt.Sprint(err), want)
	}
}
