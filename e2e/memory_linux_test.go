package e2e

import "syscall"

// sharedMemoryIsSmall reports whether Chromium could fill /dev/shm, and crash. Docker gives it only 64 MB.
func sharedMemoryIsSmall() bool {
	const enough = 2 << 30
	var room syscall.Statfs_t
	err := syscall.Statfs("/dev/shm", &room)
	return err != nil || room.Bavail*uint64(room.Bsize) < enough
}
