// Package e2e tests the real binary as its users meet it: in a shell, over the
// network, and in Chromium.
package e2e

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/freeport"
)

// binary is the path of the program under test: a build of these sources, unless GAMEHALL_UNDER_TEST names another.
var binary string

func TestMain(m *testing.M) {
	// These tests mostly wait for games that run in real time, so more of them fit than there
	// are cores. A -parallel on the command line is parsed later, and wins.
	_ = flag.Set("test.parallel", fmt.Sprint(3*runtime.GOMAXPROCS(0))) // package testing defines it
	os.Exit(buildAndRun(m))
}

func buildAndRun(m *testing.M) int {
	defer func() {
		if browser.stop != nil {
			browser.stop()
		}
	}()
	binary = os.Getenv("GAMEHALL_UNDER_TEST")
	if binary != "" {
		return m.Run()
	}
	// The program stays in this folder, so that the go command links it only when it has changed.
	folder, err := filepath.Abs("bin")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	binary = filepath.Join(folder, "gamehall")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	// With -w the linker leaves out what debuggers need, and takes half the time.
	if out, err := exec.CommandContext(context.Background(), "go", "build", "-ldflags=-w", "-o", binary, "../cmd/gamehall").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "%v\n%s", err, out)
		return 1
	}
	return m.Run()
}

// program returns the binary's path. It first looks at the sources, because the
// go command reruns a cached test only if a file that the test looked at has
// changed, and these were read by another process.
var program = sync.OnceValue(func() string {
	for _, folder := range []string{"backend", "chance", "cmd", "go.mod", "internal", "pacman", "schemas", "source", "tactics", "web"} {
		_ = filepath.Walk(filepath.Join("..", folder), func(string, os.FileInfo, error) error { return nil })
	}
	return binary
})

// need returns the path of the first of some programs that is installed. With
// none, the test is skipped, except in CI, where nothing may be.
func need(t *testing.T, programs ...string) string {
	t.Helper()
	for _, name := range programs {
		if path, err := exec.LookPath(name); name != "" && err == nil {
			return path
		}
	}
	reason := "none of these is installed: " + strings.Trim(strings.Join(programs, ", "), ", ")
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
	return ""
}

// serve starts a server on a free port and an empty data folder, until the test
// ends, and returns its URL.
func serve(t *testing.T, flags ...string) string {
	t.Helper()
	url, _ := startServer(t, append([]string{"--addr", "127.0.0.1:0", "--data", t.TempDir()}, flags...)...)
	return url
}

// freeAddress is for a server that cannot pick its own port, or must come back on the same one.
func freeAddress(t *testing.T) string {
	t.Helper()
	port, err := freeport.Next(t.Context())
	expect.NoError(t, err)
	return fmt.Sprint("127.0.0.1:", port)
}

func startServer(t *testing.T, flags ...string) (url string, process *exec.Cmd) {
	t.Helper()
	process = exec.CommandContext(t.Context(), program(), append([]string{"serve"}, flags...)...)
	return awaitURL(t, process), process
}

// awaitURL starts a server, and returns the URL that it prints.
func awaitURL(t *testing.T, process *exec.Cmd) string {
	t.Helper()
	process.Stderr = t.Output()
	endWithTheTests(process)
	out, err := process.StdoutPipe()
	expect.NoError(t, err)
	expect.NoError(t, process.Start())
	t.Cleanup(func() { _ = process.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	expect.NoError(t, err)
	return strings.TrimSpace(line[strings.LastIndex(line, " ")+1:])
}

// writeFile puts a file in a folder, and returns its path.
func writeFile(t *testing.T, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	expect.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
