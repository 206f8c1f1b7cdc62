package submissions

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// The limits on one submission, with its archives unpacked.
const (
	maxBytes = 256 << 20
	maxFiles = 10_000
	// maxArchives is how many may be inside one another, and maxFolders is the same for folders.
	maxArchives = 3
	maxFolders  = 30
	maxPath     = 1000
	// maxInflated also counts what is left out of gzipped archives.
	maxInflated = 4 * maxBytes
)

var (
	errTooLarge     = errors.New("its files are over the limit")
	errTooManyBytes = fmt.Errorf("%w of %d MiB", errTooLarge, maxBytes>>20)
)

// unpackedMark ends the name of the folder that an archive is unpacked into. The archive stays
// beside it, as a program may read it: a model is often saved as a zip.
const unpackedMark = ".files"

// An unpacker copies one submission's files into its folder.
type unpacker struct {
	*Submission
	// root can reach nothing outside that folder.
	root            *os.Root
	bytes, inflated int64
	files           int
	folders         map[string]bool
}

func unpack(s *Submission, items []item) error {
	if err := os.MkdirAll(s.folder, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(s.folder)
	if err != nil {
		return err
	}
	defer root.Close()
	u := &unpacker{Submission: s, root: root, folders: map[string]bool{}}
	for _, i := range items {
		if err := u.add("", i, 0); err != nil {
			return err
		}
	}
	return nil
}

func isDocument(name string) bool {
	return slices.Contains([]string{".pdf", ".doc", ".docx", ".odt", ".rtf", ".ppt", ".pptx", ".html", ".mp4", ".mov", ".ipynb"}, extension(name))
}

// isVirtualEnvironment is true of what a student's own Python has installed, which would not run here.
func isVirtualEnvironment(file string) bool {
	return slices.ContainsFunc(strings.Split(file, "/"), func(name string) bool {
		return name == "venv" || name == ".venv" || name == "site-packages"
	})
}

// add copies an item into a folder, which is inside so many archives. A file that cannot be
// copied is left out. An error is either [errTooLarge] or a full disk.
func (u *unpacker) add(folder string, i item, depth int) error {
	if i.path == "" || strings.HasSuffix(i.path, "/") || isLitter(i.path) || isVirtualEnvironment(i.path) {
		return nil
	}
	u.files++
	if u.files+len(u.folders) > maxFiles {
		return fmt.Errorf("%w of %d files and folders", errTooLarge, maxFiles)
	}
	name := strings.ToValidUTF8(folder+i.path, "_")
	var err error
	switch {
	case !filepath.IsLocal(i.path):
		err = errors.New("its path leads out of its folder")
	case strings.Count(name, "/") > maxFolders || len(name) > maxPath:
		err = fmt.Errorf("its path is over the limit of %d folders or %d bytes", maxFolders, maxPath)
	case isDocument(name):
		err = errors.New(notAProgram)
	default:
		err = u.copy(name, i)
	}
	if err == nil && isArchive(name) {
		err = u.addArchive(name, depth+1)
	}
	if err == nil || errors.Is(err, errTooLarge) || errors.Is(err, syscall.ENOSPC) {
		return err
	}
	if ofPath, hasPath := errors.AsType[*fs.PathError](err); hasPath { // which would be the marker's
		err = ofPath.Err
	}
	u.leaveOut(shown(name), err.Error())
	return nil
}

// copy counts the bytes as they come, because an archive can lie about their number.
func (u *unpacker) copy(name string, i item) error {
	from, err := i.open()
	if err != nil {
		return err
	}
	defer from.Close()
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		u.folders[folder] = true
	}
	if err := u.root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	to, err := u.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	size, err := io.Copy(to, io.LimitReader(from, maxBytes-u.bytes+1))
	u.bytes += size
	err = errors.Join(err, to.Close())
	if u.bytes > maxBytes {
		return errTooManyBytes
	}
	if err != nil {
		return errors.Join(err, u.root.Remove(name))
	}
	return nil
}

func (u *unpacker) addArchive(name string, depth int) error {
	if depth > maxArchives {
		return fmt.Errorf("it is over the limit of %d archives inside one another", maxArchives)
	}
	file, err := u.root.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return u.openArchive(file, func(i item) error { return u.add(name+unpackedMark+"/", i, depth) })
}

// shown returns a path as its student would know it.
func shown(file string) string { return strings.ReplaceAll(file, unpackedMark+"/", "/") }
