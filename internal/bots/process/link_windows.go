package process

import (
	"os"

	"github.com/Microsoft/go-winio"
	"golang.org/x/sys/windows"
)

// makeLink makes a second path to a file or a folder. Most users may not make a symbolic link
// here, so a file gets a hard link and a folder a junction.
func makeLink(target, link string) error {
	if isRegular(target) {
		return os.Link(target, link)
	}
	if err := os.Mkdir(link, 0o700); err != nil {
		return err
	}
	folder, err := winio.OpenForBackup(link, windows.GENERIC_WRITE, 0, windows.OPEN_EXISTING)
	if err != nil {
		return err
	}
	defer folder.Close()
	junction := winio.EncodeReparsePoint(&winio.ReparsePoint{Target: target, IsMountPoint: true})
	var returned uint32
	return windows.DeviceIoControl(windows.Handle(folder.Fd()), windows.FSCTL_SET_REPARSE_POINT, &junction[0], uint32(len(junction)), nil, 0, &returned, nil)
}
