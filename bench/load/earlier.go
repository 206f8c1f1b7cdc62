//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
)

// earlierActions and earlierFrames compare this gamehall's server with another build's.
func (b *bench) earlierActions(ctx context.Context) error {
	if err := b.besideEarlier(ctx, "Card game actions per CPU-second, as our page asks", 200, playLeanCards); err != nil {
		return err
	}
	return b.besideEarlier(ctx, "Card game actions per CPU-second, in full batches", 200, playFullCards)
}

func (b *bench) earlierFrames(ctx context.Context) error {
	return b.besideEarlier(ctx, "Pac-Man frames per CPU-second", 500, playGamehallPacMan)
}

func (b *bench) besideEarlier(ctx context.Context, what string, matches int, play client) error {
	n := b.scaled(matches)
	ours := b.rate(ctx, b.startGamehall(b.binary), n, play)
	theirs := b.rate(ctx, b.startGamehall(b.earlier), n, play)
	return b.compare(fmt.Sprintf("%s, %d matches", what, n), "earlier", ours, theirs)
}

// earlierSimulators compares this gamehall's simulators with another build's.
func (b *bench) earlierSimulators(ctx context.Context) error {
	for _, work := range []struct {
		what  string
		games int
		args  []string
	}{
		{"Card game actions per CPU-second, in random playouts", 50_000, []string{"tactics"}},
		{"Pac-Man frames per CPU-second, one kind of ghost", 30_000, []string{"pacman"}},
		{"Pac-Man frames per CPU-second, four kinds of ghost", 30_000, []string{"pacman", "--maze", "tunnels"}},
	} {
		games := fmt.Sprint(b.scaled(work.games))
		args := slices.Concat([]string{"arena"}, work.args, []string{"--bot", "random", "--jobs", "1", "--json", "--games", games})
		ours := func() (float64, error) { return stepsPerCPUSecond(onFirstCore(ctx, b.binary, args)) }
		theirs := func() (float64, error) { return stepsPerCPUSecond(onFirstCore(ctx, b.earlier, args)) }
		if err := b.compare(work.what, "earlier", ours, theirs); err != nil {
			return err
		}
	}
	return nil
}

// onFirstCore makes both sides share one core, because two cores may run at different speeds.
func onFirstCore(ctx context.Context, program string, args []string) *exec.Cmd {
	return exec.CommandContext(ctx, "taskset", slices.Concat([]string{"--cpu-list", "0", program}, args)...)
}

func stepsPerCPUSecond(arena *exec.Cmd) (float64, error) {
	printed, err := arena.Output()
	if err != nil {
		return 0, fmt.Errorf("%s: %w", arena, err)
	}
	var report struct{ Steps float64 }
	err = json.Unmarshal(printed, &report)
	spent := arena.ProcessState.UserTime() + arena.ProcessState.SystemTime()
	return report.Steps / spent.Seconds(), err
}
