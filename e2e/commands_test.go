package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"gamehall/internal/testkit/expect"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestCommands(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(program())+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("XDG_DATA_HOME", env.WorkDir)
			golden, err := filepath.Abs("../internal/games/testdata")
			env.Setenv("GOLDEN", golden)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs gamehall with the arguments after the first, which is the status it must end with.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := "0"
	if err := ts.Exec("gamehall", args[1:]...); err != nil {
		status = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if status != args[0] {
		ts.Fatalf("the status is %s, want %s", status, args[0])
	}
}

func TestAStoppedServerExitsCleanlyAndKeepsItsMatches(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	flags := []string{"--addr", "127.0.0.1:0", "--data", t.TempDir()}
	url, process := startServer(t, flags...)
	s := newTrackedMatch(t, url, 1)
	expect.NoError(t, process.Process.Signal(syscall.SIGTERM))
	expect.NoError(t, process.Wait())

	url, _ = startServer(t, flags...)
	if got := call(t.Context(), url+s.path, s.tokens[0], ""); got.status != http.StatusOK {
		t.Errorf("after a restart the match gives %d %s", got.status, got.body)
	}
}
