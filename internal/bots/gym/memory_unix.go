//go:build unix

package gym

import (
	"os"

	"golang.org/x/sys/unix"
)

// shareMemory returns memory that Python can open by the same name, which is an
// empty file's. It lasts until the program ends.
func shareMemory(name string, size int) ([]byte, error) {
	file, err := os.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	// Writing the zeros turns a full disk into an error here, and not a crash later.
	if _, err := file.Write(make([]byte, size)); err != nil {
		return nil, err
	}
	return unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
}
