//go:build !unix

package server

// openFileLimit is a million, because Windows has no limit that a server would meet.
func openFileLimit() int { return 1 << 20 }
