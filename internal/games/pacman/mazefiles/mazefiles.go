// Package mazefiles finds Pac-Man's configs and maps on disk, and says what they hold.
package mazefiles

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gamehall/internal/hall/files"
	"gamehall/pacman"
	"gamehall/source"
)

// Setup reads a Pac-Man config and its map.
func Setup(name string) (*pacman.Setup, source.Problems) {
	return files.Parse(name, func(name string, data []byte) (*pacman.Setup, source.Problems) {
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
