package process

import (
	"context"
	"fmt"
	"os/exec"
	"testing"
	"time"

	"gamehall/internal/bots"
	"gamehall/internal/testkit/expect"
)

// onOneCore starts a script that keeps to the first core that it may use.
const onOneCore = "import os, sys, time\nos.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n"

func askOnce(t *testing.T, script string, limit time.Duration) (took time.Duration, fault *bots.Fault) {
	python := expect.Installed(t, "/usr/bin/python3")
	script = onOneCore + "input()\nprint('ready', flush=True)\ninput()\n" + script + "\nprint('end', flush=True)"
	// The shell stays, so the clock must find the work in its child.
	p := Start(t.Context(), NewCommand("", "sh", "-c", `"$0" -S -c "$1"; exit`, python, script), Options{StartTimeout: time.Minute, Timeout: limit})
	defer p.Stop()
	_, fault = p.Show(t.Context(), 1, nil)
	expect.Equal(t, "its fault in starting", fault, nil)
	began := time.Now()
	_, fault = p.Show(t.Context(), 1, nil)
	return time.Since(began), fault
}

func work(seconds float64) string {
	return fmt.Sprintf("until = time.process_time() + %v\nwhile time.process_time() < until: pass", seconds)
}

func TestWaitingForACoreIsNotHeldAgainstABot(t *testing.T) {
	const limit = 300 * time.Millisecond
	ctx, stop := context.WithCancel(t.Context())
	for range 5 {
		other := exec.CommandContext(ctx, expect.Installed(t, "/usr/bin/python3"), "-S", "-c", onOneCore+work(3))
		expect.NoError(t, other.Start())
		t.Cleanup(func() { _ = other.Wait() })
	}
	took, fault := askOnce(t, work(0.15), limit)
	stop()
	expect.Equal(t, "its fault", fault, nil)
	expect.Equal(t, "its having been kept waiting", took > limit, true)
}

func TestWorkAndSleepAreBothHeldAgainstABot(t *testing.T) {
	for _, script := range []string{work(2), "time.sleep(20)", "for _ in range(2000): time.sleep(0.01)"} {
		_, fault := askOnce(t, script, 200*time.Millisecond)
		expect.Contains(t, script, fmt.Sprint(fault), "time-out of 200ms")
	}
}
