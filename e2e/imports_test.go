package e2e

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"
)

// forbidden holds the arrows of docs/architecture.md. Each rule is a pattern of
// packages, and a pattern of what they must not import.
var forbidden = []struct{ packages, imports string }{
	// The rules have no clock, I/O or randomness of their own, and know nothing of the program around them.
	{`^(pacman|tactics|source|chance)`, `^(time|os|net|log|crypto|math/rand$|gamehall/(internal|web|cmd))`},
	{`^(pacman|tactics|source)`, `^math/rand`},
	{`^pacman/entity`, `^gamehall`},
	{`^pacman/(factory|command|observer)`, `^gamehall/pacman($|/[^e])`},

	// The hall knows no game and no bot, and its layers point down.
	{`^internal/hall`, `^gamehall/(pacman|tactics|internal/(games|bots|cli)|cmd)`},
	{`^internal/hall/record`, `^(database/sql|net|os|gamehall/internal)`},
	{`^internal/hall/store`, `^gamehall/internal/hall/(match|server)`},
	{`^internal/hall/match`, `^(net/http|gamehall/internal/hall/server)`},

	// Nor do the bots' packages or the shared commands know a game.
	{`^internal/(bots|cli)`, `^gamehall/(pacman|tactics|internal/games|cmd)`},
	{`^internal/bots$`, `^(time|os|net|gamehall/internal/(bots/|hall/[^r]))`},
	{`^internal/bots/rating`, `^(os|net|gamehall/internal/(bots/|hall|files))`},
	{`^internal/bots/(arena|process|sandbox|submissions|gym)`, `^(net/http|gamehall/internal/hall/(store|match|server))`},
	{`^internal/bots/sandbox`, `^gamehall`},
	// No student's code runs on a league's server.
	{`^internal/(bots/(league|hosted)|hall/\w+)$`, `^os/exec`},

	// A student's back end, and the referee, bring no database or server with them.
	{`^(backend|internal/games/tactics/referee)`, `^gamehall/internal/(hall|bots|cli)`},
	{`^backend/protocol`, `^(time|os|net|log|gamehall/(internal|web))`},
	{`^examples/backend`, `^gamehall/internal`},

	// Neither game knows the other.
	{`^(internal/games/)?pacman`, `^gamehall/(internal/games/)?tactics`},
	{`^(internal/games/)?tactics`, `^gamehall/(internal/games/)?pacman`},

	// Within a game, what plays and what describes are pure, and only live and routes meet the server.
	{`^internal/games/\w+/(play|view|sprites|draft|coach|balance)`, `^(time|os|net|log|math/rand|gamehall/internal/hall/(store|match|server)|gamehall/internal/(bots|files))`},
	{`^internal/games/\w+/(course|window|episode|report|\w+files)`, `^gamehall/internal/hall/(store|match|server)`},
	{`^internal/games/\w+/([^w]|window)`, `/(routes|wiring)$`},
	{`^(internal/hall|internal/games/tactics|internal/games/pacman/([^w]|wiring)|internal/(bots|cli)|cmd|pacman|tactics)`, `/ebiten/v2$`},
}

// importsByPackage returns what each package of the module imports, leaving out its tests.
func importsByPackage(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	expect.NoError(t, filepath.WalkDir("..", func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if entry.Name() == ".git" || entry.Name() == "node_modules" {
			return fs.SkipDir
		}
		if found, _ := build.ImportDir(folder, 0); len(found.GoFiles) > 0 {
			imports[strings.TrimPrefix(filepath.ToSlash(folder), "../")] = found.Imports
		}
		return nil
	}))
	return imports
}

func TestImportsPointOneWay(t *testing.T) {
	t.Parallel()
	all := importsByPackage(t)
	for _, rule := range forbidden {
		packages, banned := regexp.MustCompile(rule.packages), regexp.MustCompile(rule.imports)
		applied := false
		for name, imports := range all {
			if !packages.MatchString(name) {
				continue
			}
			applied = true
			for _, imported := range imports {
				if banned.MatchString(imported) {
					t.Errorf("%s imports %s", name, imported)
				}
			}
		}
		if !applied {
			t.Errorf("no package matches %s", rule.packages)
		}
	}
}
