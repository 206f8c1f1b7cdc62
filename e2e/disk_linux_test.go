package e2e

import (
	"fmt"
	"testing"

	"golang.org/x/sys/unix"
)

func TestADiskThatTakesNoMoreRefusesActionsAndLosesNothing(t *testing.T) {
	t.Parallel()
	url, process := startServer(t, "--addr", "127.0.0.1:0", "--data", t.TempDir())
	s := newTrackedMatch(t, url, 2)
	outcome := func(limit uint64) string {
		must(t, unix.Prlimit(process.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: limit, Max: unix.RLIM_INFINITY}, nil))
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
