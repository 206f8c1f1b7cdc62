//go:build nowindow

package main

import (
	"errors"

	"gamehall/internal/games/pacman/sprites"
	"gamehall/pacman"
)

// The window loads the system's graphics libraries, so only a build without it can be static.
func playInWindow(*pacman.Game, sprites.Supplied) error {
	return errors.New("this is the server build of gamehall, which has no window")
}
