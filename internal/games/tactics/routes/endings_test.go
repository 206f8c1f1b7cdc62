package routes

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"

	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

const (
	guestChooses = `{"game":"tactics","opponent":"human","name":"Ann","guestChooses":true}`
	tidecall     = `{"deck":"tidecall"}`
)

func hostAndGuest(s *halltest.Site) (host, guest halltest.Seat) {
	host = s.Create(guestChooses)
	return host, host.With(host.Post("join", fmt.Sprintf(`{"invite":%q}`, host.Invite)).At("token"))
}

// endsAs checks a match's ending in its view, its listing, its file, and on the screens of its player, a spectator and its replay.
func endsAs(t *testing.T, player halltest.Seat, ending, winner, title string) {
	t.Helper()
	view := player.Read("")
	expect.Equal(t, "the view", fmt.Sprint(view.At("view.status"), view.At("view.ending"), view.At("view.winner")), "over"+ending+winner)
	listed := player.Call("GET /api/matches?ids="+player.ID, "")
	expect.Equal(t, "the listing", listed.At("matches.0.result.ending")+listed.At("matches.0.result.winner"), ending+winner)
	file := player.Read("/replay").Body
	opened := player.Call("POST /api/replays", file)
	viewer := player.Dial("/gamews?replay=" + opened.At("id"))
	viewer.Send(`{"messagetype":"seek","seq":%s}`, viewer.Next().At("length"))
	_, own := player.Connect("/gamews").Greet(likeOurPage)
	_, watched := player.With("").Connect("/gamews").Greet(likeOurPage)
	for _, shown := range []string{own.Body, watched.Body, viewer.Next().Body} {
		expect.Contains(t, "the screen", shown, `"title":"`+title+`"`)
		expect.Equal(t, "speaking of a concession", strings.Contains(file+shown, "conced"), false)
	}
	expect.Equal(t, "the review", player.Read("/review").Outcome(), "200")
}

func TestAReplacedMatchHasNoWinnerAndNamesTheRealOne(t *testing.T) {
	s := newSite(t)
	host, guest := hostAndGuest(s)
	watching := host.With("").Connect("/gamews")
	watching.Greet(queued)
	host.Act(0, "move b3 c3")
	moved := guest.Post("deck", tidecall)
	watching.Until("view.ending", "replaced")
	endsAs(t, host, "replaced", "0", "Moved")
	expect.Equal(t, "where the listing leads", s.Call("GET /api/matches?ids="+host.ID, "").At("matches.0.result.replacedBy"), moved.At("id"))
	host.ID = moved.At("id")
	expect.Equal(t, "the host's same token", host.Act(0, "end").At("view.players.1.deckId"), "tidecall")
	expect.Equal(t, "another deck", guest.Post("deck", `{"deck":"nightfall"}`).Outcome(), "409 conflict")
}

func TestAFailedPuzzleIsNotSolved(t *testing.T) {
	player := newSite(t).Create(`{"game":"tactics","winThisTurn":true,"position":` + redToWin + `}`)
	page := player.Connect("/gamews")
	page.Greet(likeOurPage)
	player.Act(0, "end")
	endsAs(t, player, "not-solved", "1", "Not solved")
	expect.Equal(t, "the chance after the turn", player.Read("/review").At("turns.0.after"), "0")

	var live string
	for !strings.Contains(live, "without a win") {
		live = logAfter(t, live, page.Next())
	}
	viewer := player.Dial("/gamews?replay=" + player.ID)
	viewer.Greet(likeOurPage)
	viewer.Send(`{"messagetype":"seek","seq":2}`)
	for _, log := range []string{live, logAfter(t, "", viewer.Next())} {
		expect.Equal(t, "another turn in "+log, strings.Contains(log, "Round"), false)
	}
}

func TestAHostCallsAMatchOffOnlyUntilTheGuestHasPlayed(t *testing.T) {
	s := newSite(t)
	host := s.Create(guestChooses)
	expect.Equal(t, "a spectator", host.With("").Post("call-off", "").Outcome(), "401 no-token")
	expect.Equal(t, "calling off, twice", host.Post("call-off", "").Outcome()+host.Post("call-off", "").Outcome(), "200200")
	expect.Equal(t, "the old invite", host.Post("join", fmt.Sprintf(`{"invite":%q}`, host.Invite)).Outcome(), "409 finished")
	endsAs(t, host, "called-off", "0", "Called off")

	guestInReplay := func() string { return s.Dial("/gamews?replay=" + host.ID).Next().At("labels.1") }
	expect.Equal(t, "a guest who never came", guestInReplay(), "Empty seat")
	host, _ = hostAndGuest(s)
	host.Post("call-off", "")
	expect.Equal(t, "a guest who gave no name", guestInReplay(), "Red")

	host, guest := hostAndGuest(s)
	expect.Equal(t, "the guest", guest.Post("call-off", "").Outcome(), "400 bad-request")
	host.Act(0, "end")
	guest.Act(1, "move h3 g3")
	expect.Equal(t, "calling off late", host.Post("call-off", "").Outcome(), "409 conflict")
}

// A fickleStore fails each write while it is told to.
type fickleStore struct {
	store.Store
	failsCreate, failsAppend atomic.Bool
}

func (s *fickleStore) Create(ctx context.Context, h record.Header, seats []record.Seat, content []byte) error {
	if s.failsCreate.Load() {
		return errors.New("the disk is full")
	}
	return s.Store.Create(ctx, h, seats, content)
}

func (s *fickleStore) Append(ctx context.Context, id string, records ...record.Record) error {
	if s.failsAppend.Load() {
		return errors.New("the disk is full")
	}
	return s.Store.Append(ctx, id, records...)
}

func TestBringingADeckIsDoneOrHasChangedNothing(t *testing.T) {
	fickle := new(fickleStore)
	s := newSite(t, func(o *server.Options) {
		fickle.Store = o.Store
		o.Store = fickle
	})
	host, guest := hostAndGuest(s)
	seen := func() string { return host.Read("").Body + host.Read("/rematch").Body }
	before := seen()
	for _, fails := range []*atomic.Bool{&fickle.failsCreate, &fickle.failsAppend} {
		fails.Store(true)
		expect.Equal(t, "a write that fails", guest.Post("deck", tidecall).Outcome(), "503 unsaved")
		fails.Store(false)
		expect.Equal(t, "what the host sees", seen(), before)
	}
	expect.Equal(t, "a deck that is not there", guest.Post("deck", `{"deck":"none"}`).Outcome()+seen(), "400 bad-request"+before)
	expect.Equal(t, "the deck at last", s.SeatIn(guest.Post("deck", tidecall)).Read("").At("view.players.1.deckId"), "tidecall")

	host, guest = hostAndGuest(s)
	host.Act(0, "concede")
	host.Post("rematch", "")
	before = seen()
	expect.Equal(t, "a deck after a rematch was offered", guest.Post("deck", tidecall).Outcome()+seen(), "409 conflict"+before)
}

func TestASocketTakesItsTokenAsASubprotocol(t *testing.T) {
	s := newSite(t)
	player := s.Create(unshuffled)
	options := &websocket.DialOptions{Subprotocols: []string{"gamehall", "token." + player.Token}}
	conn, _, err := websocket.Dial(t.Context(), s.URL+"/gamews?match="+player.ID, options) //nolint:bodyclose // the library closes it
	expect.NoError(t, err)
	defer func() { _ = conn.CloseNow() }()
	client := halltest.Client{T: t, Ctx: t.Context(), Conn: conn}
	expect.Equal(t, "the subprotocol and the seat", conn.Subprotocol()+client.Next().At("seat"), "gamehall1")
}
