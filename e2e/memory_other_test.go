//go:build !linux

package e2e

import "os/exec"

// sharedMemoryIsSmall is false, because Chromium uses /dev/shm only on Linux.
func sharedMemoryIsSmall() bool { return false }

// endWithTheTests does nothing, as only Linux can.
func endWithTheTests(*exec.Cmd) {}
