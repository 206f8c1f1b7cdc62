// Package files reads and writes users' files on disk, for the parsers that do
// no I/O of their own.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"gamehall/source"
)

// Read returns a file's content, stopping just past the size limit so that a
// huge or endless file is refused quickly.
func Read(name string) ([]byte, error) { return ReadUpTo(source.MaxSize, name) }

// ReadUpTo is [Read] for a kind of file with a size limit of its own.
func ReadUpTo(limit int64, name string) ([]byte, error) { return read(limit, name, os.Open) }

// ReadInFolder is [Read] for a name that must not lead out of a folder, even by a symbolic link.
func ReadInFolder(folder, name string) ([]byte, error) {
	return read(source.MaxSize, name, func(name string) (*os.File, error) { return os.OpenInRoot(folder, name) })
}

func read(limit int64, name string, open func(string) (*os.File, error)) ([]byte, error) {
	f, err := open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder")
	}
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	return data, withoutPath(err)
}

// withoutPath drops the operation and path from an error, as the report has the path.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Parse reads a file and gives it to a parser.
func Parse[T any](name string, parse func(name string, data []byte) (T, source.Problems)) (value T, problems source.Problems) {
	data, err := Read(name)
	if err != nil {
		return value, source.Errorf(source.Start(name), "cannot read the file: %v", err)
	}
	return parse(name, data)
}

// WriteNew writes a file unless there is one, and leaves no half of it behind.
func WriteNew(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	err = errors.Join(err, f.Close())
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// Count says how many of something a file holds, such as "1 life" or "3 lives".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
