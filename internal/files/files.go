// Package files finds and reads users' files on disk, for the parsers that do
// no I/O of their own.
package files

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

	"gamehall/pacman"
	"gamehall/source"
	"gamehall/tactics"
)

// Read returns a file's content, stopping just past the size limit so that a
// huge or endless file is refused quickly.
func Read(name string) ([]byte, error) { return ReadUpTo(source.MaxSize, name) }

// ReadUpTo is [Read] for a kind of file with a size limit of its own.
func ReadUpTo(limit int64, name string) ([]byte, error) { return read(limit, name, os.Open) }

func read(limit int64, name string, open func(string) (*os.File, error)) ([]byte, error) {
	f, err := open(name)
	if err != nil {
		return nil, plain(err)
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder")
	}
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	return data, plain(err)
}

// plain drops the operation and path from an error, as the report has the path.
func plain(err error) error {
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

// Setup reads a Pac-Man config and its map.
func Setup(name string) (*pacman.Setup, source.Problems) {
	return Parse(name, func(name string, data []byte) (*pacman.Setup, source.Problems) {
		return pacman.ParseSetup(name, data, MapsNear(name))
	})
}

// MapsNear looks for a map relative to a config, then as written, then by its
// base name beside the config. Real configs name their map from the root of a
// Java project, or from another machine.
func MapsNear(config string) pacman.MapFinder {
	return func(written string) (string, []byte, error) {
		folder := filepath.Dir(config)
		var tried []string
		for _, name := range []string{
			filepath.Join(folder, filepath.FromSlash(written)),
			filepath.FromSlash(written),
			filepath.Join(folder, path.Base(written)),
		} {
			if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
				data, err := Read(name)
				if err != nil {
					err = fmt.Errorf("cannot read the map %s: %w", name, err)
				}
				return name, data, err
			}
			if !slices.Contains(tried, name) {
				tried = append(tried, name)
			}
		}
		return "", nil, fmt.Errorf("cannot find the map %.200q; looked for %.600s", written, strings.Join(tried, " and "))
	}
}

// Cards reads a card file on top of the built-in set.
func Cards(name string) (*tactics.CardSet, source.Problems) {
	return Parse(name, tactics.Builtin().Extend)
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
	if err = errors.Join(err, f.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
