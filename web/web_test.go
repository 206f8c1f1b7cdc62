package web

import (
	"io/fs"
	"regexp"
	"testing"
	"testing/fstest"
)

func TestTheVersionChangesWithAnyFilesNameOrContent(t *testing.T) {
	version := func(name, content string) string {
		return versionOf(fstest.MapFS{"index.html": {}, name: {Data: []byte(content)}})
	}
	first := version("js/tactics/main.js", "one")
	if again := version("js/tactics/main.js", "one"); again != first {
		t.Errorf("the same files are %s and %s", first, again)
	}
	if version("js/tactics/main.js", "two") == first {
		t.Error("new content keeps the version")
	}
	if version("js/pacman/main.js", "one") == first {
		t.Error("a new name keeps the version")
	}
}

func TestEveryPageAsksForScriptsAndStyleSheetsByVersion(t *testing.T) {
	pages, err := fs.Glob(Files, "*.html")
	if err != nil || len(pages) == 0 {
		t.Fatal("there are no pages:", err)
	}
	for _, name := range pages {
		html, err := Files.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if found := regexp.MustCompile(`static/(js|css)/[^"]*`).Find(html); found != nil {
			t.Errorf("%s asks for %s, which a browser cannot keep", name, found)
		}
	}
}

// inStyleSheets returns how often each match of a pattern's first group occurs in all the CSS.
func inStyleSheets(t *testing.T, pattern string) map[string]int {
	counts := map[string]int{}
	err := fs.WalkDir(Files, "css", func(name string, _ fs.DirEntry, err error) error {
		css, _ := Files.ReadFile(name) // a folder has no content
		for _, found := range regexp.MustCompile(pattern).FindAllSubmatch(css, -1) {
			counts[string(found[1])]++
		}
		return err
	})
	if err != nil || len(counts) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return counts
}

func TestColoursAndBreakpointsAreNamedOnce(t *testing.T) {
	for colour, count := range inStyleSheets(t, `[ (](#[0-9a-f]{6}|#[0-9a-f]{3})[0-9a-f]{0,2}[;,) ]`) {
		if count > 1 {
			t.Errorf("%s is written %d times; name it in base.css", colour, count)
		}
	}
	for size := range inStyleSheets(t, `\((?:m..-)?((?:width|height)\W+\d+px)\)`) {
		if !regexp.MustCompile(`^(width\W+(600|960)|height\W+520)px$`).MatchString(size) {
			t.Errorf("%s is not one of the breakpoints in base.css", size)
		}
	}
}
