package routes

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/tactics"
)

// A pipeListener needs no network, so a server on it can run on a fake clock.
type pipeListener struct {
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error   { l.once.Do(func() { close(l.closed) }); return nil }
func (l *pipeListener) Addr() net.Addr { return &net.UnixAddr{Name: "pipe"} }

func (l *pipeListener) dial(context.Context, string, string) (net.Conn, error) {
	ours, theirs := net.Pipe()
	l.conns <- theirs
	return ours, nil
}

type briefTile struct{ TileX, TileY int }

// A briefCommand has only fields that the course's brief lists.
type briefCommand struct {
	MessageType    string
	Tile           briefTile
	Mode, Position int
	Unit           struct{ ID, Attack, Health int }
	Player         struct{ Health, Mana int }
}

type briefUnit struct {
	at             briefTile
	attack, health int
}

// A briefClient knows the protocol from the course's brief alone, and no rules:
// it finds what it may do by clicking things and seeing what lights up.
type briefClient struct {
	*halltest.Client
	commands <-chan briefCommand
	loop     *time.Ticker

	tiles   map[briefTile]int
	units   map[int]briefUnit
	hand    map[int]bool
	health  [2]int
	mana    [2]int
	walking []int
	seen    map[string]int
}

// watch obeys commands until none has come for three loops.
func (c *briefClient) watch() {
	for quiet := 0; quiet < 3; {
		select {
		case command := <-c.commands:
			quiet = 0
			c.obey(command)
		case <-c.loop.C:
			quiet++
			for _, id := range c.walking {
				c.Send(`{"messageType":"unitStopped","id":%d}`, id)
			}
			c.walking = nil
			c.Send(`{"messageType":"heartbeat"}`)
		}
	}
}

func (c *briefClient) obey(m briefCommand) {
	c.seen[m.MessageType]++
	unit := c.units[m.Unit.ID]
	switch m.MessageType {
	case "drawTile":
		c.tiles[m.Tile] = m.Mode
	case "drawUnit":
		c.units[m.Unit.ID] = briefUnit{at: m.Tile}
	case "setUnitAttack":
		c.units[m.Unit.ID] = briefUnit{unit.at, m.Unit.Attack, unit.health}
	case "setUnitHealth":
		c.units[m.Unit.ID] = briefUnit{unit.at, unit.attack, m.Unit.Health}
	case "moveUnitToTile":
		c.units[m.Unit.ID] = briefUnit{m.Tile, unit.attack, unit.health}
		c.walking = append(c.walking, m.Unit.ID)
		c.Send(`{"messageType":"unitMoving","id":%d}`, m.Unit.ID)
	case "deleteUnit":
		delete(c.units, m.Unit.ID)
	case "drawCard":
		c.hand[m.Position] = true
	case "deleteCard":
		delete(c.hand, m.Position)
	case "setPlayer1Health", "setPlayer2Health":
		c.health[m.MessageType[len("setPlayer")]-'1'] = m.Player.Health
	case "setPlayer1Mana", "setPlayer2Mana":
		c.mana[m.MessageType[len("setPlayer")]-'1'] = m.Player.Mana
	}
}

func (c *briefClient) clickTile(at briefTile) {
	c.Send(`{"messageType":"tileClicked","tilex":%d,"tiley":%d}`, at.TileX, at.TileY)
	c.watch()
}

// follow clicks a red tile, or else the white one furthest right, and reports
// whether the server then sent a kind of command.
func (c *briefClient) follow(command string) bool {
	before := c.seen[command]
	best := slices.MaxFunc(slices.Collect(maps.Keys(c.tiles)), func(a, b briefTile) int {
		return 100*(c.tiles[a]-c.tiles[b]) + 10*(a.TileX-b.TileX) + a.TileY - b.TileY
	})
	if c.tiles[best] != 0 {
		c.clickTile(best)
	}
	return c.seen[command] > before
}

func (c *briefClient) playTurn() (summoned, moved bool) {
	for position := len(c.hand); position > 0; position-- {
		c.Send(`{"messageType":"cardClicked","position":%d}`, position)
		c.watch()
		summoned = c.follow("drawUnit") || summoned
	}
	for _, id := range slices.Sorted(maps.Keys(c.units)) {
		if unit, alive := c.units[id]; alive {
			c.clickTile(unit.at)
			moved = c.follow("moveUnitToTile") || moved
		}
	}
	c.Send(`{"messageType":"otherClicked"}`)
	c.watch()
	c.Send(`{"messageType":"endTurnClicked"}`)
	c.watch()
	return summoned, moved
}

func (c *briefClient) wantToShow(view *tactics.View) {
	c.T.Helper()
	units := map[int]briefUnit{}
	for _, u := range view.Units {
		units[int(u.ID)] = briefUnit{briefTile{u.At.Column() + 1, u.At.Row() + 1}, u.Attack, u.Health}
	}
	me, them := view.Players[0], view.Players[1]
	expect.Equal(c.T, "the client's board", fmt.Sprint(c.units, c.health, c.mana, len(c.hand), len(c.tiles)),
		fmt.Sprint(units, [2]int{me.Health, them.Health}, [2]int{me.Mana, them.Mana}, me.HandCount, 45))
}

func newBriefClient(t *testing.T, conn *websocket.Conn) *briefClient {
	commands := make(chan briefCommand, 1024) // a pipe holds nothing, unlike a socket
	conn.SetReadLimit(-1)
	go func() {
		for {
			var command briefCommand
			_, data, err := conn.Read(context.Background())
			if err != nil {
				return
			}
			if err := json.Unmarshal(data, &command); err != nil {
				t.Errorf("%v in %s", err, data)
			}
			commands <- command
		}
	}()
	return &briefClient{
		Client: &halltest.Client{T: t, Ctx: t.Context(), Conn: conn}, commands: commands, loop: time.NewTicker(time.Second),
		tiles: map[briefTile]int{}, units: map[int]briefUnit{}, hand: map[int]bool{}, seen: map[string]int{},
	}
}

func TestAClientFromTheBriefPlaysAWholeGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := halltest.NewServer(t, mountWith(Options{}))
		listener := &pipeListener{conns: make(chan net.Conn), closed: make(chan struct{})}
		served := make(chan error)
		go func() { served <- s.Serve(t.Context(), listener) }()
		t.Cleanup(func() { expect.NoError(t, <-served) })
		call := func(method, path, body string) halltest.Reply {
			w := httptest.NewRecorder()
			s.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), method, path, strings.NewReader(body)))
			return halltest.Reply{Body: w.Body.String()}
		}

		ticket := call(http.MethodPost, "/api/matches", `{"game":"tactics","seed":1}`)
		options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: listener.dial}}}
		conn, _, err := websocket.Dial(t.Context(), "ws://localhost/gamews?match="+ticket.At("id")+"&token="+ticket.At("token"), options) //nolint:bodyclose // the library closes it
		expect.NoError(t, err)
		defer func() { _ = conn.CloseNow() }()
		c := newBriefClient(t, conn)
		c.watch()

		var summons, moves bool
		var now struct{ View tactics.View }
		for turn := 0; turn < 20 && min(c.health[0], c.health[1]) > 0 && !t.Failed(); turn++ {
			summoned, moved := c.playTurn()
			summons, moves = summons || summoned, moves || moved
			expect.NoError(t, json.Unmarshal([]byte(call(http.MethodGet, "/api/matches/"+ticket.At("id"), "").Body), &now))
			c.wantToShow(&now.View)
		}
		expect.Equal(t, "the ending", now.View.Ending, "avatar-died")
		expect.Equal(t, "having summoned and moved", [2]bool{summons, moves}, [2]bool{true, true})
		expect.Equal(t, "the number of errors", c.seen["ERR"], 0)
	})
}
