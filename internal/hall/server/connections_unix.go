//go:build unix

package server

import "syscall"

// openFileLimit returns how many file descriptors this process may have, up to a million.
func openFileLimit() int {
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) // it fails only for an unknown resource
	return int(min(limit.Cur, 1<<20))
}
