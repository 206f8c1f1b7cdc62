package arena

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"gamehall/chance"
	"gamehall/internal/bots/process"
)

// This file is what a folder of results needs if a release began it. Its ledger has no seed
// and no rules, and its games' keys come from another hash of each bot.

// oldSeeds has the seed that was the default.
var oldSeeds = seeds{Seed: chance.Number(1), AreOld: true}

const oldSeedsWarning = "an earlier gamehall began this folder, so its deals can be worked out from its replays; for marks, choose a new --out"

// old is [seeds.forGame] as it was.
func (s seeds) old(label string, round int) chance.Seed {
	seed := s.Seed
	if label != "" {
		names := sha256.Sum256([]byte(label))
		seed = seed.Branch(binary.BigEndian.Uint64(names[:]))
	}
	return seed.Branch(uint64(round))
}

// oldRules returns the version that one of the folder's replays has, or 0.
func (c *contest) oldRules() int {
	for _, name := range slices.Sorted(maps.Keys(c.ledger.games)) {
		if file, err := c.readReplay(&game{name: name}); err == nil && file.Game == c.Setup.MatchName() {
			return file.Rules
		}
	}
	return 0
}

// oldVersion is empty for an exec: bot, as its old hash missed the modules that it imports.
func oldVersion(e *entry, class string) string {
	hash := sha256.New()
	switch s := e.submission; {
	case e.BuiltIn != nil:
		fmt.Fprintln(hash, "[] true")
	case s == nil || s.Entry == "" || s.Problem != nil:
		return ""
	default:
		root, _ := filepath.EvalSymlinks(filepath.Join(class, s.Entry)) // a path that is not there adds nothing
		main := filepath.Base(s.Main)
		if info, err := os.Stat(root); err == nil && !info.IsDir() {
			main = s.Entry
		}
		fmt.Fprintf(hash, "%q true\n", oldWords(main, s.RunWords()))
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			isLitter := err == nil && path != root && isOldLitter(entry.Name())
			if err != nil || isLitter && entry.IsDir() {
				return fs.SkipDir
			}
			if !isLitter {
				process.AddFile(hash, strings.TrimPrefix(path, root), path)
			}
			return nil
		})
	}
	return hex.EncodeToString(hash.Sum(nil))[:16]
}

func isOldLitter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"}, name)
}

// oldWords returns the command that a main file was run with.
func oldWords(main string, now []string) []string {
	file := "." + string(filepath.Separator) + main
	interpreters := map[string]string{".py": "python3", ".js": "node", ".java": "java"}
	if runtime.GOOS == "windows" {
		interpreters[".py"] = "python"
	}
	if interpreter := interpreters[strings.ToLower(filepath.Ext(main))]; interpreter != "" {
		return []string{interpreter, file}
	}
	if strings.EqualFold(main, "command.txt") {
		return now
	}
	return []string{file}
}

// removeOldPages takes away those that quoted the bots, and would now go out of date.
func (c *contest) removeOldPages() error {
	page := filepath.Join(c.Out, pageName)
	if text, _ := os.ReadFile(page); !c.seeds.AreOld || !strings.Contains(string(text), "Tournament results · gamehall") { // it may be gone already
		return nil
	}
	return errors.Join(os.Remove(page), os.RemoveAll(filepath.Join(c.Out, watchFolder)))
}
