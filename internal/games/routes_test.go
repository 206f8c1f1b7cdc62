package games

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

func TestBadActionsChangeNothing(t *testing.T) {
	s := newSite(t)
	me := s.Create(unshuffled)
	expect.Equal(t, "an action", me.Act(0, "move b3 c3").At("seq"), "1")
	before := me.Read("").Body
	for i, c := range []struct {
		got  halltest.Reply
		want string
	}{
		{me.Act(0, "move b3 c3"), "200"},
		{me.Act(0, "end"), "409 stale"},
		{me.Act(1, "play 3 b3"), "422 no-mana"},
		{me.Act(1, "fly"), "422 bad-action"},
		{me.Act("null", "end"), "400 bad-request"},
		{me.Act(`"1"`, "end"), "400 bad-request"},
		{me.Post("actions", `{"seq":1}`), "400 bad-request"},
		{me.Post("actions", `{"seq":1,"action":"end"} x`), "400 bad-request"},
		{me.Post("actions", strings.Repeat(" ", 64<<10+1)), "413 too-large"},
		{me.With("").Act(1, "end"), "401 no-token"},
		{me.With(s.Create(unshuffled).Token).Act(1, "end"), "403 wrong-token"},
		{me.With("wrong").Read(""), "403 wrong-token"},
		{me.Read("?after=soon"), "400 bad-request"},
		{me.Post("join", `{"invite":"guess"}`), "403 wrong-invite"},
		{s.Call("GET /api/matches/unknown", ""), "404 not-found"},
		{s.Call("GET /api/nothing", ""), "404 not-found"},
		{s.Call("GET /static/web.go", ""), "404 not-found"},
		{s.Call("GET /pacman?match="+me.ID, ""), "404 not-found"},
		{s.Call("DELETE /api/matches/"+me.ID, ""), "405 wrong-method"},
		{s.Call("GET /gamews", ""), "426 not-a-socket"},
		{s.Call("GET /gamews", "", "Upgrade", "websocket", "Origin", "http://elsewhere.example"), "403 cross-origin"},
		{s.Call("POST /api/matches", unshuffled, "Origin", "http://elsewhere.example"), "403 cross-origin"},
	} {
		if c.got.Outcome() != c.want {
			t.Errorf("request %d gave %d %s, want %s", i, c.got.Status, c.got.Body, c.want)
		}
	}
	expect.Equal(t, "the match", me.Read("").Body, before)
}

func TestABadRequestSaysWhy(t *testing.T) {
	s := newSite(t)
	for body, want := range map[string]string{
		``:                                  "the body is not valid JSON",
		`[]`:                                "the body must be a JSON object",
		`{"game":"chess"}`:                  `game must be "tactics" or "pacman", not "chess"`,
		`{"game":"tactics","deck":"x"}`:     `there is no deck "x"; the choices are sunguard, sandstorm, nightfall, dawnwatch, tidecall, cinderforge`,
		`{"game":"tactics","opponent":"x"}`: `there is no opponent "x"`,
		`{"game":"pacman","maze":"x"}`:      `there is no maze "x"`,
		`{"game":"pacman","seed":-1}`:       "seed must be a whole number, 0 or more",
		`{"game":"tactics","opponent":"human","seed":0}`:             "takes no seed",
		`{"game":"tactics","opponent":"human","shuffle":false}`:      "is always shuffled",
		`{"game":"pacman","name":"` + strings.Repeat("é", 33) + `"}`: "33 characters, over the limit of 32",
	} {
		if r := s.Call("POST /api/matches", body); r.Status != http.StatusBadRequest || !strings.Contains(r.At("error.message"), want) {
			t.Errorf("%s gave %d %s", body, r.Status, r.Body)
		}
	}
}

func TestAGamesPageMakesAMatchAndKeepsItsTokenOutOfTheAddress(t *testing.T) {
	s := newSite(t)
	for _, page := range []string{"/game", "/pacman"} {
		first := s.Call("GET "+page, "")
		cookie, err := http.ParseSetCookie(first.Header.Get("Set-Cookie"))
		expect.NoError(t, err)
		address := first.Header.Get("Location")
		id := strings.TrimPrefix(address, page+"?match=")
		expect.Equal(t, "the cookie", cookie.Name, server.SeatCookie(id))
		expect.Equal(t, "its token", halltest.Seat{Site: s, ID: id, Token: cookie.Value}.Read("").Outcome(), "200")
		expect.Equal(t, "the page", s.Call("GET "+address, "").Outcome(), "200")
		expect.Equal(t, "a second tab sharing it", s.Call("GET "+page, "").Header.Get("Location") == address, false)
	}
	missing := s.Call("GET /game?match=gone", "", "Accept", "text/html")
	expect.Equal(t, "a page for a missing match", missing.Status == 404 && strings.Contains(missing.Body, "<h1>There is no such match"), true)
}

func TestNewMatchesAreLimitedForEachAddress(t *testing.T) {
	for trusted, want := range map[string]string{"127.0.0.0/8": "201", "192.0.2.0/24": "429 rate-limit"} {
		s := newSite(t, func(o *server.Options) {
			o.MatchesPerMinute, o.TrustedProxies = 1, []netip.Prefix{netip.MustParsePrefix(trusted)}
		})
		from := func(chain string) string {
			return s.Call("POST /api/matches", unshuffled, "X-Forwarded-For", chain).Outcome()
		}
		expect.Equal(t, "the first", from("198.51.100.1"), "201")
		expect.Equal(t, "the second, with a made-up hop", from("198.51.100.9, 198.51.100.1"), "429 rate-limit")
		expect.Equal(t, "the same, with a port", from("198.51.100.1:5000"), "429 rate-limit")
		expect.Equal(t, "another with a port, behind "+trusted, from("[2001:db8::1]:5000"), want)
		expect.Equal(t, "its neighbour in one home", from("2001:db8::2"), "429 rate-limit")
		expect.Equal(t, "another address behind "+trusted, from("198.51.100.2"), want)
	}
}

func TestAFullServerRefusesNewMatchesAndKeepsTheRest(t *testing.T) {
	s := newSite(t, func(o *server.Options) { o.MaxLiveMatches = 1 })
	me := s.Create(unshuffled)
	others := []halltest.Seat{s.Create(unshuffled), s.Create(unshuffled)}
	for _, other := range others {
		expect.Equal(t, "opening a match in place of an idle one", other.Read("").Outcome(), "200")
		expect.Equal(t, "the matches in memory", s.Server.Hall.Live(), 1)
	}
	me.Connect("/gamews").Greet(queued)
	expect.Equal(t, "a new match", s.Call("POST /api/matches", unshuffled).Outcome(), "429 full")
	expect.Equal(t, "a stored one", others[0].Read("").Outcome(), "429 full")
	expect.Equal(t, "the first", me.Act(0, "end").Outcome(), "200")
}

func TestTheCatalogueListsCardsWhoseImagesAreServed(t *testing.T) {
	s := newSite(t)
	var listed struct {
		Cards []struct{ Image, Text string }
		Decks []struct{ Crest string }
	}
	expect.NoError(t, json.Unmarshal([]byte(s.Call("GET /api/cards", "").Body), &listed))
	expect.Equal(t, "the cards and decks", [2]int{len(listed.Cards), len(listed.Decks)}, [2]int{54, 6})
	images := []string{listed.Decks[0].Crest, "/pacman/sprites.png", "/pacman/mazes/hall/picture.png"}
	for _, c := range listed.Cards {
		images = append(images, c.Image)
	}
	for _, image := range images {
		expect.Equal(t, image+" being an image", strings.HasPrefix(s.Call("GET "+image, "").Header.Get("Content-Type"), "image/"), true)
	}
}

func TestMetricsAndLogsTellOfMatchesButNotOfTokens(t *testing.T) {
	var log bytes.Buffer
	s := newSite(t, func(o *server.Options) { o.Log = slog.New(slog.NewTextHandler(&log, nil)) })
	me := s.Create(`{"game":"tactics","opponent":"human"}`)
	me.Connect("/gamews").Greet(queued)
	me.Act(5, "end")
	me.Act(0, "concede")
	metrics := s.Call("GET /metrics", "").Body
	for _, want := range []string{
		`gamehall_matches_created_total{game="tactics"} 1`, `gamehall_records_total{kind="action"} 1`, `gamehall_errors_total{code="stale"} 1`,
		`gamehall_sockets{game="tactics"} 1`, "gamehall_live_matches 1", "gamehall_save_seconds_count 1",
		`gamehall_sockets{game="pacman"} 0`, `gamehall_matches_created_total{game="pacman"} 0`, `gamehall_records_total{kind="key"} 0`,
		`gamehall_errors_total{code="busy"} 0`, `gamehall_errors_total{code="no-mana"} 0`,
	} {
		expect.Equal(t, "having "+want, strings.Contains(metrics, want+"\n"), true)
	}
	expect.Equal(t, "the health", s.Call("GET /healthz", "").Outcome(), "200")
	expect.Equal(t, "the policy", strings.HasPrefix(s.Call("GET /", "").Header.Get("Content-Security-Policy"), "default-src 'self'"), true)
	expect.Equal(t, "the log naming the match", strings.Count(log.String(), "match="+me.ID), 2)
	expect.Equal(t, "a secret being told", strings.Contains(log.String()+metrics, me.Token) || strings.Contains(log.String()+metrics, me.Invite), false)
}

func TestBadReplayFilesAreRefused(t *testing.T) {
	s := newSite(t)
	for body, want := range map[string]string{
		"{":                           "400 bad-file",
		strings.Repeat(" ", 16<<20+1): "413 too-large",
		strings.Replace(golden("pacman-hall.json"), `"score":`, `"score":9`, 1): "400 bad-file",
	} {
		expect.Equal(t, "the answer", s.Call("POST /api/replays", body).Outcome(), want)
	}
}

func TestAFieldThatNobodyReadsEarnsAWarning(t *testing.T) {
	s := newSite(t)
	for body, want := range map[string]string{
		`{"game":"tactics","opponet":"hard"}`:           `unknown field "opponet" is ignored; did you mean "opponent"?`,
		`{"game":"pacman","deck":"x"}`:                  `unknown field "deck" is ignored; the choices are game, name, seed, maze, like, bot, title, practice, replay, frame`,
		`{"game":"tactics","Opponent":"hard","seed":1}`: "<nil>",
	} {
		made := s.Call("POST /api/matches", body)
		expect.Equal(t, "the answer to "+body, made.Outcome()+" "+made.At("warnings"), "201 "+want)
	}
}

func TestFilesAreCompressedAndRevalidated(t *testing.T) {
	s := newSite(t)
	plain := s.Call("GET /static/js/socket.js", "", "Accept-Encoding", "identity")
	packed := s.Call("GET /static/js/socket.js", "", "Accept-Encoding", "gzip")
	expect.Equal(t, "the encoding", packed.Header.Get("Content-Encoding"), "gzip")
	expect.Equal(t, "the content", string(must(io.ReadAll(must(gzip.NewReader(strings.NewReader(packed.Body)))))), plain.Body)
	again := s.Call("GET /static/js/socket.js", "", "Accept-Encoding", "gzip", "If-None-Match", packed.Header.Get("ETag"))
	expect.Equal(t, "asking again", again.Status, http.StatusNotModified)
}

func TestABrowserKeepsForGoodOnlyWhatHasThisBuildsVersion(t *testing.T) {
	s := newSite(t)
	page := s.Call("GET /join", "")
	expect.Equal(t, "the page", page.Header.Get("Cache-Control"), "no-cache")
	script := regexp.MustCompile(`static/js@\w+/tactics/join.js`).FindString(page.Body)
	content := s.Call("GET /static/js/tactics/join.js", "").Body
	for address, want := range map[string]string{
		script:                             "max-age=31536000, immutable",
		"static/js@0123ab/tactics/join.js": "no-cache",
		"static/js/tactics/join.js":        "no-cache",
	} {
		file := s.Call("GET /"+address, "")
		expect.Equal(t, "keeping "+address, file.Header.Get("Cache-Control"), want)
		expect.Equal(t, "the content of "+address, file.Body, content)
	}
	expect.Equal(t, "keeping a picture", s.Call("GET /static/art/logo.svg", "").Header.Get("Cache-Control"), "max-age=3600")
	missing := s.Call("GET /"+script+".map", "")
	expect.Equal(t, "a missing file", missing.Outcome(), "404 not-found")
	expect.Equal(t, "keeping that answer", strings.Contains(missing.Header.Get("Cache-Control"), "max-age"), false)
}

func TestEveryAddressThatIsSentIsUnderThePublicPath(t *testing.T) {
	s := newSite(t, func(o *server.Options) { o.PublicURL = "https://example.org/games" })
	expect.Equal(t, "the bare path", s.Call("GET /games", "").Header.Get("Location"), "/games/")
	made := s.Call("GET /games/game", "")
	expect.Equal(t, "the redirect", strings.HasPrefix(made.Header.Get("Location"), "/games/game?match="), true)
	expect.Equal(t, "the cookie's path", must(http.ParseSetCookie(made.Header.Get("Set-Cookie"))).Path, "/games/")
	expect.Equal(t, "the health, past the proxy", s.Call("GET /healthz", "").Outcome(), "200")
	invited := s.Call("POST /games/api/matches", `{"game":"tactics","opponent":"human"}`, "Origin", "https://example.org")
	expect.Equal(t, "the invite", strings.HasPrefix(invited.At("inviteUrl"), "https://example.org/games/join#"), true)
	ready, board := s.Dial("/games/gamews").Greet(queued)
	sent := ready.Body + board.Body + s.Call("GET /games/api/cards", "").Body + s.Call("GET /games/no/such/page", "", "Accept", "text/html").Body
	expect.Equal(t, "a path outside", strings.Count(sent, `"/`), strings.Count(sent, `"/games/`))
	expect.Equal(t, "an image", s.Call("GET "+ready.At("preloadImages.0"), "").Outcome(), "200")
}

func TestABrowserKeepsOnlyItsNewestSeatCookies(t *testing.T) {
	s := newSite(t)
	browser := http.Client{Jar: must(cookiejar.New(nil))}
	var last string
	for range 20 {
		response, err := browser.Do(must(http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+"/game", nil)))
		expect.NoError(t, err)
		expect.NoError(t, response.Body.Close())
		last = response.Request.URL.Query().Get("match")
	}
	kept := browser.Jar.Cookies(must(url.Parse(s.URL)))
	expect.Equal(t, "the cookies, and the newest", fmt.Sprint(len(kept), kept[len(kept)-1].Name), fmt.Sprint(8, server.SeatCookie(last)))
}

func TestAnOpenedReplayCanBeDownloadedAgain(t *testing.T) {
	s := newSite(t)
	file := golden("pacman-hall.json")
	id := s.Call("POST /api/replays", file).At("id")
	expect.Equal(t, "the file being the same", s.Call("GET /api/matches/"+id+"/replay", "").Body == file, true)
}
