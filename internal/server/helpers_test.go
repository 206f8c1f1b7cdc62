package server

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"gamehall/internal/hall/store"
	"gamehall/tactics"
)

type site struct {
	t      *testing.T
	url    string
	server *Server
}

func newSite(t *testing.T, changes ...func(*Options)) *site {
	t.Helper()
	matches, err := store.OpenSQLite(t.Context(), t.TempDir())
	must(t, err)
	options := Options{Store: matches, Log: slog.New(slog.NewTextHandler(t.Output(), nil)), Cards: tactics.Builtin(), MaxLiveMatches: 100, MaxPacManGames: 100}
	for _, change := range changes {
		change(&options)
	}
	s, err := New(options)
	must(t, err)
	web := httptest.NewServer(s)
	t.Cleanup(func() { s.Close(); web.Close(); must(t, matches.Close()) })
	return &site{t, web.URL, s}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// A reply is an answer or a message.
type reply struct {
	status int
	header http.Header
	body   string
}

// at returns the JSON value at a path such as "view.players.0.hand", as text.
func (r reply) at(path string) string {
	var value any
	_ = json.Unmarshal([]byte(r.body), &value)
	for key := range strings.SplitSeq(path, ".") {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[key]
		case []any:
			if value = nil; int(key[0]-'0') < len(parent) {
				value = parent[key[0]-'0']
			}
		default:
			value = nil
		}
	}
	return fmt.Sprint(value)
}

// outcome returns the status, and the error's code if there is one.
func (r reply) outcome() string {
	return strings.TrimSuffix(fmt.Sprint(r.status, " ", r.at("error.code")), " <nil>")
}

// call sends a request such as "GET /", with headers as name and value in turn.
func (s *site) call(request, body string, headers ...string) reply {
	s.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	r, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	must(s.t, err)
	for ; len(headers) > 0; headers = headers[2:] {
		r.Header.Set(headers[0], headers[1])
	}
	response, err := http.DefaultTransport.RoundTrip(r)
	must(s.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(s.t, err)
	return reply{response.StatusCode, response.Header, string(data)}
}

type seat struct {
	*site
	id, token, invite string
}

func (s *site) create(body string) seat {
	s.t.Helper()
	r := s.call("POST /api/matches", body)
	if r.status != http.StatusCreated {
		s.t.Fatal(r.body)
	}
	return seat{s, r.at("id"), r.at("token"), r.at("invite")}
}

func (s seat) with(token string) seat { return seat{s.site, s.id, token, s.invite} }

func (s seat) read(query string) reply {
	return s.call("GET /api/matches/"+s.id+query, "", "Authorization", "Bearer "+s.token)
}

func (s seat) post(what, body string) reply {
	return s.call("POST /api/matches/"+s.id+"/"+what, body, "Authorization", "Bearer "+s.token)
}

func (s seat) act(seq any, action string) reply {
	return s.post("actions", fmt.Sprintf(`{"seq":%v,"action":%q}`, seq, action))
}

func (s seat) connect(path string) *line {
	return s.dial(path + "?match=" + s.id + "&token=" + s.token)
}

type line struct {
	t    *testing.T
	ctx  context.Context
	conn *websocket.Conn
}

func (s *site) dial(path string) *line {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	conn, _, err := websocket.Dial(ctx, s.url+path, nil) //nolint:bodyclose // the library closes it
	s.t.Cleanup(cancel)
	must(s.t, err)
	s.t.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(-1)
	return &line{s.t, ctx, conn}
}

func (w *line) send(format string, args ...any) {
	w.t.Helper()
	must(w.t, w.conn.Write(w.ctx, websocket.MessageText, fmt.Appendf(nil, format, args...)))
}

func (w *line) next() reply {
	w.t.Helper()
	_, data, err := w.conn.Read(w.ctx)
	must(w.t, err)
	return reply{body: string(data)}
}

// until returns the first message that has a value at a path.
func (w *line) until(path, value string) reply {
	w.t.Helper()
	for {
		if m := w.next(); m.at(path) == value {
			return m
		}
	}
}

// queued starts as our own client does, and returns actorReady and the first batch.
func (w *line) queued() (ready, first reply) {
	w.t.Helper()
	ready = w.next()
	w.send(`{"messagetype":"initalize","queued":true}`)
	return ready, w.next()
}
