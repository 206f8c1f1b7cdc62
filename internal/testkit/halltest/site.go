package halltest

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/internal/testkit/expect"
)

// NewServer returns a server on an empty SQLite store, which lasts until its test ends.
func NewServer(t testing.TB, mount func(*server.Server) error, changes ...func(*server.Options)) *server.Server {
	t.Helper()
	matches, err := store.OpenSQLite(t.Context(), t.TempDir())
	expect.NoError(t, err)
	t.Cleanup(func() { expect.NoError(t, matches.Close()) })
	options := server.Options{Store: matches, Log: slog.New(slog.NewTextHandler(t.Output(), nil)), MaxLiveMatches: 100}
	for _, change := range changes {
		change(&options)
	}
	s := server.New(options)
	t.Cleanup(s.Close)
	expect.NoError(t, mount(s))
	return s
}

// ForFuzzing changes a server's options to suit a fuzz test, which makes a great many
// matches and may not log through its [testing.F].
func ForFuzzing(o *server.Options) {
	o.Log = slog.New(slog.DiscardHandler)
	o.MaxLiveMatches = 1 << 20
}

// A Site is a server on loopback.
type Site struct {
	T      *testing.T
	URL    string
	Server *server.Server
}

// NewSite is [NewServer] on loopback.
func NewSite(t *testing.T, mount func(*server.Server) error, changes ...func(*server.Options)) *Site {
	t.Helper()
	s := NewServer(t, mount, changes...)
	web := httptest.NewServer(s)
	t.Cleanup(web.Close)
	return &Site{t, web.URL, s}
}

// A Reply is an answer to a request, or a message on a socket.
type Reply struct {
	Status int
	Header http.Header
	Body   string
}

// At returns the JSON value at a path such as "view.players.0.hand", as text. A
// value that is not there is "<nil>".
func (r Reply) At(path string) string {
	var value any
	_ = json.Unmarshal([]byte(r.Body), &value) // a body that is not JSON has no values
	for key := range strings.SplitSeq(path, ".") {
		value = child(value, key)
	}
	return fmt.Sprint(value)
}

func child(parent any, key string) any {
	if fields, ok := parent.(map[string]any); ok {
		return fields[key]
	}
	items, _ := parent.([]any)
	if i, err := strconv.Atoi(key); err == nil && i < len(items) {
		return items[i]
	}
	return nil
}

// Outcome returns the status, and the error's code if there is one.
func (r Reply) Outcome() string {
	return strings.TrimSuffix(fmt.Sprint(r.Status, " ", r.At("error.code")), " <nil>")
}

// Call sends a request such as "GET /", with headers as name and value in turn.
func (s *Site) Call(request, body string, headers ...string) Reply {
	s.T.Helper()
	method, path, _ := strings.Cut(request, " ")
	r, err := http.NewRequestWithContext(s.T.Context(), method, s.URL+path, strings.NewReader(body))
	expect.NoError(s.T, err)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultTransport.RoundTrip(r)
	expect.NoError(s.T, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	expect.NoError(s.T, err)
	return Reply{response.StatusCode, response.Header, string(data)}
}

// A Seat is a client of one match. With no token it is a spectator.
type Seat struct {
	*Site
	ID, Token, Invite string
}

// Create makes a match, and returns its first seat.
func (s *Site) Create(body string) Seat {
	s.T.Helper()
	r := s.Call("POST /api/matches", body)
	if r.Status != http.StatusCreated {
		s.T.Fatal(r.Body)
	}
	return s.SeatIn(r)
}

// SeatIn returns the first seat of the match that a reply has made.
func (s *Site) SeatIn(made Reply) Seat {
	return Seat{s, made.At("id"), made.At("token"), made.At("invite")}
}

// With returns a client of the same match that has another token.
func (s Seat) With(token string) Seat {
	s.Token = token
	return s
}

// Read gets the match, with a query such as "?after=3".
func (s Seat) Read(query string) Reply {
	return s.Call("GET /api/matches/"+s.ID+query, "", "Authorization", "Bearer "+s.Token)
}

// Post sends a body to one of the match's routes, such as "join".
func (s Seat) Post(route, body string) Reply {
	return s.Call("POST /api/matches/"+s.ID+"/"+route, body, "Authorization", "Bearer "+s.Token)
}

// Act takes an action. The seq is written into the JSON as it prints.
func (s Seat) Act(seq any, action string) Reply {
	return s.Post("actions", fmt.Sprintf(`{"seq":%v,"action":%q}`, seq, action))
}

// Connect opens the match's socket at a path such as "/gamews".
func (s Seat) Connect(path string) *Client {
	return s.Dial(path + "?match=" + s.ID + "&token=" + s.Token)
}
