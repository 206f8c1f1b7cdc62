package process

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// IsLitter reports whether a name is of something that tools leave behind, and is no part of a bot.
func IsLitter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"}, name)
}

// Version returns a hash that changes with the command, or with anything in some files and folders.
func (c Command) Version(paths ...string) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %t\n", c.Words, c.Problem == nil)
	for _, root := range paths {
		root, _ = filepath.EvalSymlinks(root) // a path that is not there adds nothing
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil: // what cannot be read here cannot be read by the bot either
				return fs.SkipDir
			case path != root && IsLitter(entry.Name()) && entry.IsDir():
				return fs.SkipDir
			case path == root || !IsLitter(entry.Name()):
				addFile(hash, strings.TrimPrefix(path, root), path)
			}
			return nil
		})
	}
	return hex.EncodeToString(hash.Sum(nil))[:16]
}

func addFile(hash io.Writer, name, path string) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	fmt.Fprintf(hash, "%q %d\n", filepath.ToSlash(name), info.Size())
	_, _ = io.Copy(hash, file) // half a file gives another version, which does no harm
}

// Files returns those that the command names.
func (c Command) Files() (paths []string) {
	for _, path := range c.Words {
		if !filepath.IsAbs(path) {
			path = filepath.Join(c.Folder, path)
		}
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			paths = append(paths, path)
		}
	}
	return paths
}
