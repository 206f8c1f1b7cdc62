package sandbox

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// programPath is where a program finds the copy of its files.
const programPath = "/bot"

// maxFiles bounds the kernel's memory for a program's files, which empty ones take too.
const maxFiles = 50_000

var (
	// writable are all on one small disk in memory.
	writable = []string{programPath, "/tmp", "/dev/shm"}
	devices  = []string{"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"}
	// deviceLinks are those that scripts expect.
	deviceLinks = map[string]string{"/dev/fd": "/proc/self/fd", "/dev/stdin": "fd/0", "/dev/stdout": "fd/1", "/dev/stderr": "fd/2"}
)

// buildFileSystem fills a new disk at the stage, and then makes it the keeper's root.
func buildFileSystem(o orders) error {
	unix.Umask(0o022)
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return err
	}
	if err := makeDisk(o.Stage, o.Program); err != nil {
		return err
	}
	for _, m := range o.View.Mounts {
		if err := m.apply(o.Stage); err != nil {
			return fmt.Errorf("%s: %w", m.Path, err)
		}
	}
	for _, device := range devices {
		if err := bind(device, o.Stage+device, 0); err != nil {
			return err
		}
	}
	// This /proc lists only the processes of the namespace.
	if err := unix.Mount("proc", o.Stage+"/proc", "proc", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, ""); err != nil {
		return fmt.Errorf("/proc: %w", err)
	}
	if err := changeRoot(o.Stage); err != nil {
		return err
	}
	return errors.Join(addLinks(o.View.Links), addLinks(deviceLinks))
}

// makeDisk copies a program's files to a disk in memory, and leaves it room for [MaxDisk] and [maxFiles] more.
func makeDisk(stage string, p Program) error {
	const flags = unix.MS_NOSUID | unix.MS_NODEV
	if err := unix.Mount("tmpfs", stage, "tmpfs", flags, "mode=755"); err != nil {
		return err
	}
	for _, folder := range append([]string{"/proc"}, writable...) {
		if err := os.MkdirAll(stage+folder, 0o755); err != nil {
			return err
		}
	}
	for to, from := range map[string]string{programPath: p.Files, CachePath: p.Cache} {
		if from == "" {
			continue
		}
		if err := os.CopyFS(stage+to, os.DirFS(from)); err != nil {
			return err
		}
	}
	for _, folder := range writable {
		if err := giveAway(stage + folder); err != nil {
			return err
		}
	}
	var disk unix.Statfs_t
	if err := unix.Statfs(stage, &disk); err != nil {
		return err
	}
	used := (disk.Blocks - disk.Bfree) * uint64(disk.Bsize)
	return unix.Mount("", stage, "", unix.MS_REMOUNT|flags, fmt.Sprintf("size=%d,nr_inodes=%d", used+MaxDisk, disk.Files-disk.Ffree+maxFiles))
}

func giveAway(folder string) error {
	return filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Lchown(path, nobody, nobody))
	})
}

const readOnly = unix.MOUNT_ATTR_RDONLY | unix.MOUNT_ATTR_NODEV

func (m mount) apply(stage string) error {
	if m.Shown {
		return bind(m.Path, stage+m.Path, readOnly)
	}
	info, err := os.Stat(m.Path)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return bind("/dev/null", stage+m.Path, readOnly)
	}
	// It has room only for the folders that lead to what is shown inside it.
	return unix.Mount("tmpfs", stage+m.Path, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, "mode=755,size=4096,nr_inodes=1024")
}

// bind shows a file or a folder at a second path.
func bind(from, to string, attributes uint64) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	if _, err = os.Stat(to); err != nil && info.IsDir() {
		err = os.MkdirAll(to, 0o755)
	} else if err != nil {
		err = errors.Join(os.MkdirAll(filepath.Dir(to), 0o755), os.WriteFile(to, nil, 0o644))
	}
	if err != nil {
		return err
	}
	if err := unix.Mount(from, to, "", unix.MS_BIND|unix.MS_REC, ""); err != nil {
		return err
	}
	return unix.MountSetattr(unix.AT_FDCWD, to, unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: attributes | unix.MOUNT_ATTR_NOSUID})
}

// changeRoot leaves no path to the machine's own files. pivot_root(2) explains the two dots.
func changeRoot(stage string) error {
	if err := os.Chdir(stage); err != nil {
		return err
	}
	if err := unix.PivotRoot(".", "."); err != nil {
		return err
	}
	if err := unix.Unmount(".", unix.MNT_DETACH); err != nil {
		return err
	}
	return os.Chdir("/")
}

// addLinks skips those that a mount has brought with it.
func addLinks(links map[string]string) error {
	for _, path := range slices.Sorted(maps.Keys(links)) {
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.Symlink(links[path], path)); err != nil {
			return err
		}
	}
	return nil
}

// pack writes the program's folder as a zip. It leaves out links, which could lead anywhere once unpacked.
func pack(to io.Writer) error {
	const maxKept, longestPath = 2 * MaxDisk, 2000
	var size int64
	err := filepath.Walk(programPath, func(path string, info fs.FileInfo, err error) error {
		if err == nil && (len(path) > longestPath || strings.Contains(path, `\`)) { // it might not unpack as it was
			return fmt.Errorf("the path %.100q is too long, or has a backslash", path)
		}
		if err != nil || info.IsDir() {
			return err
		}
		if !info.Mode().IsRegular() {
			return os.Remove(path)
		}
		size += info.Size() // a file with holes in it can be larger than the disk
		if size > maxKept {
			return fmt.Errorf("its files are over the limit of %d MiB", maxKept>>20)
		}
		return nil
	})
	if err != nil {
		return err
	}
	archive := zip.NewWriter(to)
	return errors.Join(archive.AddFS(os.DirFS(programPath)), archive.Close())
}
