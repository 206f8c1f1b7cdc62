//go:build !linux

package e2e

// sharedMemoryIsSmall is false, because Chromium uses /dev/shm only on Linux.
func sharedMemoryIsSmall() bool { return false }
