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
