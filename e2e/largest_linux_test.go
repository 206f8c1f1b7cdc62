package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"mime/multipart"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"

	"gamehall/internal/bots/league"
	pacmanroutes "gamehall/internal/games/pacman/routes"
	tacticsroutes "gamehall/internal/games/tactics/routes"
	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/pacman"
	"gamehall/tactics"
)

// largestRequests has every route that takes a hash, a file, or the id of something that has one. Each
// request is a path, and then any body. A word in capitals stands for what [storeTheLargest] made.
var largestRequests = map[string][]string{
	"GET /api/cards":                       {"/api/cards?cards=CARDS"},
	"GET /api/odds":                        {"/api/odds?cards=CARDS&deck=heavy", "/api/odds?deck=heavy&deckCards=CARDS&opponentDeck=heavy&opponentCards=CARDS"},
	"GET /api/verdict":                     {"/api/verdict?cards=CARDS&card=c0&deck=sunguard&replacing=truestrike"},
	"POST /api/cards":                      {"/api/cards CARDFILE"},
	"POST /api/drafts/tactics":             {"/api/drafts/tactics CARDFILE"},
	"POST /api/replays":                    {"/api/replays REPLAYFILE", "/api/replays NOISE"},
	"GET /api/matches":                     {"/api/matches?ids=PLAYING,ENDED"},
	"GET /api/matches/{id}":                {"/api/matches/PLAYING", "/api/matches/ENDED", "/api/matches/PACMAN"},
	"POST /api/matches/{id}/actions":       {`/api/matches/PLAYING/actions {"seq":0,"action":"play 1 c3"}`},
	"POST /api/matches/{id}/join":          {`/api/matches/PLAYING/join {"invite":"x"}`},
	"POST /api/matches/{id}/invite":        {`/api/matches/PLAYING/invite {"invite":"x"}`},
	"POST /api/matches/{id}/deck":          {`/api/matches/FRIENDLY/deck {"deck":"heavy","deckCards":"CARDS"}`},
	"GET /api/matches/{id}/rematch":        {"/api/matches/ENDED/rematch"},
	"POST /api/matches/{id}/rematch":       {"/api/matches/ENDED/rematch {}"},
	"GET /api/matches/{id}/hint":           {"/api/matches/PLAYING/hint"},
	"GET /api/matches/{id}/review":         {"/api/matches/ENDED/review"},
	"GET /api/matches/{id}/missed-wins":    {"/api/matches/ENDED/missed-wins"},
	"GET /api/matches/{id}/replay":         {"/api/matches/ENDED/replay"},
	"GET /api/matches/{id}/notes":          {"/api/matches/ENDED/notes"},
	"GET /game":                            {"/game?match=PLAYING", "/game?replay=ENDED"},
	"GET /gamews":                          {"/gamews?match=PLAYING", "/gamews?replay=ENDED"},
	"GET /pacman":                          {"/pacman?maze=MAZE"},
	"GET /pacmanws":                        {"/pacmanws?match=PACMAN"},
	"GET /pacman/mazes/{name}/picture.png": {"/pacman/mazes/MAZE/picture.png"},
	"GET /api/mazes/{name}":                {"/api/mazes/MAZE"},
	"GET /api/scores":                      {"/api/scores?config=MAZE"},
	"POST /api/mazes":                      {"/api/mazes MAZEFORM"},
	"POST /api/uploads/pacman":             {"/api/uploads/pacman MAZEFORM"},
	"GET /api/drafts/pacman":               {"/api/drafts/pacman?seed=1&columns=64&rows=64"},
	"POST /api/drafts/pacman":              {"/api/drafts/pacman MAZEFORM"},
	"POST /api/drafts/pacman/check":        {"/api/drafts/pacman/check DRAFT", "/api/drafts/pacman/check EMPTYMAPS"},
	"POST /api/drafts/pacman/verdict":      {"/api/drafts/pacman/verdict?player=beginner DRAFT", "/api/drafts/pacman/verdict?player=expert DRAFT"},
	"POST /api/leagues":                    {`/api/leagues {"game":"tactics","name":"L","cards":"CARDS"}`},
	"GET /api/leagues/{id}":                {"/api/leagues/LEAGUE"},
	"POST /api/me/sync":                    {"/api/me/sync THING"},
	"GET /api/me/gamehall.zip":             {"/api/me/gamehall.zip"},
	"POST /api/matches": {
		`/api/matches {"game":"tactics","cards":"CARDS","deck":"heavy"}`,
		`/api/matches {"game":"tactics","deckCards":"CARDS","deck":"heavy"}`,
		`/api/matches {"game":"tactics","replay":"ENDED"}`,
		`/api/matches {"game":"pacman","maze":"MAZE"}`,
		`/api/matches {"game":"pacman","maze":"MAZE","bot":"autopilot"}`,
	},
}

// smallRoutes read no content of a visitor's, or only what a route above has loaded in the same way.
var smallRoutes = []string{
	"/", "GET /{$}", "GET /matches", "GET /join", "GET /learn", "GET /workshop", "GET /maze", "GET /maze-editor", "GET /leagues", "GET /league",
	"GET /static/{path...}", "GET /assets/{path...}", "GET /cards/{id}/image", "GET /favicon.ico", "GET /healthz", "GET /metrics",
	"GET /pacman/font.ttf", "GET /pacman/sprites.png", "GET /pacman/sprites.json",
	"GET /api/site", "GET /api/lessons", "GET /api/cards/schema", "GET /api/mazes", "GET /api/leagues",
	"POST /api/matches/{id}/call-off",
	"GET /me", "POST /api/me", "POST /api/me/link", "POST /api/me/sign-in", "POST /api/me/sign-out", "POST /api/me/sign-out-others", "POST /api/me/delete",
	"GET /leaguews", "GET /api/leagues/{id}/standings.csv", "GET /api/leagues/{id}/bot",
	"POST /api/leagues/{id}/challenges", "POST /api/leagues/{id}/remove", "POST /api/leagues/{id}/close",
}

func TestEveryRouteIsFilledWithTheLargestInputOrTakesNone(t *testing.T) {
	s := halltest.NewServer(t, func(s *server.Server) error {
		cardGame, errTactics := tacticsroutes.Mount(s, tacticsroutes.Options{Cards: tactics.Builtin()})
		pacMan, errPacMan := pacmanroutes.Mount(s, pacmanroutes.Options{})
		league.Mount(s, league.Limits{}, cardGame, pacMan)
		return errors.Join(errTactics, errPacMan)
	})
	for _, pattern := range s.Patterns() {
		if largestRequests[pattern] == nil && !slices.Contains(smallRoutes, pattern) {
			t.Errorf("add %q to largestRequests, or to smallRoutes if it takes no hash or file", pattern)
		}
	}
}

// A hoard is what the words in capitals stand for. Each has several values, which requests take in turn.
type hoard struct {
	values map[string][]string
	// tokens are by the id of their match.
	tokens map[string]string
}

const formBoundary = "gamehall-form"

// largestMap is all pellets, but for Pac-Man and as many ghosts as there may be. Each number gives another.
func largestMap(number int) []string {
	rows := slices.Repeat([]string{strings.Repeat("7", pacman.MaxMapColumns)}, pacman.MaxMapRows)
	rows[0] = strings.Replace(rows[0], "7", "g", pacman.MaxGhosts)
	rows[pacman.MaxMapRows-1-number] = strings.Replace(rows[1], "7", "p", 1)
	return rows
}

func largestMazeForm(t *testing.T) string {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	expect.NoError(t, form.SetBoundary(formBoundary))
	const maps = 32
	var levels []string
	for i := range 1000 {
		levels = append(levels, fmt.Sprintf(`{"map":"%d.txt","pacmanSpeed":4,"ghostSpeed":{"chase":1,"scatter":1},"modeLengths":{"scatter":1,"chase":1}}`, i%maps))
	}
	expect.NoError(t, form.WriteField("config", `{"map":"0.txt","numLives":1,"levels":[`+strings.Join(levels, ",")+`]}`))
	for i := range maps {
		part, err := form.CreateFormFile("map", fmt.Sprint(i, ".txt"))
		expect.NoError(t, err)
		fmt.Fprint(part, strings.Join(largestMap(i), "\n"))
	}
	expect.NoError(t, form.Close())
	return body.String()
}

func storeTheLargest(t *testing.T, url string) *hoard {
	h := &hoard{values: map[string][]string{"MAZEFORM": {largestMazeForm(t)}}, tokens: map[string]string{}}
	keep := func(word, request string, turn int) answer {
		got := h.send(t.Context(), url, request, turn)
		if got.status/100 != 2 {
			t.Fatalf("%s gave %d %.300s", request, got.status, got.body)
		}
		h.values[word] = append(h.values[word], got.ID)
		h.tokens[got.ID] = got.Token
		return got
	}
	const sets, matches = 12, 24 // the sets are more than fit in memory together
	for i := range sets {
		h.values["CARDFILE"] = append(h.values["CARDFILE"], boardtest.LargestCards(i))
		keep("CARDS", "/api/cards CARDFILE", i)
	}
	for i := range matches {
		const newMatch = `/api/matches {"game":"tactics","cards":"CARDS","deck":"heavy","opponentDeck":"heavy"}`
		keep("PLAYING", newMatch, i/2)
		keep("ENDED", newMatch, i/2)
		h.send(t.Context(), url, `/api/matches/ENDED/actions {"action":"concede"}`, i)
	}
	friendly := keep("FRIENDLY", `/api/matches {"game":"tactics","cards":"CARDS","opponent":"human","guestChooses":true}`, 0)
	h.tokens[friendly.ID] = h.send(t.Context(), url, `/api/matches/FRIENDLY/join {"invite":"`+friendly.Invite+`"}`, 0).Token
	keep("LEAGUE", `/api/leagues {"game":"tactics","name":"L","cards":"CARDS"}`, 0)
	keep("MAZE", "/api/mazes MAZEFORM", 0)
	keep("PACMAN", `/api/matches {"game":"pacman","maze":"MAZE"}`, 0)
	var opened struct{ Draft json.RawMessage }
	expect.NoError(t, json.Unmarshal(h.send(t.Context(), url, "/api/mazes/MAZE", 0).body, &opened))
	h.values["DRAFT"] = []string{string(opened.Draft)}
	h.values["EMPTYMAPS"] = []string{`{"maps":[` + strings.Repeat("[],", 340_000) + "[]]}"}
	h.keepThings(t, url)
	file := string(h.send(t.Context(), url, "/api/matches/ENDED/replay", 0).body)
	const fileLimit = 16 << 20
	padded := func(field, item string) string {
		return "{" + field + strings.Repeat(item, (fileLimit-len(file)-100)/len(item)) + strings.TrimSuffix(item, ",") + "]," + file[1:]
	}
	h.values["REPLAYFILE"] = []string{padded(`"notes":[`, `{"input":1,"text":"`+strings.Repeat("x", 100)+`"},`)}
	// These are not legal, but cost the most to refuse.
	h.values["NOISE"] = []string{
		padded(`"notes":[`, "{},"), padded(`"notes":[`, "{},      "), padded(`"inputs":[`, `"",`),
		strings.Replace(file, `"content":{`, `"content":{"a":[`+strings.Repeat(`{"a":0},        `, 200_000)+"0],", 1),
		strings.Replace(file, `"content":{`, `"content":{"a":[`+strings.Repeat(`{"a":{"a":{"a":0}}},`, 300_000)+"0],", 1),
	}
	return h
}

// keepThings gives the player of every request nearly as much as one may keep.
func (h *hoard) keepThings(t *testing.T, url string) {
	h.send(t.Context(), url, "/api/me {}", 0)
	var first struct{ Player string }
	expect.NoError(t, json.Unmarshal(h.send(t.Context(), url, "/api/me/sync {}", 0).body, &first))
	maze := `{"levels":[` + strings.Repeat("{},", 2900) + `{}],"maps":[[` + strings.Repeat(`"",`, 330_000) + `""]]}`
	for i := range 8 {
		h.values["THING"] = append(h.values["THING"], fmt.Sprintf(
			`{"player":%q,"changes":[{"kind":"maze","id":"m%d","data":%s,"stamp":{"writer":"w","number":1}}]}`, first.Player, i, maze))
		expect.Equal(t, "keeping a thing", h.send(t.Context(), url, "/api/me/sync THING", i).status, http.StatusOK)
	}
	if archive := h.send(t.Context(), url, "/api/me/gamehall.zip", 0).body; len(archive) < 8000 {
		t.Fatalf("the player's things are only %q", archive)
	}
}

var capitals = regexp.MustCompile(`\b[A-Z]{4,}\b`)

// send fills in a request's words with their values for a turn, and sends it.
func (h *hoard) send(ctx context.Context, url, request string, turn int) answer {
	var token string
	fill := func(word string) string {
		if h.values[word] == nil {
			return word
		}
		value := h.values[word][turn%len(h.values[word])]
		token += h.tokens[value]
		return value
	}
	path, body, hasBody := strings.Cut(request, " ")
	path = capitals.ReplaceAllStringFunc(path, fill)
	if strings.Contains(path, "ws?") {
		return watchBriefly(ctx, url+path)
	}
	if h.values[body] != nil {
		body = fill(body) // which makes no copy of a large file
	} else {
		body = capitals.ReplaceAllStringFunc(body, fill)
	}
	method := map[bool]string{false: http.MethodGet, true: http.MethodPost}[hasBody]
	r, _ := http.NewRequestWithContext(ctx, method, url+path, strings.NewReader(body))
	r.Header.Set("Authorization", "Bearer "+token)
	r.Header.Set("Cookie", server.PlayerCookie+"="+strings.Repeat("A", 26))
	r.Header.Set("Content-Type", "multipart/form-data; boundary="+formBoundary) // which only the forms' routes look at
	return send(r)
}

// watchBriefly asks for the board, and then is slow to read it.
func watchBriefly(ctx context.Context, url string) answer {
	conn, _, err := websocket.Dial(ctx, url, nil) //nolint:bodyclose // the library closes it
	if err == nil {
		_ = conn.Write(ctx, websocket.MessageText, []byte(`{"messagetype":"initalize","queued":true}`))
		<-time.After(3 * time.Second)
		_ = conn.CloseNow()
	}
	return answer{}
}

func TestTheLargestInputsOnEveryRouteAtOnceFitInAGibibyte(t *testing.T) {
	if os.Getenv("CI") == "" {
		t.Skip("it keeps two cores busy for a minute, so it runs only when CI is set")
	}
	data := t.TempDir()
	start := func() (string, *exec.Cmd) {
		// A visitor with many addresses has no limit on their rate, or on what they store.
		process := exec.CommandContext(t.Context(), need(t, "prlimit"), fmt.Sprint("--data=", 1<<30), program(),
			"serve", "--addr", "127.0.0.1:0", "--data", data, "--trusted-proxy", "127.0.0.1")
		return awaitURL(t, process), process
	}
	defer func(plain http.RoundTripper) { http.DefaultClient.Transport = plain }(http.DefaultClient.Transport)
	http.DefaultClient.Transport = &manyAddresses{}
	url, process := start()
	h := storeTheLargest(t, url)
	for _, when := range []string{"at first", "after a restart"} {
		h.fillEveryRoute(t, url)
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Process.Pid))
		expect.NoError(t, err)
		t.Logf("%s: %s", when, regexp.MustCompile(`Vm(HWM|Data):\s+\d+ kB`).FindAll(status, -1))
		// Once the rush is over, the largest cards are served again.
		if got := h.send(t.Context(), url, "/api/cards?cards=CARDS", 0); got.status != http.StatusOK {
			t.Errorf("%s, the cards then give %d %.200s", when, got.status, got.body)
		}
		expect.NoError(t, errors.Join(process.Process.Signal(syscall.SIGTERM), process.Wait()))
		url, process = start()
	}
}

func (h *hoard) fillEveryRoute(t *testing.T, url string) {
	const each = 30
	var asking sync.WaitGroup
	for _, request := range slices.Concat(slices.Collect(maps.Values(largestRequests))...) {
		for turn := range each {
			asking.Go(func() {
				if got := h.send(t.Context(), url, request, turn); got.status == http.StatusInternalServerError {
					t.Errorf("%s gave %s", request, got.body)
				}
			})
		}
	}
	<-time.After(2 * time.Second)
	staysPrompt(t, url)
	asking.Wait()
	// The queues may have turned these away, so each gets a turn now that the caches are full.
	for turn := range h.values["NOISE"] {
		h.send(t.Context(), url, "/api/replays NOISE", turn)
	}
	if got := h.send(t.Context(), url, "/api/replays REPLAYFILE", 0); got.status != http.StatusCreated {
		t.Errorf("the largest replay gave %d %.200s", got.status, got.body)
	}
}

// manyAddresses makes each request seem to come from another visitor.
type manyAddresses struct {
	mu    sync.Mutex
	count int
}

func (m *manyAddresses) RoundTrip(r *http.Request) (*http.Response, error) {
	m.mu.Lock()
	m.count++
	address := fmt.Sprintf("10.0.%d.%d", m.count/256%256, m.count%256)
	m.mu.Unlock()
	r = r.Clone(r.Context())
	r.Header.Set("X-Forwarded-For", address)
	return http.DefaultTransport.RoundTrip(r)
}
