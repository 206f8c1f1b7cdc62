package server

import (
	"strings"
	"testing"

	"github.com/coder/websocket"

	"gamehall/internal/games/pacman/mazetest"
)

func TestABareSocketStartsItsOwnMatch(t *testing.T) {
	s := newSite(t)
	first, second := s.dial("/gamews"), s.dial("/gamews")
	ready, board := first.queued()
	equal(t, "the first message", ready.at("messagetype"), "actorReady")
	equal(t, "the tiles", strings.Count(board.body, `"drawTile"`), 45)
	equal(t, "the units and cards", [2]int{strings.Count(board.body, `"drawUnit"`), strings.Count(board.body, `"drawCard"`)}, [2]int{2, 3})
	for image := range strings.FieldsSeq(strings.Trim(ready.at("preloadImages"), "[]")) {
		equal(t, image, s.call("GET "+image, "").outcome(), "200")
	}

	first.send(`{"messagetype":"action","seq":0,"action":"move b3 d3"}`)
	equal(t, "the avatar", first.next().at("view.units.0.at"), "d3")
	_, other := second.queued()
	equal(t, "the other tab's avatar", other.at("view.units.0.at"), "b3")
	_, again := seat{s, ready.at("match"), ready.at("token"), ""}.connect("/gamews").queued()
	equal(t, "the avatar on returning", again.at("view.units.0.at"), "d3")
}

func TestADoubleClickOnEndTurnEndsOneTurn(t *testing.T) {
	me := newSite(t).create(`{"game":"tactics","opponent":"random"}`)
	w := me.connect("/gamews")
	w.queued()
	w.send(`{"messagetype":"endturnclicked"}`)
	w.until("view.round", "2")
	w.send(`{"messagetype":"endturnclicked"}`)
	w.send(`{"messagetype":"otherclicked"}`)
	equal(t, "the answer to the next click", w.next().at("commands.0.code"), "no-selection")
	w.send(`{"messagetype":"endturnclicked"}`)
	w.until("view.round", "3")
}

func TestAClickOnAStaleBoardIsDropped(t *testing.T) {
	me := newSite(t).create(unshuffled)
	w := me.connect("/gamews")
	w.queued()
	me.act(0, "move b3 c3")
	w.until("seq", "1")
	w.send(`{"messagetype":"endturnclicked","seq":0}`)
	w.send(`{"messagetype":"cardclicked","position":3,"seq":1}`)
	equal(t, "the next answer", w.next().at("commands.0.text"), "Fire Spitter costs 4 mana, and you have 2.")
}

func TestBadEventsGetAnErrorAndPlayGoesOn(t *testing.T) {
	me := newSite(t).create(unshuffled)
	w := me.connect("/gamews")
	w.queued()
	for _, message := range []string{``, `null`, `{"messagetype":"dance"}`, `{"messagetype":"tileclicked","tilex":10,"tiley":1}`} {
		w.send("%s", message)
		equal(t, message, w.next().at("messagetype"), "ERR")
	}
	w.send(`{"messagetype":"initalize","queued":true}`)
	w.send(`{"messagetype":"action","action":"move b3 i5"}`)
	equal(t, "the answer after a second start", w.next().at("commands.0.code"), "out-of-reach")

	w.send("%s", strings.Repeat(" ", 4097))
	equal(t, "the last answer", w.next().at("error"), "a message is over the limit of 4 KiB")
	_, _, err := w.conn.Read(w.ctx)
	equal(t, "the closing status", websocket.CloseStatus(err), websocket.StatusMessageTooBig)
	equal(t, "the seq", me.read("").at("seq"), "0")
}

func TestAFloodOfEventsIsToldTheLimit(t *testing.T) {
	w := newSite(t, func(o *Options) { o.MatchesPerMinute = 10 }).dial("/gamews")
	w.queued()
	for range 1000 {
		w.send(`{"messagetype":"heartbeat"}`)
	}
	equal(t, "the answer", w.next().at("error"), "over the limit of 50 events a second; the extra ones are dropped")
}

func TestASpectatorSeesNoHandAndCannotAct(t *testing.T) {
	me := newSite(t).create(unshuffled)
	w := me.with("").connect("/gamews")
	_, board := w.queued()
	w.send(`{"messagetype":"action","action":"concede"}`)
	equal(t, "the answer", w.next().at("commands.0.code"), "watching")
	me.act(0, "end")
	equal(t, "being sent a hand", strings.Contains(board.body+w.next().body, `"drawCard"`), false)
}

func TestAClientFromTheBriefGetsACommandAFrame(t *testing.T) {
	w := newSite(t).create(unshuffled).connect("/gamews")
	w.next()
	w.send(`{"messageType":"heartbeat"}`)
	equal(t, "the first tile", w.next().at("tile"), "map[height:115 tileTextures:[/static/art/board/tile.svg /static/art/board/tile-white.svg /static/art/board/tile-red.svg] tilex:1 tiley:1 width:115 xpos:410 ypos:280]")
	w.until("position", "3")
	w.send(`{"messageType":"tileClicked","tilex":2,"tiley":3}`)
	equal(t, "a highlight", w.next().at("mode"), "1")
	w.send(`{"messageType":"tileClicked","tilex":3,"tiley":3}`)
	equal(t, "the move", w.until("messagetype", "moveUnitToTile").at("unitID"), "1")
}

func TestPacManSendsTheViewAndThenChanges(t *testing.T) {
	setup := mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: 16}), mazetest.Map("#p.#"))
	me := newSite(t, func(o *Options) { o.Config = setup }).create(`{"game":"pacman"}`)
	watcher := me.with("").connect("/pacmanws")
	equal(t, "the status before the player comes", watcher.next().at("status.paused"), "true")
	watcher.send(`{"messagetype":"resume"}`)
	equal(t, "a spectator's answer", watcher.next().at("error"), "you are only watching this match")

	w := me.connect("/pacmanws")
	first := w.next()
	equal(t, "the first message", first.at("view.maze.3")[:4]+" "+first.at("overlay.banner")+" "+first.at("laid"), "1p71 READY! [0]")
	w.send(`{"messagetype":"key","key":"jump"}`)
	equal(t, "the error", w.until("messagetype", "ERR").at("error"), `the key "jump" is not up, down, left or right`)
	w.send(`{"messagetype":"key","key":"right"}`)
	w.until("eaten", "[0]")
	equal(t, "the end, to a spectator", watcher.until("over", "true").at("overlay.banner"), "YOU WIN!")
	equal(t, "the score", me.read("").at("view.score"), "100")
	equal(t, "a key afterwards", me.act(0, "left").outcome(), "422 game-over")
}
