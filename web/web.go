// Package web is the browser client: plain ES modules, CSS and SVG, embedded
// just as they are written.
package web

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
)

// Files holds the pages, and the folders that are served under /static/.
//
//go:embed *.html art css js
var Files embed.FS

// Pages are the HTML files. Each takes the parts that all have from shared.html.
var Pages = template.Must(template.ParseFS(Files, "*.html"))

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
