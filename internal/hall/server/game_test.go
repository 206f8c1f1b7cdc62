package server_test

import (
	"strings"
	"testing"

	"gamehall/internal/hall/match"
	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

func startNim(s *halltest.Site) (host, guest halltest.Seat) {
	host = s.Create(`{"game":"nim","stones":5,"name":"Ada"}`)
	return host, host.With(host.Post("join", `{"invite":"`+host.Invite+`","name":"Bo"}`).At("token"))
}

// restart returns a new server on the same store, which knows Nim up to a version of its rules.
func restart(s *halltest.Site, rules int) *halltest.Site {
	s.Server.Close()
	return halltest.NewSite(s.T, mountNim(rules), func(o *server.Options) { o.Store = s.Server.Hall.Store })
}

func TestAThirdGameGetsSeatsSpectatorsStorageAndReplays(t *testing.T) {
	s := halltest.NewSite(t, mountNim(1))
	host, guest := startNim(s)
	spectator := host.With("")
	watching := spectator.Connect("/nimws")
	expect.Equal(t, "the guest out of turn", guest.Act(0, "1").Outcome(), "422 bad-action")
	expect.Equal(t, "a spectator's action", spectator.Act(0, "1").Outcome(), "401 no-token")
	expect.Equal(t, "the host's action", host.Act(0, "2").At("view.stones"), "3")
	watching.Until("stones", "3")
	expect.Equal(t, "the replay too soon", s.Call("GET /api/matches/"+host.ID+"/replay", "").Outcome(), "409 unfinished")

	s = restart(s, 1)
	guest.Site, spectator.Site = s, s
	expect.Equal(t, "the winner after a restart", guest.Act(1, "3").At("view.winner"), "2")
	expect.Equal(t, "waiting for more", spectator.Read("?after=2").At("seq"), "2")
	listed := s.Call("GET /api/matches?ids="+host.ID, "")
	expect.Equal(t, "the listing", listed.At("matches.0.names")+listed.At("matches.0.result"), "[Ada Bo]map[winner:2]")
	expect.Equal(t, "the length of its content's hash", len(listed.At("matches.0.heap")), 64)

	file := s.Call("GET /api/matches/"+host.ID+"/replay", "")
	expect.Equal(t, "the file's inputs", file.At("inputs"), "[1:2 2:3]")
	elsewhere := halltest.NewSite(t, mountNim(1))
	opened := elsewhere.Call("POST /api/replays", file.Body)
	expect.Equal(t, "the replay on another server", elsewhere.Dial("/nimws?replay="+opened.At("id")).Next().At("winner"), "2")
	forged := strings.Replace(file.Body, `"winner":2`, `"winner":1`, 1)
	expect.Equal(t, "a forged result", elsewhere.Call("POST /api/replays", forged).Outcome(), "400 bad-file")
}

func TestAMatchKeepsTheRulesThatItBeganUnder(t *testing.T) {
	s := halltest.NewSite(t, mountNim(1))
	oldHost, oldGuest := startNim(s)
	oldHost.Act(0, "2")

	s = restart(s, 2)
	oldGuest.Site = s
	newHost, newGuest := startNim(s)
	newHost.Act(0, "2")
	expect.Equal(t, "the winners", oldGuest.Act(1, "3").At("view.winner")+newGuest.Act(1, "3").At("view.winner"), "21")
	expect.Equal(t, "the old replay's winner", s.Dial("/nimws?replay="+oldHost.ID).Next().At("winner"), "2")
}

func TestAThirdGameIsSharedBetweenNodes(t *testing.T) {
	mount := func(n *halltest.Node) *halltest.Node {
		expect.NoError(n.T, mountNim(1)(n.Server))
		return n
	}
	halltest.OnThreeNodes(t, mount, func(t *testing.T, nodes [3]*halltest.Node, _ bool) {
		id := nodes[0].Create(match.Plan{Game: "nim", Rules: 1}, 5, 1)
		played, watched := nodes[0].Open(id), nodes[1].Open(id)
		expect.NoError(t, played.Session.Act(t.Context(), 1, nil, "3"))
		expect.Equal(t, "the stones on another node", watched.Await(t.Context(), 0, 0).View.(heap).Stones, 2)
	})
}
