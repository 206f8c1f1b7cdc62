// Package web is the browser client: plain ES modules, CSS and SVG, embedded
// just as they are written.
package web

import "embed"

// Files holds the pages, and the folders that are served under /static/.
//
//go:embed *.html art css js
var Files embed.FS
