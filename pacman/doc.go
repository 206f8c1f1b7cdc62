// Package pacman is the rules of Pac-Man, with its config and map formats.
//
// A [Setup] is a config and its maze. A [State] is one moment of a game on it:
// a small value that is cheap to copy, and that [State.Step] advances by one
// frame with no clock, I/O or allocation. The same setup, seed and keys always
// give the same game. A [Game] wraps a state for a display to observe.
//
// There is one frame counter, and every timer is a stored frame number.
// Distances are whole thousandths of a pixel. A frame's distance is spent in
// legs from one cell centre to the next, which is why no turn, pellet or touch
// is missed at any speed.
//
// It follows a university brief rather than the arcade machine: a change of
// mode does not turn ghosts round, there is no ghost house, fruit or extra
// life, and a game is won by clearing the levels that the config lists.
package pacman
