package window

import (
	"image"

	"gamehall/internal/games/pacman/view"
	"gamehall/pacman"
)

// sizeFor returns the size at which the window opens. It is the brief's, unless some level's maze needs more.
// Then its cells are as large as the brief's, or as near to that as the display allows.
func sizeFor(setup *pacman.Setup, display image.Point) image.Point {
	briefs := image.Pt(view.WholeScreen.Width, view.WholeScreen.Height)
	needed := briefs
	for _, maze := range setup.Mazes() {
		stage := view.StageOf(maze)
		needed.X = max(needed.X, stage.Width)
		needed.Y = max(needed.Y, stage.Height)
	}
	if needed == briefs {
		return briefs
	}
	room := display.Mul(9).Div(10) // the rest is for a title bar and a task bar
	cells := needed.Div(view.FontSize)
	cell := min(view.FontSize, room.X/cells.X, room.Y/cells.Y)
	return cells.Mul(max(cell, 1))
}
