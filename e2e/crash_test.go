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
	"testing"
	"time"

	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/record"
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
func call(ctx context.Context, url, token, body string) (a answer) {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, _ := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return a
	}
	defer response.Body.Close()
	if a.body, err = io.ReadAll(response.Body); err == nil && json.Unmarshal(a.body, &a) == nil {
		a.status = response.StatusCode
	}
	return a
}

// A stake is a match under load, and every action in it that was acknowledged.
type stake struct {
	path   string
	pacMan bool
	tokens []string
	seat   int            // the index of the token in use
	acked  map[int]string // by the seq that it followed
	// seen is the highest seq that was ever shown.
	seen int
}

func newStake(t *testing.T, url string, kind int) *stake {
	wish := []string{`{"game":"pacman"}`, `{"game":"tactics"}`, `{"game":"tactics","opponent":"human","deck":"nightfall"}`}[kind]
	made := call(t.Context(), url+"/api/matches", "", wish)
	s := &stake{path: "/api/matches/" + made.ID, pacMan: kind == 0, tokens: []string{made.Token}, acked: map[int]string{}}
	if made.Invite != "" {
		s.tokens = append(s.tokens, call(t.Context(), url+s.path+"/join", "", `{"invite":"`+made.Invite+`"}`).Token)
	}
	return s
}

func (s *stake) token() string { return s.tokens[s.seat] }

// play acts until the server stops answering.
func (s *stake) play(t *testing.T, url string, random *rand.Rand) {
	for ; ; time.Sleep(time.Duration(random.IntN(80)) * time.Millisecond) {
		now := call(t.Context(), url+s.path, s.token(), "")
		if now.status == 0 {
			return
		}
		if now.status != http.StatusOK || now.Seq < s.seen {
			t.Errorf("%s had reached seq %d, and now gives %d %.200s", s.path, s.seen, now.status, now.body)
			return
		}
		s.act(t, url, now, random)
	}
}

// act tries any action that a view allows, or else changes seats.
func (s *stake) act(t *testing.T, url string, now answer, random *rand.Rand) (acknowledged bool) {
	legal := now.View.Legal
	if s.seen = max(s.seen, now.Seq); s.pacMan {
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
	must(t, err)
	_, err = play.NewReplay(t.Context(), file)
	must(t, err)
	return file
}

// verify ends a card game and checks its whole record, and returns how many acknowledged actions that held.
func (s *stake) verify(t *testing.T, url string) int {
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
	flags := []string{"--addr", "127.0.0.1:0", "--data", t.TempDir(), "--no-rate-limit"}
	url, process := startServer(t, flags...)
	stakes := make([]*stake, 100)
	for i := range stakes {
		stakes[i] = newStake(t, url, min(i%10, 1+i%2))
	}
	moments := rand.New(rand.NewPCG(1, 1))
	for kill := range uint64(20) {
		var players sync.WaitGroup
		for i, s := range stakes {
			players.Go(func() { s.play(t, url, rand.New(rand.NewPCG(kill, uint64(i)))) })
		}
		time.Sleep(time.Duration(150+moments.IntN(300)) * time.Millisecond)
		must(t, process.Process.Kill())
		_ = process.Wait()
		players.Wait()
		url, process = startServer(t, flags...)
	}
	acked := 0
	for _, s := range stakes {
		acked += s.verify(t, url)
	}
	if t.Logf("%d acknowledged actions were all kept", acked); acked < len(stakes) {
		t.Error("that is too few to show anything")
	}
}

func TestAMatchKeepsItsCardsWhenTheFileIsEdited(t *testing.T) {
	folder := t.TempDir()
	withHealth := func(health string) (string, *exec.Cmd) {
		cards := writeFile(t, folder, "cards.json", `{"cards":[{"name":"Avatar","attack":2,"health":`+health+`}]}`)
		return startServer(t, "--addr", "127.0.0.1:0", "--data", folder, "--cards", cards)
	}
	url, process := withHealth("7")
	old := newStake(t, url, 1)
	must(t, process.Process.Kill())
	_ = process.Wait()
	url, _ = withHealth("9")
	for s, want := range map[*stake]string{old: `"health":7,`, newStake(t, url, 1): `"health":9,`} {
		if got := call(t.Context(), url+s.path, "", "").body; !strings.Contains(string(got), want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}
