//go:build linux

// Load measures gamehall's server beside boardgame.io and Colyseus. It starts every
// server itself, on loopback, and stops by itself. Run it from the top of the
// checkout, after "npm ci --prefix bench":
//
//	go run ./bench/load [flags] [cards] [frames] [idle] [smooth] [stored]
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
	binary, scratch string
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

func (b *bench) run(names []string) (err error) {
	trials := map[string]func(context.Context) error{"cards": b.cards, "frames": b.frames, "idle": b.idle, "smooth": b.smooth, "stored": b.stored}
	if len(names) == 0 {
		names = []string{"cards", "frames", "idle", "smooth", "stored"}
	}
	if slices.ContainsFunc(names, func(name string) bool { return trials[name] == nil }) {
		return errors.New("the trials are cards, frames, idle, smooth and stored")
	}
	if b.window <= 0 || b.window > time.Minute || b.rounds < 1 || b.rounds > 9 || b.scale <= 0 || b.scale > 4 {
		return errors.New("a flag is out of its range; see -help")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	// In the checkout, because the system's temporary folder may be in memory and not on a disk.
	if b.scratch, err = os.MkdirTemp("bench", "scratch-"); err != nil {
		return fmt.Errorf("run it from the top of the checkout: %w", err)
	}
	defer os.RemoveAll(b.scratch)
	if b.binary == "" {
		b.binary = filepath.Join(b.scratch, "gamehall")
		if out, err := exec.CommandContext(ctx, "go", "build", "-o", b.binary, "./cmd/gamehall").CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, out)
		}
	}
	for _, name := range names {
		if err := cmp.Or(trials[name](ctx), ctx.Err()); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (b *bench) scaled(count int) int { return max(int(float64(count)*b.scale), 1) }
