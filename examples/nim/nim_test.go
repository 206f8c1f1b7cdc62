package main

import (
	"strconv"
	"strings"
	"testing"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/bots/arena"
	"gamehall/internal/bots/league"
	"gamehall/internal/bots/league/messages"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

func mountWithLeagues(s *server.Server) error {
	game, err := mount(s)
	league.Mount(s, league.Limits{Online: 1, Away: league.UsualAwayLimit}, game)
	return err
}

func TestNimGetsAPageSpectatorsStorageAndReplays(t *testing.T) {
	s := halltest.NewSite(t, mountWithLeagues)
	expect.Contains(t, "the page", s.Call("GET "+s.Call("GET /nim", "").Header.Get("Location"), "").Body, "Take 3")
	me := s.Create(`{"game":"nim","name":"Ada"}`)
	watching := me.With("").Connect("/nimws")
	expect.Equal(t, "taking too many", me.Act(0, "4").Outcome(), "422 bad-action")
	expect.Equal(t, "a spectator's action", me.With("").Act(0, "1").Outcome(), "401 no-token")
	expect.Equal(t, "the computer's answer", me.Act(0, "1").At("view.stones"), "19")
	watching.Until("heap.stones", "19")

	s.Server.Close()
	me.Site = halltest.NewSite(t, mountWithLeagues, func(o *server.Options) { o.Store = s.Server.Hall.Store })
	for seq := 2; seq <= 10; seq += 2 {
		me.Act(seq, "3")
	}
	listed := me.Call("GET /api/matches?ids="+me.ID, "")
	expect.Equal(t, "the listing after a restart", listed.At("matches.0.names.0")+listed.At("matches.0.result"), "Adamap[winner:1]")

	file := me.Read("/replay").Body
	elsewhere := halltest.NewSite(t, mountWithLeagues)
	opened := elsewhere.Call("POST /api/replays", file)
	expect.Equal(t, "the replay on another server", elsewhere.Dial("/nimws?replay="+opened.At("id")).Next().At("heap.winner"), "1")
	forged := strings.Replace(file, `"winner":1`, `"winner":2`, 1)
	expect.Equal(t, "a forged result", elsewhere.Call("POST /api/replays", forged).Outcome(), "400 bad-file")
}

func TestNimIsSharedBetweenNodes(t *testing.T) {
	mountOn := func(n *halltest.Node) *halltest.Node {
		expect.NoError(n.T, mountWithLeagues(n.Server))
		return n
	}
	halltest.OnThreeNodes(t, mountOn, func(t *testing.T, nodes [3]*halltest.Node, _ bool) {
		id := nodes[0].Create(match.Plan{Game: nim.Name, Rules: rulesVersion}, "", 1)
		played, watched := nodes[0].Open(id), nodes[1].Open(id)
		expect.NoError(t, played.Session.Act(t.Context(), 1, nil, "3"))
		expect.Equal(t, "the stones on another node", watched.Await(t.Context(), 0, 0).View.(*heap).Stones, 18)
	})
}

func TestNimGetsTheArena(t *testing.T) {
	setup, err := newSetup()
	expect.NoError(t, err)
	games, err := arena.New(arena.Options{Setup: setup, Bots: []string{"perfect", "random"}, Games: 100, Seed: chance.Number(1), Jobs: 2})
	expect.NoError(t, err)
	report, err := games.Run(t.Context())
	expect.NoError(t, err)
	expect.Equal(t, "perfect winning nearly all", report.Common().Bots[0].Wins > 95, true)
}

func TestAGameThatIsNotPlayedOutIsNoConcession(t *testing.T) {
	setup, err := newSetup()
	expect.NoError(t, err)
	crash := &bots.Fault{Cause: "it crashed"}
	for want, stop := range map[result]func(*bots.Table){
		{2, forfeited}: func(table *bots.Table) { table.Forfeit(1, crash) },
		{0, forfeited}: func(table *bots.Table) {
			table.Forfeit(1, crash)
			table.Forfeit(2, crash)
		},
		{0, calledOff}: func(table *bots.Table) { table.CallOff("The league has closed.") },
	} {
		table := bots.NewTable(setup)
		table.Start(chance.Number(1), 0)
		stop(table)
		expect.NoError(t, table.Play(t.Context()))
		wanted := heap{Stones: firstStones, Turn: 1, Winner: want.Winner, Stopped: want.Stopped, Seq: 1}

		var live session
		live.heap.Store(&heap{Stones: firstStones, Turn: 1})
		expect.NoError(t, live.Follow(table.Episode.Log(0)))
		expect.Equal(t, "the live heap", *live.heap.Load(), wanted)

		file, err := table.File([2]string{"a", "b"})
		expect.NoError(t, err)
		replay, err := host{}.Replay(t.Context(), file)
		expect.NoError(t, err)
		expect.Equal(t, "the replay's heap", replay.Final().(heap), wanted)
	}
}

func TestNimGetsALeague(t *testing.T) {
	s := halltest.NewSite(t, mountWithLeagues)
	expect.Equal(t, "the games on offer", s.Call("GET /api/leagues", "").At("games.0.title"), "Nim")
	id := s.Call("POST /api/leagues", `{"game":"nim","name":"Class","gamesPerVersion":1}`).At("id")
	bot := s.Dial("/leaguews?match=" + id)
	bot.Send(`{"messagetype":"hello","name":"solver","key":"0123456789abcdef","version":"1"}`)
	for {
		message := bot.Next()
		switch message.At("messagetype") {
		case messages.Question:
			stones, _ := strconv.Atoi(message.At("view.stones"))
			bot.Send(`{"messagetype":"answer","match":%q,"seq":%s,"text":"%d"}`, message.At("match"), strings.Replace(message.At("seq"), "<nil>", "0", 1), stones%4)
		case messages.End:
			expect.Contains(t, "the end", message.At("text"), "solver beat ")
			return
		}
	}
}
