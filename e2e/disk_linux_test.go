package e2e

import (
	"database/sql"
	"fmt"
	"net/http"
	neturl "net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"gamehall/internal/hall/store"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/pgtest"

	"golang.org/x/sys/unix"
)

func TestADiskThatTakesNoMoreRefusesActionsAndLosesNothing(t *testing.T) {
	t.Parallel()
	url, process := startServer(t, "--addr", "127.0.0.1:0", "--data", t.TempDir())
	s := newTrackedMatch(t, url, 2)
	outcome := func(limit uint64) string {
		expect.NoError(t, unix.Prlimit(process.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: limit, Max: unix.RLIM_INFINITY}, nil))
		acted := call(t.Context(), url+s.path+"/actions", s.tokens[0], `{"seq":0,"action":"end"}`)
		return fmt.Sprintf("%d %s; seq %d; health %d", acted.status, acted.Error.Code, call(t.Context(), url+s.path, "", "").Seq, call(t.Context(), url+"/healthz", "", "").status)
	}
	if got := outcome(1); got != "503 unsaved; seq 0; health 503" {
		t.Errorf("with no room: %s", got)
	}
	if got := outcome(unix.RLIM_INFINITY); got != "200 ; seq 1; health 200" {
		t.Errorf("with room again: %s", got)
	}
}

func TestABackupOntoAFullDiskLeavesNothingInTheWayOfTheNext(t *testing.T) {
	t.Parallel()
	data, backups := t.TempDir(), t.TempDir()
	url, _ := startServer(t, "--addr", "127.0.0.1:0", "--data", data)
	made := call(t.Context(), url+"/api/matches", "", `{"game":"tactics"}`)
	backUp := func(limit string) error {
		return exec.CommandContext(t.Context(), need(t, "prlimit"), "--fsize="+limit, program(), "backup", "--data", data, filepath.Join(backups, "gamehall.db")).Run()
	}
	err := backUp("20000")
	if left, _ := os.ReadDir(backups); err == nil || len(left) > 0 {
		t.Errorf("with no room it gave %v, and left %v", err, left)
	}
	expect.NoError(t, backUp("unlimited"))
	restored, _ := startServer(t, "--addr", "127.0.0.1:0", "--data", backups)
	if got := call(t.Context(), restored+"/api/matches/"+made.ID, made.Token, ""); got.status != http.StatusOK {
		t.Errorf("the restored match gave %s", got.body)
	}
}

func TestADamagedDatabaseSaysSoAndWhatToDo(t *testing.T) {
	t.Parallel()
	flags := []string{"--addr", "127.0.0.1:0", "--data", t.TempDir()}
	url, process := startServer(t, flags...)
	made := call(t.Context(), url+"/api/matches", "", `{"game":"tactics"}`)
	call(t.Context(), url+"/api/matches/"+made.ID+"/actions", made.Token, `{"seq":0,"action":"move b3 c3"}`)
	expect.NoError(t, process.Process.Signal(os.Interrupt))
	expect.NoError(t, process.Wait())

	path := filepath.Join(flags[3], store.FileName)
	db, err := sql.Open("sqlite", path)
	expect.NoError(t, err)
	var page, size int64
	expect.NoError(t, db.QueryRowContext(t.Context(), `SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'records'`).Scan(&page, &size))
	expect.NoError(t, db.Close())
	file, err := os.ReadFile(path)
	expect.NoError(t, err)
	clear(file[(page-1)*size:][:size])
	expect.NoError(t, os.WriteFile(path, file, 0o600))

	url, _ = startServer(t, flags...)
	for _, route := range []string{"/healthz", "/api/matches/" + made.ID, "/healthz"} {
		got := call(t.Context(), url+route, "", "")
		wantRefusal(t, got, http.StatusServiceUnavailable, "restore a backup")
		if got.Error.Code != "damaged" {
			t.Errorf("%s gave the code %s", route, got.Error.Code)
		}
	}
}

func TestADatabaseThatHangsHoldsNeitherAnActionNorStopping(t *testing.T) {
	t.Parallel()
	database := pgtest.Start(t)
	address, err := neturl.Parse(database.NewDatabase())
	expect.NoError(t, err)
	network := newRelay(t, "http://"+address.Host, 0)
	address.Host = strings.TrimPrefix(network.url, "http://")
	url, process := startServer(t, "--addr", "127.0.0.1:0", "--database", address.String())
	cards := call(t.Context(), url+"/api/matches", "", `{"game":"tactics"}`)
	call(t.Context(), url+"/api/matches/"+cards.ID, "", "")
	dialFor(t, url+"/pacmanws") // a running game, which will want saving

	network.goSilent()
	// Both take 4.5 seconds. The slack is for a busy machine, and is less than a second time-out would add.
	const promised, slack = 5 * time.Second, 2 * time.Second
	began := time.Now()
	var acting sync.WaitGroup
	for range 2 {
		acting.Go(func() {
			wantRefusal(t, call(t.Context(), url+"/api/matches/"+cards.ID+"/actions", cards.Token, `{"seq":0,"action":"end"}`), http.StatusServiceUnavailable, "could not save")
		})
	}
	acting.Wait()
	refused := time.Now()
	expect.NoError(t, process.Process.Signal(unix.SIGTERM))
	expect.NoError(t, process.Wait())
	if refused.Sub(began) > promised+slack || time.Since(refused) > promised+slack {
		t.Errorf("the refusals took %v, and stopping %v", refused.Sub(began), time.Since(refused))
	}
}
