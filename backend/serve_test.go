package backend_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"gamehall/backend"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/pipenet"
)

// A client is a browser that sends only what a test tells it to.
type client struct {
	t        *testing.T
	socket   *websocket.Conn
	commands chan string
}

func connect(t *testing.T, web *http.Client, start string) *client {
	socket, _, err := websocket.Dial(t.Context(), "ws://localhost/gamews", &websocket.DialOptions{HTTPClient: web}) //nolint:bodyclose // the library closes it
	expect.NoError(t, err)
	t.Cleanup(func() { _ = socket.CloseNow() })
	c := &client{t, socket, make(chan string, 1000)}
	go func() {
		for {
			_, frame, err := socket.Read(context.WithoutCancel(t.Context()))
			if err != nil {
				c.commands <- "closed"
				return
			}
			var command struct {
				Messagetype, Error string
				Position           json.Number
			}
			_ = json.Unmarshal(frame, &command)
			c.commands <- command.Messagetype + command.Error + string(command.Position)
		}
	}()
	expect.Equal(t, "the greeting", c.after(0), "actorReady")
	c.send(start, "")
	return c
}

func (c *client) send(kind, fields string) {
	expect.NoError(c.t, c.socket.Write(c.t.Context(), websocket.MessageText, fmt.Appendf(nil, `{"messagetype":%q%s}`, kind, fields)))
}

// after returns the commands that have come once some time has passed.
func (c *client) after(wait time.Duration) string {
	time.Sleep(wait)
	synctest.Wait()
	var commands []string
	for len(c.commands) > 0 {
		commands = append(commands, <-c.commands)
	}
	return strings.Join(commands, " ")
}

// serveWalker serves an actor with one unit, whose id is 0, that walks to any tile that is clicked.
func serveWalker(t *testing.T, heard *[]string, logged *strings.Builder) *http.Client {
	handler, err := backend.Server{Log: log.New(logged, "", 0), NewActor: func(out *backend.Browser) backend.Actor {
		avatar := out.LoadUnit("avatar", 0, backend.Player1)
		return actorFunc(func(event backend.Event) {
			*heard = append(*heard, strings.TrimPrefix(fmt.Sprintf("%T", event), "protocol."))
			switch e := event.(type) {
			case backend.Initialize:
				out.DrawUnit(avatar, out.LoadTile(2, 3))
				out.SetUnitHealth(avatar)
			case backend.TileClicked:
				out.MoveUnitToTile(avatar, out.LoadTile(e.TileX, e.TileY))
				out.SetPlayer1Mana(backend.Player{Mana: 1})
			case backend.CardClicked:
				out.DrawCard(1, out.LoadCard("serpenti", 1), backend.Plain)
				out.DrawCard(2, out.LoadCard("serpenti", 2), backend.Plain)
				out.DeleteCard(e.Position)
			case backend.EndTurnClicked:
				panic("no turns yet")
			}
		})
	}}.Handler()
	expect.NoError(t, err)
	return pipenet.Serve(t, handler)
}

func TestCommandsWaitForAWalkAndClicksWaitForTheActor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var heard []string
		c := connect(t, serveWalker(t, &heard, new(strings.Builder)), "heartbeat")
		expect.Equal(t, "the start", c.after(0), "drawUnit setUnitHealth")
		c.send("initialize", "")
		c.send("tileClicked", `,"tilex":4,"tiley":3`)
		c.send("unitMoving", `,"id":0`)
		c.send("otherClicked", "")
		expect.Equal(t, "what comes during the walk", c.after(2*time.Second), "moveUnitToTile")
		c.send("unitStopped", `,"id":0`)
		expect.Equal(t, "what comes after it", c.after(0), "setPlayer1Mana")
		expect.Equal(t, "the events", fmt.Sprint(heard), "[Initialize TileClicked OtherClicked UnitMoving UnitStopped]")
	})
}

func TestTheCoursesClientIsKeptFromItsOwnFaults(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var heard []string
		c := connect(t, serveWalker(t, &heard, new(strings.Builder)), "initalize")
		expect.Equal(t, "what comes before the unit is drawn", c.after(time.Second), "drawUnit moveUnitToTile")
		c.send("unitstopped", `,"id":0`)
		c.send("cardclicked", `,"position":1`)
		expect.Equal(t, "the rest", c.after(0), "setUnitHealth drawCard1 drawCard2 deleteCard2 deleteCard1 drawCard2")
		expect.Equal(t, "the events", fmt.Sprint(heard), "[Initialize CardClicked]")
	})
}

func TestAHiddenTabIsSentTheWholeScreenWhenItComesBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := connect(t, serveWalker(t, new([]string), new(strings.Builder)), "initialize")
		c.send("tileClicked", `,"tilex":3,"tiley":3`)
		c.after(0)
		c.send("unitStopped", `,"id":0`)
		c.send("tileClicked", `,"tilex":4,"tiley":3`)
		expect.Equal(t, "what a hidden tab gets", c.after(time.Minute), "setPlayer1Mana moveUnitToTile")
		c.send("unitStopped", `,"id":0`)
		c.send("heartbeat", "")
		expect.Equal(t, "what it gets then", c.after(0),
			"deleteUnit drawUnit setUnitAttack setUnitHealth setPlayer1Health setPlayer1Mana setPlayer2Health setPlayer2Mana")
	})
}

func TestAPanicEndsOneGameAndAWrongCommandNone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var logged strings.Builder
		web := serveWalker(t, new([]string), &logged)
		first := connect(t, web, "initialize")
		first.after(0)
		second := connect(t, web, "initialize")
		second.after(0)
		first.send("endTurnClicked", "")
		expect.Equal(t, "the first game", first.after(0), "ERRThe game has ended in a panic: no turns yet closed")
		second.send("dance", "")
		second.send("cardClicked", `,"position":5`)
		expect.Contains(t, "the second game", second.after(0), `ERRunknown event "dance" drawCard1`, "deleteCard: there is no card at position 5")
		expect.Contains(t, "the log", logged.String(), "panic: no turns yet", "goroutine", "serve_test.go:", "position 5")
	})
}

func TestThePageAndItsFilesAreServedAndNothingElse(t *testing.T) {
	handler, err := backend.Server{}.Handler()
	expect.NoError(t, err)
	for path, want := range map[string]int{
		"/": 200, "/static/art/cards/serpenti.svg": 200, "/static/js@1/backend/main.js": 200,
		"/static/art/": 404, "/game": 404, "/api/cards": 404, "/gamews": 426,
	} {
		answer := httptest.NewRecorder()
		handler.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		expect.Equal(t, "the status of "+path, answer.Code, want)
	}
	_, err = backend.Server{Template: t.TempDir()}.Handler()
	expect.Contains(t, "the error for an empty template", fmt.Sprint(err), "not a course template", "cardgame.js")
}
