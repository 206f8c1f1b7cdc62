package server

import (
	"bytes"
	"context"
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

func TestAClientThatStopsReadingIsDroppedAndCanReturn(t *testing.T) {
	s := newSite(t)
	s.server.writeLimit = 100 * time.Millisecond
	me := s.create(`{"game":"tactics","opponent":"human"}`)
	deaf := me.connect("/gamews")
	deaf.queued()
	// Each click is answered, until the buffers are full and the server gives up.
	var err error
	for clicks := 0; err == nil && clicks < 2_000_000; clicks++ {
		err = deaf.conn.Write(deaf.ctx, websocket.MessageText, []byte(`{"messagetype":"tileclicked","tilex":2,"tiley":3}`))
	}
	equal(t, "being dropped", err != nil && deaf.ctx.Err() == nil, true)
	equal(t, "an action meanwhile", me.act(0, "end").outcome(), "200")
	_, board := me.connect("/gamews").queued()
	equal(t, "the seq on returning", board.at("seq"), "1")
}

func TestThePublicURLMakesInvitesAndIsATrustedOrigin(t *testing.T) {
	s := newSite(t, func(o *Options) { o.PublicURL = "https://games.example" })
	made := s.call("POST /api/matches", `{"game":"tactics","opponent":"human","turnSeconds":60}`, "Origin", "https://games.example")
	equal(t, "the link", made.at("inviteUrl"), "https://games.example/join#match="+made.at("id")+"&invite="+made.at("invite"))

	host := seat{s, made.at("id"), made.at("token"), made.at("invite")}
	w := host.connect("/gamews")
	_, board := w.queued()
	equal(t, "waiting, and the clock", board.at("commands.0.waiting")+board.at("commands.0.millisLeft"), "true0")
	host.post("join", `{"invite":"`+host.invite+`","name":"Bo"}`)
	joined := w.next()
	equal(t, "the guest's arrival", joined.at("commands.0.names")+joined.at("commands.0.waiting")+joined.at("seq"), "[ Bo]false0")
	equal(t, "the clock running", joined.at("commands.0.millisLeft") != "0", true)
}

func TestMetricsAndLogsTellOfMatchesButNotOfTokens(t *testing.T) {
	var log bytes.Buffer
	s := newSite(t, func(o *Options) { o.Log = slog.New(slog.NewTextHandler(&log, nil)) })
	me := s.create(`{"game":"tactics","opponent":"human"}`)
	me.connect("/gamews").queued()
	me.act(5, "end")
	me.act(0, "concede")
	metrics := s.call("GET /metrics", "").body
	for _, want := range []string{
		`gamehall_matches_created_total{game="tactics"} 1`, `gamehall_records_total{kind="action"} 1`, `gamehall_errors_total{code="stale"} 1`,
		`gamehall_sockets{game="tactics"} 1`, "gamehall_live_matches 1", "gamehall_save_seconds_count 1",
	} {
		equal(t, "having "+want, strings.Contains(metrics, want+"\n"), true)
	}
	equal(t, "the health", s.call("GET /healthz", "").outcome(), "200")
	equal(t, "the policy", strings.HasPrefix(s.call("GET /", "").header.Get("Content-Security-Policy"), "default-src 'self'"), true)
	equal(t, "the log naming the match", strings.Count(log.String(), "match="+me.id), 2)
	equal(t, "a secret being told", strings.Contains(log.String()+metrics, me.token) || strings.Contains(log.String()+metrics, me.invite), false)
}

func fuzzedServer(f *testing.F) *Server {
	matches, err := store.OpenSQLite(f.Context(), f.TempDir())
	if err != nil {
		f.Fatal(err)
	}
	s, err := New(Options{Store: matches, Log: slog.New(slog.DiscardHandler), Cards: tactics.Builtin(), MaxLiveMatches: 1 << 20, MaxPacManGames: 1 << 20})
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { s.Close(); _ = matches.Close() })
	return s
}

// FuzzRequests holds that no body makes the server fail, or answer in another shape.
func FuzzRequests(f *testing.F) {
	for _, body := range []string{unshuffled, `{"game":"pacman","like":"x","name":"A"}`, `{"seq":0,"action":"play 1 c3"}`, `{"invite":"x"}`,
		"--b\r\nContent-Disposition: form-data; name=\"map\"\r\n\r\np7\r\n--b--"} {
		f.Add(body)
	}
	s := fuzzedServer(f)
	post := func(ctx context.Context, path, token, body string) reply {
		r, w := httptest.NewRequestWithContext(ctx, http.MethodPost, path, strings.NewReader(body)), httptest.NewRecorder()
		r.Header.Set("Authorization", "Bearer "+token)
		r.Header.Set("Content-Type", "multipart/form-data; boundary=b")
		s.ServeHTTP(w, r)
		return reply{status: w.Code, body: w.Body.String()}
	}
	made := post(f.Context(), "/api/matches", "", unshuffled)
	f.Fuzz(func(t *testing.T, body string) {
		match := "/api/matches/" + made.at("id")
		for _, path := range []string{"/api/matches", match + "/actions", match + "/join", "/api/uploads/pacman", "/api/replays"} {
			if r := post(t.Context(), path, made.at("token"), body); r.status >= 500 || (r.status >= 400) != (r.at("error.message") != "<nil>") {
				t.Errorf("%s gave %d %s", path, r.status, r.body)
			}
		}
	})
}

// FuzzSockets holds that after any message, every kind of socket still answers.
func FuzzSockets(f *testing.F) {
	for _, message := range []string{`{"messagetype":"tileclicked","tilex":2,"tiley":3}`, `{"messagetype":"action","action":"end","seq":0}`,
		`{"messagetype":"key","key":"up","frame":-1}`, `{"messagetype":"seek","seq":1,"frame":1}`, `{"messagetype":"speed","speed":1e9}`} {
		f.Add(message)
	}
	web := httptest.NewServer(fuzzedServer(f))
	f.Cleanup(web.Close)
	var paths []string
	f.Fuzz(func(t *testing.T, message string) {
		s := &site{t: t, url: web.URL}
		if paths == nil {
			cards, maze := s.create(unshuffled), s.create(`{"game":"pacman"}`)
			paths = []string{
				"/gamews?match=" + cards.id + "&token=" + cards.token, "/pacmanws?match=" + maze.id + "&token=" + maze.token,
				"/gamews?replay=" + s.call("POST /api/replays", golden(t, "tactics-2021")).at("id"),
				"/pacmanws?replay=" + s.call("POST /api/replays", golden(t, "pacman-hall")).at("id"),
			}
		}
		for _, path := range paths {
			w := s.dial(path)
			w.send(`{"messagetype":"initalize","queued":true}`)
			w.send("%s", message[:min(len(message), maxMessage)])
			w.send(`{"messagetype":"last"}`)
			for said := ""; !strings.Contains(said, `"last"`) && !strings.HasPrefix(said, "a replay takes"); {
				said = w.next().at("error")
			}
		}
	})
}
