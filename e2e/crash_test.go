package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/record"
	"gamehall/internal/testkit/expect"
)

// An answer is the fields of every reply of the API that these tests read.
type answer struct {
	status            int
	body              []byte
	ID, Token, Invite string
	Seq               int
	View              struct {
		Status, Phase      string
		Round, Turn, Frame int
		Legal              []string
	}
	Error struct{ Code, Message string }
}

// call sends a request, which is a POST if it has a body. The status is 0 if no answer came.
func call(ctx context.Context, url, token, body string) answer {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, _ := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	return send(request)
}

func send(request *http.Request) (a answer) {
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return a
	}
	defer response.Body.Close()
	a.body, err = io.ReadAll(response.Body)
	if err == nil && json.Unmarshal(a.body, &a) == nil {
		a.status = response.StatusCode
	}
	return a
}

// A trackedMatch is a match under load, and every action in it that was acknowledged.
type trackedMatch struct {
	path   string
	pacMan bool
	tokens []string
	seat   int            // the index of the token in use
	acked  map[int]string // by the seq that it followed
	// seen is the highest seq that was ever shown.
	seen int
}

func newTrackedMatch(t *testing.T, url string, kind int) *trackedMatch {
	request := []string{`{"game":"pacman"}`, `{"game":"tactics"}`, `{"game":"tactics","opponent":"human","deck":"nightfall"}`}[kind]
	made := call(t.Context(), url+"/api/matches", "", request)
	s := &trackedMatch{path: "/api/matches/" + made.ID, pacMan: kind == 0, tokens: []string{made.Token}, acked: map[int]string{}}
	if made.Invite != "" {
		s.tokens = append(s.tokens, call(t.Context(), url+s.path+"/join", "", `{"invite":"`+made.Invite+`"}`).Token)
	}
	return s
}

func (s *trackedMatch) token() string { return s.tokens[s.seat] }

// play acts until the server stops answering.
func (s *trackedMatch) play(t *testing.T, url string, random *rand.Rand, onAcknowledged func()) {
	for {
		now := call(t.Context(), url+s.path, s.token(), "")
		if now.status == 0 {
			return
		}
		if now.status != http.StatusOK || now.Seq < s.seen {
			t.Errorf("%s had reached seq %d, and now gives %d %.200s", s.path, s.seen, now.status, now.body)
			return
		}
		if s.act(t, url, now, random) {
			onAcknowledged()
		}
	}
}

// act tries any action that a view allows, or else changes seats.
func (s *trackedMatch) act(t *testing.T, url string, now answer, random *rand.Rand) (acknowledged bool) {
	legal := now.View.Legal
	s.seen = max(s.seen, now.Seq)
	if s.pacMan {
		legal = []string{"up", "down", "left", "right", "resume", "pause"}
	}
	if len(legal) == 0 {
		s.seat = (s.seat + 1) % len(s.tokens)
		return false
	}
	action := legal[random.IntN(len(legal))]
	done := call(t.Context(), url+s.path+"/actions", s.token(), fmt.Sprintf(`{"seq":%d,"action":%q}`, now.Seq, action))
	if done.status == http.StatusOK {
		s.acked[now.Seq], s.seen = fmt.Sprint(s.seat+1, ":", action), max(s.seen, done.Seq)
	}
	return done.status == http.StatusOK
}

// replayOf downloads a finished match, and checks that it plays.
func replayOf(t *testing.T, url string) *record.File {
	t.Helper()
	file, err := record.ParseFile(url, call(t.Context(), url+"/replay", "", "").body)
	expect.NoError(t, err)
	_, err = play.NewReplay(t.Context(), file)
	expect.NoError(t, err)
	return file
}

// verify ends a card game and checks its whole record, and returns how many acknowledged actions that held.
func (s *trackedMatch) verify(t *testing.T, url string) int {
	if now := call(t.Context(), url+s.path, "", ""); now.status != http.StatusOK || now.Seq < s.seen {
		t.Fatalf("%s had reached seq %d, and now gives %d %.200s", s.path, s.seen, now.status, now.body)
	}
	if s.pacMan {
		return 0
	}
	call(t.Context(), url+s.path+"/actions", s.tokens[0], `{"action":"concede"}`)
	file := replayOf(t, url+s.path)
	for seq, action := range s.acked {
		if seq >= len(file.Inputs) || file.Inputs[seq] != action {
			t.Errorf("%s lost %q after seq %d", s.path, action, seq)
		}
	}
	return len(s.acked)
}

func TestTwentyKillsUnderLoadLoseNothingAndDamageNothing(t *testing.T) {
	t.Parallel()
	flags := []string{"--addr", "127.0.0.1:0", "--data", t.TempDir(), "--no-rate-limit"}
	url, process := startServer(t, flags...)
	games := make([]*trackedMatch, 100)
	for i := range games {
		games[i] = newTrackedMatch(t, url, min(i%10, 1+i%2))
	}
	moments := rand.New(rand.NewPCG(1, 1))
	for kill := range uint64(20) {
		var players sync.WaitGroup
		// The kill comes after some number of answers, while many more requests are under way.
		var answersLeft atomic.Int64
		answersLeft.Store(int64(30 + moments.IntN(120)))
		count := func() {
			if answersLeft.Add(-1) == 0 {
				_ = process.Process.Kill()
			}
		}
		for i, s := range games {
			players.Go(func() { s.play(t, url, rand.New(rand.NewPCG(kill, uint64(i))), count) })
		}
		players.Wait()
		_ = process.Process.Kill() // in case the players all gave up first
		_ = process.Wait()
		url, process = startServer(t, flags...)
	}
	acked := 0
	for _, s := range games {
		acked += s.verify(t, url)
	}
	t.Logf("%d acknowledged actions were all kept", acked)
	if acked < len(games) {
		t.Error("that is too few to show anything")
	}
}

func TestAMatchKeepsItsCardsWhenTheFileIsEdited(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	withHealth := func(health string) (string, *exec.Cmd) {
		cards := writeFile(t, folder, "cards.json", `{"cards":[{"name":"Avatar","attack":2,"health":`+health+`}]}`)
		return startServer(t, "--addr", "127.0.0.1:0", "--data", folder, "--cards", cards)
	}
	url, process := withHealth("7")
	old := newTrackedMatch(t, url, 1)
	expect.NoError(t, process.Process.Kill())
	_ = process.Wait()
	url, _ = withHealth("9")
	for s, want := range map[*trackedMatch]string{old: `"health":7,`, newTrackedMatch(t, url, 1): `"health":9,`} {
		if got := call(t.Context(), url+s.path, "", "").body; !strings.Contains(string(got), want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}
