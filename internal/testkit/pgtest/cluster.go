package pgtest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"gamehall/internal/testkit/freeport"
)

// ErrNotInstalled is for a machine that has no PostgreSQL.
var ErrNotInstalled = errors.New("PostgreSQL is not installed: there is no initdb on the PATH or in /usr/lib/postgresql")

// A Cluster is a PostgreSQL server in a temporary folder.
type Cluster struct {
	programs, folder string
	port, databases  int
	settings         []string
	remove           func()
}

// NewCluster makes and starts a server, which must be removed. Each setting is a name=value of PostgreSQL's.
func NewCluster(ctx context.Context, settings ...string) (*Cluster, error) {
	programs, err := findPrograms()
	if err != nil {
		return nil, err
	}
	port, err := freeport.Next(ctx)
	if err != nil {
		return nil, err
	}
	// The folder is not a test's own, which another user could not enter.
	folder := filepath.Join(os.TempDir(), fmt.Sprintf("gamehall-postgres-%d-%d", os.Getpid(), port))
	c := &Cluster{programs: programs, folder: folder, port: port, settings: settings}
	crash := asOrdinaryUser(filepath.Join(programs, "pg_ctl"), "stop", "--pgdata", folder, "--mode", "immediate")
	c.remove, err = whenThisProcessEnds(`folder=$1; shift; read -r _; "$@"; rm -rf "$folder"`, append([]string{folder}, crash...)...)
	if err != nil {
		return nil, err
	}
	err = c.createFolder(ctx)
	if err == nil {
		err = c.start()
	}
	if err != nil {
		c.Remove()
		return nil, err
	}
	return c, nil
}

// Remove stops the server, and deletes its folder.
func (c *Cluster) Remove() {
	c.remove()
}

// emptyCluster is an archive of what initdb makes. Unpacking it is far quicker than running initdb again.
var emptyCluster struct {
	sync.Mutex
	archive []byte
}

func (c *Cluster) createFolder(ctx context.Context) error {
	emptyCluster.Lock()
	defer emptyCluster.Unlock()
	if emptyCluster.archive != nil {
		unpack := exec.CommandContext(ctx, "tar", "-xpf", "-", "-C", c.folder)
		unpack.Stdin = bytes.NewReader(emptyCluster.archive)
		return errors.Join(os.Mkdir(c.folder, 0o700), unpack.Run())
	}
	err := c.run("initdb", "--pgdata", c.folder, "--username", "gamehall", "--auth", "trust", "--encoding", "UTF8", "--no-locale", "--no-sync")
	if err == nil {
		emptyCluster.archive, err = exec.CommandContext(ctx, "tar", "-cf", "-", "-C", c.folder, ".").Output()
	}
	return err
}

func findPrograms() (string, error) {
	// Debian keeps the server's programs off the PATH.
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // fails only for a malformed pattern
	if path, err := exec.LookPath("initdb"); err == nil {
		found = append(found, path)
	}
	if len(found) == 0 {
		return "", ErrNotInstalled
	}
	return filepath.Dir(found[0]), nil
}

// CreateDatabase makes an empty database, and returns its URL.
func (c *Cluster) CreateDatabase() (string, error) {
	c.databases++
	name := fmt.Sprint("test", c.databases)
	err := c.run("createdb", "--host", "127.0.0.1", "--port", fmt.Sprint(c.port), "--username", "gamehall", name)
	return fmt.Sprintf("postgres://gamehall@127.0.0.1:%d/%s?sslmode=disable", c.port, name), err
}

// ProcessID returns the id of the server's first process, which is the parent of its others.
func (c *Cluster) ProcessID() (id int, err error) {
	file, err := os.ReadFile(filepath.Join(c.folder, "postmaster.pid"))
	if err == nil {
		_, err = fmt.Sscan(string(file), &id)
	}
	return id, err
}

func (c *Cluster) crash() error {
	return c.run("pg_ctl", "stop", "--pgdata", c.folder, "--mode", "immediate")
}

func (c *Cluster) start() error {
	// With synchronous_commit off, a crash shows whether gamehall turned it on for itself.
	settings := []string{"listen_addresses=127.0.0.1", "unix_socket_directories=", "synchronous_commit=off", "shared_buffers=16MB"}
	settings = append(settings, c.settings...)
	options := fmt.Sprintf("-p %d -c %s", c.port, strings.Join(settings, " -c "))
	logFile := filepath.Join(c.folder, "server.log")
	err := c.run("pg_ctl", "start", "--pgdata", c.folder, "--log", logFile, "--options", options)
	if err != nil {
		// Only the log has the cause, and it is deleted with the folder.
		log, readErr := os.ReadFile(logFile)
		return errors.Join(fmt.Errorf("%w%s", err, log), readErr)
	}
	return nil
}

func (c *Cluster) run(program string, args ...string) error {
	words := asOrdinaryUser(filepath.Join(c.programs, program), args...)
	command := exec.CommandContext(context.Background(), words[0], words[1:]...)
	command.Dir = os.TempDir()
	if out, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, out)
	}
	return nil
}

// asOrdinaryUser returns the words of a command. PostgreSQL and PgBouncer refuse to run as root.
func asOrdinaryUser(program string, args ...string) []string {
	words := append([]string{program}, args...)
	if os.Geteuid() == 0 {
		return append([]string{"runuser", "-u", "nobody", "--"}, words...)
	}
	return words
}

// whenThisProcessEnds starts a shell script whose input ends with this process, or when finish is called.
// So it can clean up even after a test that timed out, which runs no more Go.
func whenThisProcessEnds(script string, args ...string) (finish func(), err error) {
	shell := exec.CommandContext(context.Background(), "sh", append([]string{"-c", "trap '' INT; " + script, "sh"}, args...)...)
	shell.Dir = os.TempDir()
	input, err := shell.StdinPipe()
	if err != nil {
		return nil, err
	}
	return sync.OnceFunc(func() {
		_ = input.Close()
		_ = shell.Wait() // what it stops may have stopped already
	}), shell.Start()
}
