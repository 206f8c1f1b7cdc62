package process

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Frozen is a copy of a program's sources, which goes on playing as it is while its author edits them.
type Frozen struct {
	// Command runs the copy, and Version is its hash.
	Command Command
	Version string

	sources *Sources
	// scratch holds folder, which is the copy.
	scratch, folder string
	// copiedAt is when each file had last been changed, by its path within the folder. The copy has the same time.
	copiedAt map[string]time.Time
}

// Freeze copies a command's sources. The result must be closed.
//
// All else in their folder, and in those above it, is linked to. So the copy still finds
// node_modules, or a clone at ../gamehall.
func Freeze(c Command, s *Sources) (*Frozen, error) {
	scratch, err := os.MkdirTemp("", ".gamehall-bot")
	if err != nil {
		return nil, err
	}
	f := &Frozen{sources: s, scratch: scratch, copiedAt: map[string]time.Time{}}
	f.folder = f.mirrored(s.Folder)
	if err := f.fill(); err != nil {
		return nil, errors.Join(err, os.RemoveAll(scratch))
	}
	f.Version = s.versionIn(f.folder)

	start, _ := filepath.Abs(c.Folder) // it fails only if the present folder has gone
	f.Command = Command{Words: slices.Clone(c.Words), Folder: start}
	if start == s.Folder {
		f.Command.Folder = f.folder
	}
	named := c.namedFiles(start)
	for i, word := range c.Words {
		if _, isCopied := f.copiedAt[s.within(named[word])]; isCopied && (i > 0 || word != filepath.Base(word)) {
			f.Command.Words[i] = f.mirrored(named[word])
		} else if named[word] != "" && word != filepath.Base(word) { // such as the python of a venv
			f.Command.Words[i] = named[word]
		}
	}
	return f, nil
}

// mirrored returns the place in the scratch folder for a whole path.
func (f *Frozen) mirrored(path string) string {
	return filepath.Join(f.scratch, strings.TrimPrefix(path, filepath.VolumeName(path)))
}

func (f *Frozen) fill() error {
	if err := os.MkdirAll(f.folder, 0o700); err != nil {
		return err
	}
	for _, name := range f.sources.Files {
		changed, err := copyFile(filepath.Join(f.sources.Folder, name), filepath.Join(f.folder, name))
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) { // the bot could not read it either
			continue
		}
		if err != nil {
			return err
		}
		f.copiedAt[name] = changed
	}
	for _, name := range f.sources.others {
		if filepath.Base(name) != "__pycache__" { // Python would put the copy's compiled modules there
			f.link(filepath.Join(f.sources.Folder, name))
		}
	}
	for folder := f.sources.Folder; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		beside, _ := os.ReadDir(filepath.Dir(folder)) // what cannot be read here cannot be read by the bot either
		for _, entry := range beside {
			f.link(filepath.Join(filepath.Dir(folder), entry.Name()))
		}
	}
	return nil
}

// link does nothing if the place is taken, or cannot be linked from. A bot that needs it then says so.
func (f *Frozen) link(path string) {
	_ = os.MkdirAll(filepath.Dir(f.mirrored(path)), 0o700)
	_ = makeLink(path, f.mirrored(path))
}

// copyFile keeps a file's mode and its time, which it returns.
func copyFile(from, to string) (changed time.Time, err error) {
	info, err := os.Stat(from)
	if err != nil {
		return changed, err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return changed, err
	}
	err = errors.Join(os.MkdirAll(filepath.Dir(to), 0o755), os.WriteFile(to, data, info.Mode().Perm()), os.Chtimes(to, time.Time{}, info.ModTime()))
	return info.ModTime(), err
}

// SaveBack copies what the program has written, such as what it has learned, to its own folder.
// It never overwrites a file that has been changed there meanwhile.
func (f *Frozen) SaveBack() error {
	return filepath.WalkDir(f.folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || filepath.Base(filepath.Dir(path)) == "__pycache__" {
			return err
		}
		name, _ := filepath.Rel(f.folder, path) // it was found in there
		original := filepath.Join(f.sources.Folder, name)
		if changedAt(path).Equal(f.copiedAt[name]) || !changedAt(original).Equal(f.copiedAt[name]) {
			return nil
		}
		f.copiedAt[name], err = copyFile(path, original)
		return err
	})
}

// changedAt is the zero time for a file that is not there.
func changedAt(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// Close saves back, and then removes the copy. If saving fails the copy stays, so that nothing is lost.
func (f *Frozen) Close() error {
	if err := f.SaveBack(); err != nil {
		return err
	}
	return os.RemoveAll(f.scratch)
}
