//go:build linux

package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"gamehall/internal/testkit/pgtest"

	"github.com/prometheus/procfs"
)

// A server is the processes under test. It has one URL, unless it is several nodes.
type server struct {
	urls      []string
	processes []*exec.Cmd
	// database is nil unless the nodes are on PostgreSQL.
	database *pgtest.Cluster
}

// A site is where a match's two players connect. With two nodes, each has their own.
type site [2]string

// siteFor spreads numbered matches over the nodes.
func (s *server) siteFor(number int) site {
	return site{s.urls[number%len(s.urls)], s.urls[(number+1)%len(s.urls)]}
}

// A starter starts a fresh server.
type starter func(context.Context) (*server, error)

// start runs a program until it prints its URL.
func (b *bench) start(process *exec.Cmd) (*server, error) {
	log, err := os.CreateTemp(b.scratch, "log-")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	process.Stderr = log
	process.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	out, err := process.StdoutPipe()
	if err == nil {
		err = process.Start()
	}
	if err != nil {
		return nil, err
	}
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if _, port, found := strings.Cut(lines.Text(), "http://127.0.0.1:"); found {
			return &server{urls: []string{"http://127.0.0.1:" + port}, processes: []*exec.Cmd{process}}, nil
		}
	}
	said, _ := os.ReadFile(log.Name()) // the exit status will do without it
	return nil, fmt.Errorf("%s did not start: %w\n%s", process, process.Wait(), said)
}

// startGamehall starts a build of gamehall on an empty data folder.
func (b *bench) startGamehall(program string) starter {
	return func(ctx context.Context) (*server, error) {
		folder, err := os.MkdirTemp(b.scratch, "data-")
		if err != nil {
			return nil, err
		}
		return b.startGamehallOn(ctx, program, folder)
	}
}

func (b *bench) startGamehallOn(ctx context.Context, program, folder string) (*server, error) {
	return b.start(exec.CommandContext(ctx, program, "serve", "--addr", "127.0.0.1:0", "--data", folder, "--no-rate-limit"))
}

func (b *bench) startPeer(script string) starter {
	return func(ctx context.Context) (*server, error) { return b.start(node(ctx, script)) }
}

func node(ctx context.Context, script string, args ...string) *exec.Cmd {
	// Colyseus needs the WebSocket class, which Node.js 20 keeps behind this flag.
	process := exec.CommandContext(ctx, "node", append([]string{"--experimental-websocket", filepath.Join("bench", script)}, args...)...)
	process.Env = append(os.Environ(), "NODE_ENV=production")
	return process
}

func (s *server) stop() {
	for _, process := range s.processes {
		_ = process.Process.Kill() // it may have ended already
		_ = process.Wait()
	}
	if s.database != nil {
		s.database.Remove()
	}
}

// usage returns the CPU-seconds that the server has spent, and the KiB that its nodes have in memory.
func (s *server) usage() (cpu, memory float64, err error) {
	for _, node := range s.processes {
		process, err := procfs.NewProc(node.Process.Pid)
		if err != nil {
			return 0, 0, err
		}
		stat, err := process.Stat()
		if err != nil {
			return 0, 0, err
		}
		cpu += stat.CPUTime()
		memory += float64(stat.ResidentMemory()) / 1024
	}
	if s.database == nil {
		return cpu, memory, nil
	}
	ofDatabase, err := databaseCPU(s.database)
	return cpu + ofDatabase, memory, err
}
