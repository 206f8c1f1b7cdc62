package gym

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// shareMemory returns memory that Python can open by the same name. It lasts until the program ends.
func shareMemory(name string, size int) ([]byte, error) {
	wideName, err := windows.UTF16PtrFromString(name)
	if err != nil {
		return nil, err
	}
	mapping, err := windows.CreateFileMapping(windows.InvalidHandle, nil, windows.PAGE_READWRITE, 0, uint32(size), wideName)
	if err != nil {
		return nil, err
	}
	address, err := windows.MapViewOfFile(mapping, windows.FILE_MAP_WRITE, 0, 0, uintptr(size))
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, address)), size), nil
}
