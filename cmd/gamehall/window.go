//go:build !nowindow

package main

import "gamehall/internal/window"

var playInWindow = window.Play
