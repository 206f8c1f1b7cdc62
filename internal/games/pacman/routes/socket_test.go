package routes

import (
	"os"
	"testing"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
)

func TestPacManSendsTheViewAndThenChanges(t *testing.T) {
	t.Parallel()
	setup := mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: 16}), mazetest.Map("#p.#"))
	me := newSite(t, setup).Create(`{"game":"pacman"}`)
	watcher := me.With("").Connect("/pacmanws")
	expect.Equal(t, "the status before the player comes", watcher.Next().At("status.paused"), "true")
	watcher.Send(`{"messagetype":"resume"}`)
	expect.Equal(t, "a spectator's answer", watcher.Next().At("error"), "you are only watching this match")

	w := me.Connect("/pacmanws")
	first := w.Next()
	expect.Equal(t, "the first message", first.At("view.maze.3")[:4]+" "+first.At("overlay.banner")+" "+first.At("laid"), "1p71 READY! [0]")
	w.Send(`{"messagetype":"key","key":"jump"}`)
	expect.Equal(t, "the error", w.Until("messagetype", "ERR").At("error"), `the key "jump" is not up, down, left or right`)
	w.Send(`{"messagetype":"key","key":"right"}`)
	w.Until("eaten", "[0]")
	expect.Equal(t, "the end, to a spectator", watcher.Until("over", "true").At("overlay.banner"), "YOU WIN!")
	expect.Equal(t, "the score", me.Read("").At("view.score"), "100")
	expect.Equal(t, "a key afterwards", me.Act(0, "left").Outcome(), "422 game-over")
}

func golden(t *testing.T, name string) string {
	data, err := os.ReadFile("../../testdata/" + name + ".json")
	expect.NoError(t, err)
	return string(data)
}

func TestAnOpenedPacManReplayPlaysButSetsNoScore(t *testing.T) {
	s := newSite(t, nil)
	id := s.Call("POST /api/replays", golden(t, "pacman-hall")).At("id")
	w := s.Dial("/pacmanws?replay=" + id)
	length := w.Next().At("length")
	w.Send(`{"messagetype":"pause"}`)
	w.Until("status.paused", "true")
	w.Send(`{"messagetype":"seek","frame":150}`)
	expect.Equal(t, "the frame sought", w.Until("cut", "true").At("frame"), "150")
	w.Send(`{"messagetype":"speed","speed":64}`)
	w.Send(`{"messagetype":"resume"}`)
	end := w.Until("over", "true")
	expect.Equal(t, "the end", end.At("frame")+end.At("status.paused")+end.At("overlay.banner"), length+"trueGAME OVER")
	expect.Equal(t, "the scores", s.Call("GET /api/scores", "").At("scores"), "[]")
	expect.Equal(t, "reading it as a match", s.Call("GET /api/matches/"+id, "").Outcome(), "404 not-found")
}
