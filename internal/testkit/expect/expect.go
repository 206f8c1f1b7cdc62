// Package expect has the checks that many tests share. It imports nothing of
// gamehall's, so that a test of pure code does not have to link the server.
package expect

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// NoError ends a test if there is an error.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Equal fails a test unless a value is the one wanted.
func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// Lacks fails a test if a text has any of some parts.
func Lacks(t testing.TB, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%s has %q: %.2000s", what, part, text)
		}
	}
}

// Installed returns a program's path. Without it the test is skipped, except in CI, where none may be.
func Installed(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	NoError(t, err)
	return path
}

// Contains fails a test unless a text has each of some parts.
func Contains(t testing.TB, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q: %.2000s", what, part, text)
		}
	}
}
