// Package sprites is Pac-Man's art, drawn once and shared by the window and the
// browser.
package sprites

import "sync"

// Instance returns the one sprite sheet; this is the Singleton pattern. The
// sheet is costly to draw, wanted by every display and never changed, so
// sharing it is safe. A game is none of those: one process runs thousands.
func Instance() *Sheet { return instance() }

var instance = sync.OnceValue(drawSheet)
