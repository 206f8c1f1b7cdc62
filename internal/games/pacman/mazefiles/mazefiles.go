// Package mazefiles finds Pac-Man's configs and maps on disk, and says what they hold.
package mazefiles

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gamehall/internal/files"
	"gamehall/internal/games/pacman/draft"
	"gamehall/pacman"
	"gamehall/source"
)

// Setup reads a Pac-Man config and its map.
func Setup(name string) (*pacman.Setup, source.Problems) {
	return files.Parse(name, func(name string, data []byte) (*pacman.Setup, source.Problems) {
		if problems := Foreign(name, data); problems != nil {
			return nil, problems
		}
		return pacman.ParseSetup(name, data, MapsNear(name))
	})
}

// Foreign returns the one thing to say of a file from another Pac-Man, or nil for any other file.
func Foreign(name string, data []byte) source.Problems {
	format := draft.FormatOf(data)
	if format == "" {
		return nil
	}
	return source.Errorf(source.Start(name), "this is %s; convert it with: gamehall import %s DIR", format, name)
}

// Import converts a file from another Pac-Man.
func Import(name string) (*draft.Import, source.Problems) {
	return files.Parse(name, func(name string, data []byte) (*draft.Import, source.Problems) {
		return draft.Convert(name, data, MapsNear(name))
	})
}

// Write puts a draft's files in a folder, and returns their paths. If any is there already, it writes none.
func Write(folder string, d draft.Draft) (paths []string, err error) {
	written := d.Files()
	names := slices.Sorted(maps.Keys(written))
	for _, name := range names {
		paths = append(paths, filepath.Join(folder, name))
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return nil, fmt.Errorf("%s is there already, so nothing was written; choose another folder", filepath.Join(folder, name))
		}
	}
	for i, name := range names {
		if err := files.WriteNew(paths[i], []byte(written[name])); err != nil {
			return nil, err
		}
	}
	return paths, nil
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
				data, err := files.Read(name)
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
