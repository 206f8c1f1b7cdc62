package e2e

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"gamehall/internal/testkit/boardtest"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/mazetest"
)

// staysPrompt plays two rounds of a new, ordinary match. Each test calls it while some
// budget is full. The bound is loose, as it is there to catch waiting in that queue.
func staysPrompt(t *testing.T, url string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Second)
	defer cancel()
	began := time.Now()
	made := call(ctx, url+"/api/matches", "", `{"game":"tactics","opponent":"hard","seed":1}`)
	path := url + "/api/matches/" + made.ID
	now := call(ctx, path, made.Token, "")
	for now.status == http.StatusOK && now.View.Round < 3 {
		if now.View.Turn == 1 {
			now = call(ctx, path+"/actions", made.Token, fmt.Sprintf(`{"seq":%d,"action":"end"}`, now.Seq))
		} else {
			now = call(ctx, fmt.Sprint(path, "?after=", now.Seq), made.Token, "")
		}
	}
	if health := call(ctx, url+"/healthz", "", ""); now.status != http.StatusOK || health.status != http.StatusOK {
		t.Errorf("an ordinary match got %d %s, and the health is %d", now.status, now.Error.Message, health.status)
	}
	t.Logf("two rounds of an ordinary match took %v", time.Since(began))
}

func wantRefusal(t *testing.T, got answer, status int, words string) {
	t.Helper()
	if got.status != status || !strings.Contains(got.Error.Message, words) {
		t.Errorf("got %d %.200s, want %d and %q", got.status, got.body, status, words)
	}
}

func TestCostlyCardsHoldUpNoOrdinaryMatch(t *testing.T) {
	t.Parallel()
	url := serve(t, "--cards", writeFile(t, t.TempDir(), "cards.json", boardtest.CostlyCards))
	const ordinaryOdds = "/api/odds?deck=sunguard&opponentDeck=sandstorm"
	known := call(t.Context(), url+ordinaryOdds, "", "")
	for range 8 {
		made := call(t.Context(), url+"/api/matches", "", `{"game":"tactics","opponent":"hard","deck":"weeds","opponentDeck":"weeds"}`)
		for seq, action := range []string{"play 1 g3", "play 1 g2", "attack g3 h3", "end"} {
			call(t.Context(), url+"/api/matches/"+made.ID+"/actions", made.Token, fmt.Sprintf(`{"seq":%d,"action":%q}`, seq, action))
		}
	}
	asking, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	answers := make(chan answer, 80)
	for i := range cap(answers) {
		go func() {
			answers <- call(asking, url+"/api/odds?deck=weeds&opponentDeck="+[]string{"weeds", "nightfall", "sunguard"}[i%3], "", "")
		}()
	}
	wantRefusal(t, <-answers, http.StatusTooManyRequests, "busy with odds")
	if again := call(t.Context(), url+ordinaryOdds, "", ""); !bytes.Equal(again.body, known.body) {
		t.Errorf("odds that are known gave %s", again.body)
	}
	staysPrompt(t, url)
}

func uploadMaze(t *testing.T, url, config string) answer {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	expect.NoError(t, errors.Join(form.WriteField("config", config), form.WriteField("map", mazetest.Map("#p.#")), form.Close()))
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url+"/api/uploads/pacman", &body)
	request.Header.Set("Content-Type", form.FormDataContentType())
	return send(request)
}

func TestUploadsAreBoundedInLevelsAndInBytesStored(t *testing.T) {
	t.Parallel()
	url := serve(t)
	levels := func(count int) string {
		return mazetest.Config(1, slices.Repeat([]mazetest.Level{{PacMan: 4}}, count)...)
	}
	var uploading sync.WaitGroup
	for range 8 {
		uploading.Go(func() {
			wantRefusal(t, uploadMaze(t, url, `{"levels":[`+strings.Repeat("0,", 500_000)+`0]}`), http.StatusBadRequest, "limit of 1000 levels")
		})
	}
	staysPrompt(t, url)
	uploading.Wait()
	wantRefusal(t, uploadMaze(t, url, levels(1001)), http.StatusBadRequest, "limit of 1000 levels")
	if os.Getenv("CI") == "" {
		return // the rest takes hundreds of uploads
	}
	largest, stored := levels(1000), 0
	got := uploadMaze(t, url, largest)
	for ; got.status == http.StatusCreated && stored < 500; stored++ {
		got = uploadMaze(t, url, largest)
	}
	wantRefusal(t, got, http.StatusTooManyRequests, "32 MiB of uploads")
	staysPrompt(t, url)
}

func TestSlowLargeUploadsAreRefusedUnreadAndDelayNoReplay(t *testing.T) {
	t.Parallel()
	url := serve(t)
	finished := call(t.Context(), url+"/api/matches", "", `{"game":"tactics"}`)
	call(t.Context(), url+"/api/matches/"+finished.ID+"/actions", finished.Token, `{"action":"concede"}`)
	answers := make(chan answer, 12)
	for range cap(answers) {
		neverSent, writer := io.Pipe()
		defer writer.Close()
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url+"/api/replays", neverSent)
		request.ContentLength = 16 << 20
		go func() { answers <- send(request) }()
	}
	for range 4 {
		wantRefusal(t, <-answers, http.StatusTooManyRequests, "busy with large uploads")
	}
	file := call(t.Context(), url+"/api/matches/"+finished.ID+"/replay", "", "")
	if opened := call(t.Context(), url+"/api/replays", "", string(file.body)); opened.status != http.StatusCreated {
		t.Errorf("a small replay gave %d %s", opened.status, opened.body)
	}
	if dialFor(t, url+"/gamews?replay="+finished.ID) != http.StatusSwitchingProtocols {
		t.Error("a stored match's replay could not be watched")
	}
	staysPrompt(t, url)
}

// dialFor opens a socket until the test ends, and returns the handshake's status.
func dialFor(t *testing.T, url string) int {
	conn, response, err := websocket.Dial(t.Context(), url, nil) //nolint:bodyclose // the library closes it
	if err == nil {
		t.Cleanup(func() { _ = conn.CloseNow() })
	}
	if response == nil {
		t.Fatal(err)
	}
	return response.StatusCode
}

func TestSpectatorsLeaveFileDescriptorsForPlayersAndRequests(t *testing.T) {
	t.Parallel()
	url := awaitURL(t, exec.CommandContext(t.Context(), need(t, "prlimit"), "--nofile=300:300", program(), "serve", "--addr", "127.0.0.1:0", "--data", t.TempDir()))
	made := call(t.Context(), url+"/api/matches", "", `{"game":"tactics"}`)
	statuses := map[int]int{}
	for range 320 {
		statuses[dialFor(t, url+"/gamews?match="+made.ID)]++
	}
	if got := fmt.Sprint(statuses); got != "map[101:125 429:195]" {
		t.Errorf("the spectators got %s", got)
	}
	wantRefusal(t, call(t.Context(), url+"/api/matches/"+made.ID+"?after=0", "", ""), http.StatusTooManyRequests, "125 spectators")
	if dialFor(t, url+"/gamews?match="+made.ID+"&token="+made.Token) != http.StatusSwitchingProtocols {
		t.Error("the player was turned away")
	}
	staysPrompt(t, url)
}

func TestIdleMatchesLeaveToMakeRoom(t *testing.T) {
	t.Parallel()
	url := serve(t, "--max-live-matches", "5")
	var opening sync.WaitGroup
	for range 4 {
		opening.Go(func() {
			for range 12 {
				made := call(t.Context(), url+"/api/matches", "", `{"game":"tactics"}`)
				if opened := call(t.Context(), url+"/api/matches/"+made.ID, "", ""); opened.status != http.StatusOK {
					t.Errorf("opening a match gave %d %s", opened.status, opened.body)
				}
			}
		})
	}
	opening.Wait()
	if metrics := call(t.Context(), url+"/metrics", "", "").body; !bytes.Contains(metrics, []byte("\ngamehall_live_matches 5\n")) {
		t.Error("there are not five matches in memory")
	}
	staysPrompt(t, url)
}
