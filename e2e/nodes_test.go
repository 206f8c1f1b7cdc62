package e2e

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/jackc/pgx/v5"

	"golang.org/x/time/rate"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/pgtest"
)

// A cluster is three nodes on one database, which they migrate as they start together.
type cluster struct {
	*pgtest.Server
	t         *testing.T
	database  string
	processes [3]*exec.Cmd
	urls      [3]atomic.Value
}

func newCluster(t *testing.T) *cluster {
	c := &cluster{Server: pgtest.Start(t), t: t}
	c.database = c.NewDatabase()
	var starting sync.WaitGroup
	for node := range c.processes {
		starting.Go(func() { c.start(node) })
	}
	starting.Wait()
	if t.Failed() {
		t.FailNow()
	}
	return c
}

func (c *cluster) start(node int) {
	url, process := startServer(c.t, "--addr", freeAddress(c.t), "--database", c.database, "--no-rate-limit")
	c.processes[node] = process
	c.urls[node].Store(url)
}

func (c *cluster) kill(node int) {
	expect.NoError(c.t, c.processes[node].Process.Kill())
	_ = c.processes[node].Wait()
}

func (c *cluster) url(node int) string { return c.urls[node].Load().(string) }

// await asks a node again and again, until it gives an answer that will do.
func (c *cluster) await(node int, path string, enough func(answer) bool) (a answer) {
	c.t.Helper()
	for range 600 {
		a = call(c.t.Context(), c.url(node)+path, "", "")
		if enough(a) {
			return a
		}
		time.Sleep(50 * time.Millisecond)
	}
	c.t.Fatalf("node %d still gives %d %.300s for %s", node, a.status, a.body, path)
	return a
}

func (c *cluster) awaitHealth(status int) {
	c.t.Helper()
	for node := range c.urls {
		c.await(node, "/healthz", func(a answer) bool { return a.status == status })
	}
}

// running returns how many games of Pac-Man a node says that it is playing.
func (c *cluster) running(node int) string {
	_, after, _ := strings.Cut(string(call(c.t.Context(), c.url(node)+"/metrics", "", "").body), "\ngamehall_running_pacman_games ")
	count, _, _ := strings.Cut(after, "\n")
	return count
}

// A push is the fields of every socket message that these tests read.
type push struct {
	Seq, Frame int
	Status     struct {
		Paused  bool
		Trouble string
	}
}

// A line is a socket that is read all the time, as a browser's is. Reading answers the
// server's pings, and without those answers Pac-Man pauses while the test does something slow.
type line struct {
	t      *testing.T
	conn   *websocket.Conn
	pushes chan push
	cause  chan error // why reading stopped, once pushes is closed
}

func (c *cluster) dial(node int, route string, s *trackedMatch, token string) line {
	url := c.url(node) + route + "?client=own&match=" + strings.TrimPrefix(s.path, "/api/matches/") + "&token=" + token
	conn, _, err := websocket.Dial(c.t.Context(), url, nil) //nolint:bodyclose // the library closes it
	expect.NoError(c.t, err)
	conn.SetReadLimit(-1)
	c.t.Cleanup(func() { _ = conn.CloseNow() })
	const fiveMinutesOfFrames = 9000
	l := line{c.t, conn, make(chan push, fiveMinutesOfFrames), make(chan error, 1)}
	go l.read()
	if route == "/gamews" {
		l.send(`{"messagetype":"initialize","queued":true}`)
	}
	return l
}

func (l line) send(message string) {
	expect.NoError(l.t, l.conn.Write(l.t.Context(), websocket.MessageText, []byte(message)))
}

func (l line) read() {
	defer close(l.pushes)
	for {
		var p push
		err := wsjson.Read(l.t.Context(), l.conn, &p)
		if err != nil {
			l.cause <- err
			return
		}
		l.pushes <- p
	}
}

func (l line) until(enough func(push) bool) push {
	l.t.Helper()
	giveUp := time.After(*patience)
	var last push
	for {
		select {
		case p, open := <-l.pushes:
			if !open {
				l.t.Fatalf("reading stopped after %+v: %v", last, <-l.cause)
			}
			if enough(p) {
				return p
			}
			last = p
		case <-giveUp:
			l.t.Fatalf("the awaited message did not come in %v; the last was %+v", *patience, last)
		}
	}
}

func TestTwoPlayersAndASpectatorShareAMatchAcrossThreeNodes(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	s := newTrackedMatch(t, c.url(0), 2)
	lines := []line{c.dial(0, "/gamews", s, s.tokens[0]), c.dial(1, "/gamews", s, s.tokens[1]), c.dial(2, "/gamews", s, "")}
	allReach := func(seq int) {
		t.Helper()
		for _, l := range lines {
			l.until(func(p push) bool { return p.Seq == seq })
		}
	}
	for seq := range 4 {
		lines[seq%2].send(fmt.Sprintf(`{"messagetype":"action","seq":%d,"action":"end"}`, seq))
		allReach(seq + 1)
	}

	// A record that comes with no notice is what a missed one looks like.
	direct, err := pgx.Connect(t.Context(), c.database)
	expect.NoError(t, err)
	defer direct.Close(t.Context())
	_, err = direct.Exec(t.Context(), `SET synchronous_commit = on; INSERT INTO records SELECT match_id, 5, kind, 1, 0, text, time FROM records WHERE seq = 4`)
	expect.NoError(t, err)
	allReach(5)

	c.Crash()
	c.awaitHealth(http.StatusServiceUnavailable)
	for path, body := range map[string]string{s.path + "/actions": `{"seq":5,"action":"end"}`, "/api/matches": `{"game":"tactics"}`, "/api/matches/other": ""} {
		if a := call(t.Context(), c.url(2)+path, s.tokens[1], body); a.status != http.StatusServiceUnavailable || !strings.Contains(a.Error.Message, "its store") {
			t.Errorf("with the database down, %s gives %d %s", path, a.status, a.body)
		}
	}
	c.Resume()
	c.awaitHealth(http.StatusOK)
	lines[1].send(`{"messagetype":"action","seq":5,"action":"end"}`)
	allReach(6)

	call(t.Context(), c.url(0)+s.path+"/actions", s.tokens[0], `{"action":"concede"}`)
	opened := call(t.Context(), c.url(1)+"/api/replays", "", string(call(t.Context(), c.url(2)+s.path+"/replay", "", "").body))
	conn, _, err := websocket.Dial(t.Context(), c.url(0)+"/gamews?replay="+opened.ID, nil) //nolint:bodyclose // the library closes it
	if err != nil {
		t.Fatalf("a replay file opened on one node cannot be watched on another: %v", err)
	}
	expect.NoError(t, conn.CloseNow())
}

func TestABotsTurnAndATimerFireOnceThoughEveryNodeHasTheMatch(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	// inputs plays two rounds, asking all the nodes, and returns the match's record up to then.
	inputs := func(request string, nodes ...int) string {
		made := call(t.Context(), c.url(0)+"/api/matches", "", request)
		path := "/api/matches/" + made.ID
		if made.Invite != "" {
			call(t.Context(), c.url(1)+path+"/join", "", `{"invite":"`+made.Invite+`"}`)
		}
		for round := 1; round <= 3; round++ {
			var now answer
			for _, node := range nodes {
				now = c.await(node, path, func(a answer) bool { return a.View.Round > round || a.View.Round == round && a.View.Turn == 1 })
			}
			if made.Invite == "" && round < 3 {
				call(t.Context(), c.url(nodes[0])+path+"/actions", made.Token, fmt.Sprintf(`{"seq":%d,"action":"end"}`, now.Seq))
			}
		}
		call(t.Context(), c.url(nodes[0])+path+"/actions", made.Token, `{"action":"concede"}`)
		return strings.Join(replayOf(t, c.url(nodes[0])+path).Inputs, ",")
	}
	const againstBot = `{"game":"tactics","seed":5}`
	if alone, shared := inputs(againstBot, 0), inputs(againstBot, 2, 1, 0); alone != shared {
		t.Errorf("one node played %s, and three played %s", alone, shared)
	}
	began := time.Now()
	ends := strings.Count(inputs(`{"game":"tactics","opponent":"human","turnSeconds":1}`, 0, 1, 2), "end")
	if took := time.Since(began); ends < 4 || time.Duration(ends)*time.Second > took+100*time.Millisecond {
		t.Errorf("%d turns of a second ended in %v", ends, took)
	}
}

func TestPacManFollowsItsPlayerFromNodeToNodeAndOutlivesTheDatabase(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	s := newTrackedMatch(t, c.url(0), 0)
	spectator, player := c.dial(2, "/pacmanws", s, ""), c.dial(0, "/pacmanws", s, s.tokens[0])
	reach := func(l line, frame int) int {
		t.Helper()
		return l.until(func(p push) bool { return p.Frame >= frame }).Frame
	}
	move := func(node, from int) {
		t.Helper()
		player = c.dial(node, "/pacmanws", s, s.tokens[0])
		if first := player.until(func(push) bool { return true }); !first.Status.Paused || first.Frame < from {
			t.Errorf("a spectator had seen frame %d, and node %d starts with %+v", from, node, first)
		}
		player.send(`{"messagetype":"resume"}`)
	}
	seen := reach(spectator, 20)

	move(1, seen)
	seen = reach(spectator, reach(player, seen+45))
	if copies := c.running(0) + c.running(1) + c.running(2); copies != "010" {
		t.Errorf("the running copies on each node are %s", copies)
	}

	c.kill(1)
	move(0, seen)
	reach(player, seen+30)
	c.Crash()
	halted := player.until(func(p push) bool { return p.Status.Trouble != "" })
	c.Resume()
	reach(spectator, reach(player, halted.Frame+30))
}

func TestKillingNodesAndTheDatabaseUnderLoadLosesNoAcknowledgedAction(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	games := make([]*trackedMatch, 60)
	var players sync.WaitGroup
	var acked atomic.Int64
	playing, stop := context.WithCancel(t.Context())
	defer players.Wait()
	defer stop()
	// While a node is down, its requests fail at once, and must not take the whole processor.
	pace := rate.NewLimiter(200, 60)
	for i := range games {
		games[i] = newTrackedMatch(t, c.url(i%3), min(i%10, 1+i%2))
		players.Go(func() {
			// Each request goes to any node, as through a load balancer with no sticky sessions.
			random := rand.New(rand.NewPCG(2, uint64(i)))
			for pace.Wait(playing) == nil {
				now := call(t.Context(), c.url(random.IntN(3))+games[i].path, games[i].token(), "")
				if now.status == http.StatusOK && games[i].act(t, c.url(random.IntN(3)), now, random) {
					acked.Add(1)
				}
			}
		})
	}
	goesOn := func() {
		t.Helper()
		enough := acked.Load() + 100
		c.await(0, "/healthz", func(answer) bool { return acked.Load() >= enough })
	}
	for fault := range 6 {
		goesOn()
		c.kill(fault % 3)
		c.start(fault % 3)
		if fault%2 == 1 {
			c.Crash()
			c.Resume()
		}
	}
	goesOn()
	stop()
	players.Wait()
	c.awaitHealth(http.StatusOK)
	kept := 0
	for i, s := range games {
		kept += s.verify(t, c.url(i%3))
	}
	t.Logf("%d acknowledged card game actions were all kept", kept)
}

func TestOneCommandCopiesADataFolderIntoPostgreSQL(t *testing.T) {
	t.Parallel()
	database, folder := pgtest.Start(t).NewDatabase(), t.TempDir()
	url, process := startServer(t, "--addr", "127.0.0.1:0", "--data", folder)
	games, random := []*trackedMatch{newTrackedMatch(t, url, 0), newTrackedMatch(t, url, 2)}, rand.New(rand.NewPCG(1, 1))
	for i := range 40 {
		s := games[i%2]
		s.act(t, url, call(t.Context(), url+s.path, s.token(), ""), random)
	}
	expect.NoError(t, process.Process.Kill())
	_ = process.Wait()

	out, err := exec.CommandContext(t.Context(), program(), "copy", "--data", folder, "--database", database).CombinedOutput()
	if err != nil || !strings.Contains(string(out), "matches copied: 2;") {
		t.Fatalf("%v: %s", err, out)
	}
	url, _ = startServer(t, "--addr", "127.0.0.1:0", "--database", database)
	if kept := games[0].verify(t, url) + games[1].verify(t, url); kept == 0 {
		t.Error("no action was checked")
	}
}
