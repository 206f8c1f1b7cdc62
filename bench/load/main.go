//go:build linux

// Load measures gamehall's server beside boardgame.io and Colyseus. It starts every
// server itself, on loopback, and stops by itself. Run it from the top of the
// checkout, after "npm ci --prefix bench":
//
//	go run ./bench/load [flags] [cards] [frames] [idle] [smooth] [stored] [postgres] [league]
//
// With -earlier it measures beside another build of gamehall instead:
//
//	go run ./bench/load -earlier PROGRAM [flags] [cards] [frames] [simulators]
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

// A bench is one run's settings.
type bench struct {
	// earlier is another build to compare binary with, or empty.
	binary, earlier, scratch string
	// window is how long a server is measured for, after half as long to warm up.
	window time.Duration
	rounds int
	// scale multiplies every count of matches.
	scale   float64
	byTurns bool
}

func main() {
	var b bench
	flag.StringVar(&b.binary, "gamehall", "", "the `program` to measure (default: a build of this checkout)")
	flag.StringVar(&b.earlier, "earlier", "", "another build of the `program` to compare it with, in place of the peers")
	flag.DurationVar(&b.window, "for", 10*time.Second, "how long to measure each server, up to a minute")
	flag.IntVar(&b.rounds, "rounds", 3, "how many times to compare, up to 9; the median is reported")
	flag.Float64Var(&b.scale, "scale", 1, "the share of the usual load to apply, up to 4")
	flag.BoolVar(&b.byTurns, "by-turns", false, "run gamehall and its peer one after the other, and not at once")
	flag.Parse()
	if err := b.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(1)
	}
}

type trial struct {
	name string
	run  func(context.Context) error
}

// choose returns the trials with some names, or all of them for none.
func (b *bench) choose(names []string) ([]trial, error) {
	all := []trial{{"cards", b.cards}, {"frames", b.frames}, {"idle", b.idle}, {"smooth", b.smooth}, {"stored", b.stored}, {"postgres", b.postgres}, {"league", b.league}}
	if b.earlier != "" {
		all = []trial{{"cards", b.earlierActions}, {"frames", b.earlierFrames}, {"simulators", b.earlierSimulators}}
	}
	if len(names) == 0 {
		return all, nil
	}
	var chosen []trial
	for _, name := range names {
		i := slices.IndexFunc(all, func(t trial) bool { return t.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no trial %q; they are cards, frames, idle, smooth, stored, postgres and league, or with -earlier, cards, frames and simulators", name)
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

func (b *bench) run(names []string) error {
	trials, err := b.choose(names)
	if err != nil {
		return err
	}
	if b.window <= 0 || b.window > time.Minute || b.rounds < 1 || b.rounds > 9 || b.scale <= 0 || b.scale > 4 {
		return errors.New("a flag is out of its range; see -help")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	// In the checkout, because the system's temporary folder may be in memory and not on a disk.
	b.scratch, err = os.MkdirTemp("bench", "scratch-")
	if err != nil {
		return fmt.Errorf("run it from the top of the checkout: %w", err)
	}
	defer os.RemoveAll(b.scratch)
	if b.binary == "" {
		b.binary = filepath.Join(b.scratch, "gamehall")
		if out, err := exec.CommandContext(ctx, "go", "build", "-ldflags=-w", "-o", b.binary, "./cmd/gamehall").CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, out)
		}
	}
	for _, t := range trials {
		if err := cmp.Or(t.run(ctx), ctx.Err()); err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
	}
	return nil
}

func (b *bench) scaled(count int) int { return max(int(float64(count)*b.scale), 1) }
