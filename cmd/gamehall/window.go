//go:build !nowindow

package main

import "gamehall/internal/games/pacman/window"

var playInWindow = window.Play
