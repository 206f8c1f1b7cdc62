// Package web is the browser client: plain ES modules, CSS and SVG, embedded
// just as they are written.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"sync"
)

// Files holds the pages, and the folders that are served under /static/.
//
//go:embed *.html art css js
var Files embed.FS

// Pages are the HTML files. Each takes the parts that all have from shared.html.
var Pages = template.Must(template.New("").Funcs(template.FuncMap{"version": Version}).ParseFS(Files, "*.html"))

// Version changes whenever any of the files does. The pages put it in the addresses
// of their scripts and style sheets, so that a browser can keep those for good.
func Version() string { return cachedVersion() }

var cachedVersion = sync.OnceValue(func() string { return versionOf(Files) })

func versionOf(files fs.FS) string {
	hash := sha256.New()
	// Embedded files can always be read, and a folder adds only its name.
	_ = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := fs.ReadFile(files, name)
		fmt.Fprintf(hash, "%s %d %s", name, len(content), content)
		return nil
	})
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}

// Read returns a page with its shared parts, or any other file as it is.
func Read(name string) ([]byte, error) {
	page := Pages.Lookup(name)
	if page == nil {
		return fs.ReadFile(Files, name)
	}
	var html bytes.Buffer
	err := page.Execute(&html, nil)
	return html.Bytes(), err
}
