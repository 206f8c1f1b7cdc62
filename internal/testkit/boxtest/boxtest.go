// Package boxtest is for tests that isolate a program, which not every machine can.
package boxtest

import (
	"os"
	"runtime"
	"testing"

	"gamehall/internal/bots/sandbox"
	"gamehall/internal/testkit/expect"
)

// Missing returns why this machine has no sandbox, or nil. In CI on Linux, that fails the test.
func Missing(t testing.TB) error {
	t.Helper()
	_, err := sandbox.New(t.Context(), sandbox.Options{Stage: t.TempDir()})
	if runtime.GOOS == "linux" && os.Getenv("CI") != "" {
		expect.NoError(t, err)
	}
	return err
}

// Need skips a test if this machine has no sandbox.
func Need(t testing.TB) {
	t.Helper()
	if err := Missing(t); err != nil {
		t.Skip(err)
	}
}
