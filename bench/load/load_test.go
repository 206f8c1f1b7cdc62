//go:build linux

package main

import (
	"os"
	"testing"
	"time"
)

// A whole run at a small scale shows that the clients still speak each server's protocol. It checks no figure.
func TestEveryTrialRunsAndStopsByItself(t *testing.T) {
	t.Chdir("../..")
	if os.Getenv("CI") == "" {
		t.Skip(`this needs the peers, from "npm ci --prefix bench", so it runs only when CI is set`)
	}
	b := bench{window: 400 * time.Millisecond, rounds: 1, scale: 0.005}
	if err := b.run(nil); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(b.scratch); err == nil {
		t.Error("the scratch folder was left behind")
	}
}
