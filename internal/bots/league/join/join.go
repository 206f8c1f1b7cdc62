// Package join is a student's end of a league. It dials out to the server, runs the
// student's program for each game, and carries the questions and answers between the two.
package join

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"gamehall/internal/bots/league/messages"
	"gamehall/internal/bots/process"
	"gamehall/internal/hall/record"
	"gamehall/source"
)

const (
	// pingEvery is well under the silence after which a league closes the connection.
	pingEvery = 3 * time.Second
	// networkTimeout is for connecting, for a write and for the answer to a ping.
	networkTimeout = 5 * time.Second
	// closedForGood is the code with which the server says that connecting again cannot help.
	closedForGood = 4000
	maxMessage    = 4 << 20
)

// Options say who joins what.
type Options struct {
	// URL is the league's link.
	URL  string
	Name string
	// Secret is the content of the student's key file.
	Secret  string
	Version string
	// Command is as the student gave it. Program is the copy that plays.
	Command process.Command
	Program *process.Frozen
	// Out is told how the games go, and Errors is given the program's standard error and its faults.
	Out, Errors io.Writer
}

// A client is one bot in one league.
type client struct {
	Options
	// site is what the server's links start with, and league is the id.
	site, league string
	// playing counts the goroutines of games.
	playing sync.WaitGroup
	// saving lets one of them at a time copy back what the program has saved.
	saving sync.Mutex
	// games are by match. They outlast a connection, so that a restart of the server does not restart the program.
	games   map[string]*game
	welcome messages.FromLeague
}

// Run plays until the context ends or the league is closed, and connects again whenever it must.
func Run(ctx context.Context, o Options) error {
	c := &client{Options: o, games: map[string]*game{}}
	if err := c.readLink(); err != nil {
		return err
	}
	defer c.playing.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for complained := false; ; complained = true {
		welcomed, err := c.connect(ctx)
		refusal, isClose := errors.AsType[websocket.CloseError](err)
		switch {
		case ctx.Err() != nil:
			return nil
		case errors.Is(err, errLeagueClosed) && c.welcome.Type != "":
			c.say(c.Out, "The league has been closed.")
			return nil
		case isClose && refusal.Code == closedForGood:
			return errors.New(refusal.Reason)
		case errors.As(err, new(finalError)):
			return err
		case welcomed || !complained:
			c.say(c.Errors, "No connection to the league (%v). Trying again until there is.", err)
		}
		// The random part keeps a class from all coming back in the same instant.
		select {
		case <-ctx.Done():
		case <-time.After(time.Second/2 + rand.N(time.Second)):
		}
	}
}

func (c *client) readLink() error {
	link, err := url.Parse(strings.TrimSpace(c.URL))
	if err != nil || link.Scheme != "http" && link.Scheme != "https" || !strings.HasSuffix(link.Path, "/league") || !link.Query().Has("id") {
		return fmt.Errorf("a league's link is like https://example.org/league?id=abcd, not %.100q", c.URL)
	}
	c.league = link.Query().Get("id")
	site := url.URL{Scheme: link.Scheme, User: link.User, Host: link.Host, Path: strings.TrimSuffix(link.Path, "/league")}
	c.site = site.String()
	return nil
}

// say prints a line, which may hold what others wrote.
func (*client) say(to io.Writer, format string, args ...any) {
	fmt.Fprintln(to, source.Printable(fmt.Sprintf(format, args...)))
}

// A finalError is one that connecting again cannot mend.
type finalError struct{ error }

var (
	errNoGamehall   = finalError{errors.New("there is no gamehall with leagues at that link")}
	errLeagueClosed = finalError{errors.New("this league is closed")}
)

// connect serves one connection, until it fails.
func (c *client) connect(ctx context.Context) (welcomed bool, err error) {
	conn, err := c.dial(ctx)
	if err != nil {
		return false, err
	}
	defer conn.CloseNow() //nolint:errcheck // it has failed already, or the program is ending
	connected, disconnect := context.WithCancel(ctx)
	defer disconnect()
	go keepAlive(connected, conn)
	// Each league is sent a key of its own, so none can pass for this student in another.
	send(ctx, conn, messages.FromBot{Type: messages.Hello, Name: c.Name, Key: record.Hash([]byte(c.Secret + " " + c.league)), Version: c.Version})
	for {
		_, data, err := conn.Read(ctx)
		if err != nil {
			return welcomed, err
		}
		var message messages.FromLeague
		if err := json.Unmarshal(data, &message); err != nil {
			return welcomed, err
		}
		if message.Type == messages.Closed {
			return welcomed, errLeagueClosed
		}
		welcomed = welcomed || message.Type == messages.Welcome
		c.take(ctx, conn, message)
	}
}

func (c *client) dial(ctx context.Context) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, networkTimeout)
	defer cancel()
	query := url.Values{"match": {c.league}}
	conn, response, err := websocket.Dial(ctx, c.site+"/leaguews?"+query.Encode(), nil) //nolint:bodyclose // the library closes it
	if err != nil && response != nil {
		return nil, c.refusal(response)
	}
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(maxMessage)
	return conn, nil
}

// refusal returns why a handshake was refused.
func (c *client) refusal(response *http.Response) error {
	var body struct {
		Error struct{ Code, Message string }
	}
	_ = json.NewDecoder(response.Body).Decode(&body) // an answer that is not gamehall's leaves no code
	switch code := body.Error.Code; {
	case code == "not-found":
		return finalError{fmt.Errorf("there is no league at %s", c.URL)}
	case code == "damaged" || code == "newer":
		return finalError{fmt.Errorf("the league at %s cannot be opened: %s", c.URL, body.Error.Message)}
	case code != "":
		return errors.New(body.Error.Message)
	case response.StatusCode == http.StatusNotFound && c.welcome.Type == "":
		// Once the league has been reached, such an answer is a proxy's while the server restarts.
		return errNoGamehall
	default:
		return fmt.Errorf("the server answered %s", response.Status)
	}
}

// keepAlive closes a connection that has gone silent, as nothing else would say that it has.
func keepAlive(ctx context.Context, conn *websocket.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pingEvery):
		}
		waiting, cancel := context.WithTimeout(ctx, networkTimeout)
		err := conn.Ping(waiting)
		cancel()
		if err != nil {
			_ = conn.CloseNow() // reading then fails, and says so
			return
		}
	}
}

// send ignores a failure. The league asks again on the next connection.
func send(ctx context.Context, conn *websocket.Conn, message messages.FromBot) {
	ctx, cancel := context.WithTimeout(ctx, networkTimeout)
	defer cancel()
	_ = wsjson.Write(ctx, conn, message)
}
