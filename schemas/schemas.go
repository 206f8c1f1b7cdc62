// Package schemas has JSON Schemas of the files that people write, for editors.
// They describe the clean form; the readers forgive more.
package schemas

import "embed"

// Files holds pacman.schema.json, cards.schema.json and position.schema.json.
//
//go:embed *.json
var Files embed.FS
