//go:build linux

package main

import (
	"context"
	"fmt"
	"os/exec"

	"github.com/prometheus/procfs"

	"gamehall/internal/testkit/pgtest"
)

// postgres compares nodes on PostgreSQL with one on SQLite. The database's processes count as the server's.
func (b *bench) postgres(ctx context.Context) error {
	for nodes := 1; nodes <= 2; nodes++ {
		for _, load := range []struct {
			what    string
			matches int
			play    client
		}{{"Card game actions", 200, playLeanCards}, {"Pac-Man frames", 300, playGamehallPacMan}} {
			n := b.scaled(load.matches)
			what := fmt.Sprintf("%s per CPU-second, %d matches, on PostgreSQL with %d node(s)", load.what, n, nodes)
			ours := b.rate(ctx, b.startOnPostgres(nodes), n, load.play)
			if err := b.compare(what, "on SQLite", ours, b.rate(ctx, b.startGamehall(b.binary), n, load.play)); err != nil {
				return err
			}
		}
	}
	return nil
}

// startOnPostgres starts a database, and some nodes on it.
func (b *bench) startOnPostgres(nodes int) starter {
	return func(ctx context.Context) (*server, error) {
		cluster, err := pgtest.NewCluster(ctx)
		if err != nil {
			return nil, err
		}
		all := &server{database: cluster}
		url, err := cluster.CreateDatabase()
		for err == nil && len(all.urls) < nodes {
			var node *server
			node, err = b.start(exec.CommandContext(ctx, b.binary, "serve", "--addr", "127.0.0.1:0", "--database", url, "--no-rate-limit"))
			if err == nil {
				all.urls = append(all.urls, node.urls...)
				all.processes = append(all.processes, node.processes...)
			}
		}
		if err != nil {
			all.stop()
			return nil, err
		}
		return all, nil
	}
}

// databaseCPU returns the CPU-seconds of a cluster's processes, those that have ended too.
func databaseCPU(cluster *pgtest.Cluster) (seconds float64, err error) {
	first, err := cluster.ProcessID()
	if err != nil {
		return 0, err
	}
	processes, err := procfs.AllProcs()
	for _, process := range processes {
		stat, gone := process.Stat()
		if gone == nil && (stat.PID == first || stat.PPID == first) {
			const ticksPerSecond = 100
			seconds += stat.CPUTime() + float64(stat.CUTime+stat.CSTime)/ticksPerSecond
		}
	}
	return seconds, err
}
