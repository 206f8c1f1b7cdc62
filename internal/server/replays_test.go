package server

import (
	"os"
	"strings"
	"testing"
)

func golden(t *testing.T, name string) string {
	data, err := os.ReadFile("../replay/testdata/" + name + ".json")
	must(t, err)
	return string(data)
}

func TestAFinishedMatchIsListedAndCanBeWatchedFromEitherSeat(t *testing.T) {
	s := newSite(t)
	me := s.create(`{"game":"tactics","shuffle":false,"name":"Ada"}`)
	listed := func() reply { return s.call("GET /api/matches?ids=unknown,"+me.id, "") }
	equal(t, "the listing", listed().at("matches.0.names")+listed().at("matches.0.result")+listed().at("matches.1"), "[Ada ]<nil><nil>")
	equal(t, "the file too soon", s.call("GET /api/matches/"+me.id+"/replay", "").outcome(), "409 unfinished")
	equal(t, "the viewer too soon", s.call("GET /game?replay="+me.id, "").outcome(), "409 unfinished")
	me.act(0, "move b3 c3")
	me.act(1, "concede")
	equal(t, "the result", listed().at("matches.0.result"), "map[ending:conceded round:1 winner:2]")

	w := s.dial("/gamews?seat=2&replay=" + me.id)
	ready, opening := w.queued()
	equal(t, "the length and hand", ready.at("length")+opening.at("view.players.1.hand.0"), "2rock-pulveriser")
	for _, step := range [][2]string{{"1", "moveUnitToTile"}, {"0", "resetBoard"}, {"2", "showResult"}, {"3", "ERR"}} {
		w.send(`{"messagetype":"seek","seq":%s}`, step[0])
		equal(t, "seeking to "+step[0]+" giving "+step[1], strings.Contains(w.next().body, step[1]), true)
	}
}

func TestAnOpenedPacManReplayPlaysButSetsNoScore(t *testing.T) {
	s := newSite(t)
	id := s.call("POST /api/replays", golden(t, "pacman-hall")).at("id")
	w := s.dial("/pacmanws?replay=" + id)
	length := w.next().at("length")
	w.send(`{"messagetype":"pause"}`)
	w.until("status.paused", "true")
	w.send(`{"messagetype":"seek","frame":150}`)
	equal(t, "the frame sought", w.until("cut", "true").at("frame"), "150")
	w.send(`{"messagetype":"speed","speed":64}`)
	w.send(`{"messagetype":"resume"}`)
	end := w.until("over", "true")
	equal(t, "the end", end.at("frame")+end.at("status.paused")+end.at("overlay.banner"), length+"trueGAME OVER")
	equal(t, "the scores", s.call("GET /api/scores", "").at("scores"), "[]")
	equal(t, "reading it as a match", s.call("GET /api/matches/"+id, "").outcome(), "404 not-found")
}

func TestBadReplayFilesAreRefused(t *testing.T) {
	s := newSite(t)
	for body, want := range map[string]string{
		"{":                           "400 bad-file",
		strings.Repeat(" ", 16<<20+1): "413 too-large",
		strings.Replace(golden(t, "pacman-hall"), `"score":`, `"score":9`, 1): "400 bad-file",
	} {
		equal(t, "the answer", s.call("POST /api/replays", body).outcome(), want)
	}
}
