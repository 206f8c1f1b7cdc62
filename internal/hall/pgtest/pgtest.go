// Package pgtest gives a test a PostgreSQL server of its own, on loopback.
package pgtest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// A Server is a cluster in a temporary folder, which lasts until its test ends.
type Server struct {
	t                testing.TB
	programs, folder string
	port, databases  int
}

// Start makes and starts a server. Without PostgreSQL the test is skipped,
// except in CI, where nothing may be.
func Start(t testing.TB) *Server {
	t.Helper()
	s := &Server{t: t, programs: findPrograms(t), port: freePort(t)}
	// Not t.TempDir, which another user could not enter.
	s.folder = filepath.Join(os.TempDir(), fmt.Sprintf("gamehall-postgres-%d-%d", os.Getpid(), s.port))
	t.Cleanup(func() {
		_ = s.command("pg_ctl", "stop", "--pgdata", s.folder, "--mode", "immediate").Run() // the test may have stopped it
		_ = os.RemoveAll(s.folder)
	})
	s.createFolder()
	s.Resume()
	return s
}

// emptyCluster is an archive of what initdb makes. Unpacking it is far quicker than running initdb again.
var emptyCluster struct {
	sync.Mutex
	archive []byte
}

func (s *Server) createFolder() {
	emptyCluster.Lock()
	defer emptyCluster.Unlock()
	var err error
	if emptyCluster.archive == nil {
		s.run("initdb", "--pgdata", s.folder, "--username", "gamehall", "--auth", "trust", "--encoding", "UTF8", "--no-locale", "--no-sync")
		emptyCluster.archive, err = exec.CommandContext(s.t.Context(), "tar", "-cf", "-", "-C", s.folder, ".").Output()
	} else {
		unpack := exec.CommandContext(s.t.Context(), "tar", "-xpf", "-", "-C", s.folder)
		unpack.Stdin = bytes.NewReader(emptyCluster.archive)
		err = errors.Join(os.Mkdir(s.folder, 0o700), unpack.Run())
	}
	if err != nil {
		s.t.Fatal(err)
	}
}

func findPrograms(t testing.TB) string {
	// Debian keeps the server's programs off the PATH.
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // fails only for a malformed pattern
	if path, err := exec.LookPath("initdb"); err == nil {
		found = append(found, path)
	}
	if len(found) == 0 {
		const reason = "PostgreSQL is not installed: there is no initdb on the PATH or in /usr/lib/postgresql"
		if os.Getenv("CI") != "" {
			t.Fatal(reason)
		}
		t.Skip(reason)
	}
	return filepath.Dir(found[0])
}

func freePort(t testing.TB) int {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

// NewDatabase makes an empty database, and returns its URL.
func (s *Server) NewDatabase() string {
	s.databases++
	name := fmt.Sprint("test", s.databases)
	s.run("createdb", "--host", "127.0.0.1", "--port", fmt.Sprint(s.port), "--username", "gamehall", name)
	return fmt.Sprintf("postgres://gamehall@127.0.0.1:%d/%s?sslmode=disable", s.port, name)
}

// Crash stops the server at once, so that it must recover from its log.
func (s *Server) Crash() { s.run("pg_ctl", "stop", "--pgdata", s.folder, "--mode", "immediate") }

// Resume starts the server, and waits until it answers.
func (s *Server) Resume() {
	// With synchronous_commit off, a crash shows whether gamehall turned it on for itself.
	options := fmt.Sprintf("-p %d -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c synchronous_commit=off -c shared_buffers=16MB", s.port)
	s.run("pg_ctl", "start", "--pgdata", s.folder, "--log", filepath.Join(s.folder, "server.log"), "--options", options)
}

func (s *Server) run(program string, args ...string) {
	s.t.Helper()
	if out, err := s.command(program, args...).CombinedOutput(); err != nil {
		s.t.Fatalf("%s: %v\n%s", program, err, out)
	}
}

func (s *Server) command(program string, args ...string) *exec.Cmd {
	words := append([]string{filepath.Join(s.programs, program)}, args...)
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		words = append([]string{"runuser", "-u", "nobody", "--"}, words...)
	}
	command := exec.CommandContext(context.Background(), words[0], words[1:]...)
	command.Dir = os.TempDir()
	return command
}
