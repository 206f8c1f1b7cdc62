package e2e

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Each rule is a pattern of packages, and a pattern of what they must not import.
var forbidden = map[string]string{
	// The rules have no clock, I/O or randomness of their own, and know nothing of the program around them.
	`^(pacman|tactics|source|chance)`:      `^(time|os|net|log|crypto|math/rand$|gamehall/(internal|web|cmd))`,
	`^(pacman|tactics|source)`:             `^math/rand`,
	`^pacman`:                              `^gamehall/tactics`,
	`^tactics`:                             `^gamehall/pacman`,
	`^pacman/entity`:                       `^gamehall`,
	`^pacman/(factory|command|observer)`:   `^gamehall/pacman($|/[^e])`,
	`^internal/(presenter|protocol)`:       `^(time|net|os)`,
	`^internal/hall/store`:                 `^gamehall/(pacman|tactics|internal)`,
	`^(internal/[^w]|cmd|pacman|tactics)`:  `/ebiten/v2$`,
	`^(internal/(match|presenter|screen))`: `^gamehall/internal/server|websocket`,
}

func TestImportsPointOneWay(t *testing.T) {
	applied := map[string]bool{}
	must(t, filepath.WalkDir("..", func(folder string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(filepath.ToSlash(folder), "../")
		if err != nil || !entry.IsDir() {
			return err
		}
		if name == ".git" || name == "node_modules" {
			return fs.SkipDir
		}
		found, _ := build.ImportDir(folder, 0) // a folder with no Go has no imports
		for packages, imports := range forbidden {
			for _, imported := range found.Imports {
				if !regexp.MustCompile(packages).MatchString(name) {
					continue
				}
				if applied[packages] = true; regexp.MustCompile(imports).MatchString(imported) {
					t.Errorf("%s imports %s", name, imported)
				}
			}
		}
		return nil
	}))
	if len(applied) != len(forbidden) {
		t.Errorf("only these rules met a package: %v", applied)
	}
}
