package routes

import (
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

func TestABareSocketStartsItsOwnMatch(t *testing.T) {
	s := newSite(t)
	first, second := s.Dial("/gamews"), s.Dial("/gamews")
	ready, board := first.Greet(queued)
	expect.Equal(t, "the first message", ready.At("messagetype"), "actorReady")
	expect.Equal(t, "the tiles", strings.Count(board.Body, `"drawTile"`), 45)
	expect.Equal(t, "the units and cards", [2]int{strings.Count(board.Body, `"drawUnit"`), strings.Count(board.Body, `"drawCard"`)}, [2]int{2, 3})
	for image := range strings.FieldsSeq(strings.Trim(ready.At("preloadImages"), "[]")) {
		expect.Equal(t, image, s.Call("GET "+image, "").Outcome(), "200")
	}

	first.Send(`{"messagetype":"action","seq":0,"action":"move b3 d3"}`)
	expect.Equal(t, "the avatar", first.Next().At("view.units.0.at"), "d3")
	_, other := second.Greet(queued)
	expect.Equal(t, "the other tab's avatar", other.At("view.units.0.at"), "b3")
	_, again := halltest.Seat{Site: s, ID: ready.At("match"), Token: ready.At("token")}.Connect("/gamews").Greet(queued)
	expect.Equal(t, "the avatar on returning", again.At("view.units.0.at"), "d3")
}

func TestADoubleClickOnEndTurnEndsOneTurn(t *testing.T) {
	me := newSite(t).Create(`{"game":"tactics","opponent":"random"}`)
	w := me.Connect("/gamews")
	w.Greet(queued)
	w.Send(`{"messagetype":"endturnclicked"}`)
	w.Until("view.round", "2")
	w.Send(`{"messagetype":"endturnclicked"}`)
	w.Send(`{"messagetype":"otherclicked"}`)
	expect.Equal(t, "the answer to the next click", w.Next().At("commands.0.code"), "no-selection")
	w.Send(`{"messagetype":"endturnclicked"}`)
	w.Until("view.round", "3")
}

func TestAClickOnAStaleBoardIsDropped(t *testing.T) {
	me := newSite(t).Create(unshuffled)
	w := me.Connect("/gamews")
	w.Greet(queued)
	me.Act(0, "move b3 c3")
	w.Until("seq", "1")
	w.Send(`{"messagetype":"endturnclicked","seq":0}`)
	w.Send(`{"messagetype":"cardclicked","position":3,"seq":1}`)
	expect.Equal(t, "the next answer", w.Next().At("commands.0.text"), "Fire Spitter costs 4 mana, and you have 2.")
}

func TestBadEventsGetAnErrorAndPlayGoesOn(t *testing.T) {
	me := newSite(t).Create(unshuffled)
	w := me.Connect("/gamews")
	w.Greet(queued)
	for _, message := range []string{``, `null`, `{"messagetype":"dance"}`, `{"messagetype":"tileclicked","tilex":10,"tiley":1}`} {
		w.Send("%s", message)
		expect.Equal(t, message, w.Next().At("messagetype"), "ERR")
	}
	w.Send(`{"messagetype":"initalize","queued":true}`)
	w.Send(`{"messagetype":"action","action":"move b3 i5"}`)
	expect.Equal(t, "the answer after a second start", w.Next().At("commands.0.code"), "out-of-reach")

	w.Send("%s", strings.Repeat(" ", 4097))
	expect.Equal(t, "the last answer", w.Next().At("error"), "a message is over the limit of 4 KiB")
	_, _, err := w.Conn.Read(w.Ctx)
	expect.Equal(t, "the closing status", websocket.CloseStatus(err), websocket.StatusMessageTooBig)
	expect.Equal(t, "the seq", me.Read("").At("seq"), "0")
}

func TestAFloodOfEventsIsToldTheLimit(t *testing.T) {
	w := newSite(t, func(o *server.Options) { o.MatchesPerMinute = 10 }).Dial("/gamews")
	w.Greet(queued)
	for range 1000 {
		w.Send(`{"messagetype":"heartbeat"}`)
	}
	expect.Equal(t, "the answer", w.Next().At("error"), "over the limit of 50 events a second; the extra ones are dropped")
}

func TestASpectatorSeesNoHandAndCannotAct(t *testing.T) {
	me := newSite(t).Create(unshuffled)
	w := me.With("").Connect("/gamews")
	_, board := w.Greet(queued)
	w.Send(`{"messagetype":"action","action":"concede"}`)
	expect.Equal(t, "the answer", w.Next().At("commands.0.code"), "watching")
	me.Act(0, "end")
	expect.Equal(t, "being sent a hand", strings.Contains(board.Body+w.Next().Body, `"drawCard"`), false)
}

func TestAClientFromTheBriefGetsACommandAFrame(t *testing.T) {
	w := newSite(t).Create(unshuffled).Connect("/gamews")
	w.Next()
	w.Send(`{"messageType":"heartbeat"}`)
	expect.Equal(t, "the first tile", w.Next().At("tile"), "map[height:115 tileTextures:[/static/art/board/tile.svg /static/art/board/tile-white.svg /static/art/board/tile-red.svg] tilex:1 tiley:1 width:115 xpos:410 ypos:280]")
	w.Until("position", "3")
	w.Send(`{"messageType":"tileClicked","tilex":2,"tiley":3}`)
	expect.Equal(t, "a highlight", w.Next().At("mode"), "1")
	w.Send(`{"messageType":"tileClicked","tilex":3,"tiley":3}`)
	expect.Equal(t, "the move", w.Until("messagetype", "moveUnitToTile").At("unitID"), "1")
}

func TestAClientThatStopsReadingIsDroppedAndCanReturn(t *testing.T) {
	s := newSite(t, func(o *server.Options) { o.WriteTimeout = 100 * time.Millisecond })
	me := s.Create(`{"game":"tactics","opponent":"human"}`)
	deaf := me.Connect("/gamews")
	deaf.Greet(queued)
	// Each click is answered, until the buffers are full and the server gives up.
	var err error
	for clicks := 0; err == nil && clicks < 2_000_000; clicks++ {
		err = deaf.Conn.Write(deaf.Ctx, websocket.MessageText, []byte(`{"messagetype":"tileclicked","tilex":2,"tiley":3}`))
	}
	expect.Equal(t, "being dropped", err != nil && deaf.Ctx.Err() == nil, true)
	expect.Equal(t, "an action meanwhile", me.Act(0, "end").Outcome(), "200")
	_, board := me.Connect("/gamews").Greet(queued)
	expect.Equal(t, "the seq on returning", board.At("seq"), "1")
}

func TestThePublicURLMakesInvitesAndIsATrustedOrigin(t *testing.T) {
	s := newSite(t, func(o *server.Options) { o.PublicURL = "https://games.example" })
	made := s.Call("POST /api/matches", `{"game":"tactics","opponent":"human","turnSeconds":60}`, "Origin", "https://games.example")
	expect.Equal(t, "the link", made.At("inviteUrl"), "https://games.example/join#match="+made.At("id")+"&invite="+made.At("invite"))

	host := s.SeatIn(made)
	w := host.Connect("/gamews")
	_, board := w.Greet(queued)
	expect.Equal(t, "waiting, and the clock", board.At("commands.0.waiting")+board.At("commands.0.millisLeft"), "true0")
	host.Post("join", `{"invite":"`+host.Invite+`","name":"Bo"}`)
	joined := w.Next()
	expect.Equal(t, "the guest's arrival", joined.At("commands.0.names")+joined.At("commands.0.waiting")+joined.At("seq"), "[ Bo]false0")
	expect.Equal(t, "the clock running", joined.At("commands.0.millisLeft") != "0", true)
}

func TestAFinishedMatchIsListedAndCanBeWatchedFromEitherSeat(t *testing.T) {
	s := newSite(t)
	me := s.Create(`{"game":"tactics","shuffle":false,"name":"Ada"}`)
	listed := func() halltest.Reply { return s.Call("GET /api/matches?ids=unknown,"+me.ID, "") }
	expect.Equal(t, "the listing", listed().At("matches.0.names")+listed().At("matches.0.result")+listed().At("matches.1"), "[Ada ]<nil><nil>")
	expect.Equal(t, "the file too soon", s.Call("GET /api/matches/"+me.ID+"/replay", "").Outcome(), "409 unfinished")
	expect.Equal(t, "the viewer too soon", s.Call("GET /game?replay="+me.ID, "").Outcome(), "409 unfinished")
	me.Act(0, "move b3 c3")
	me.Act(1, "concede")
	expect.Equal(t, "the result", listed().At("matches.0.result"), "map[ending:conceded round:1 winner:2]")

	w := s.Dial("/gamews?seat=2&replay=" + me.ID)
	ready, opening := w.Greet(queued)
	expect.Equal(t, "the length and hand", ready.At("length")+opening.At("view.players.1.hand.0"), "2rock-pulveriser")
	for _, step := range [][2]string{{"1", "moveUnitToTile"}, {"0", "resetBoard"}, {"2", "showResult"}, {"3", "ERR"}} {
		w.Send(`{"messagetype":"seek","seq":%s}`, step[0])
		expect.Equal(t, "seeking to "+step[0]+" giving "+step[1], strings.Contains(w.Next().Body, step[1]), true)
	}
}
