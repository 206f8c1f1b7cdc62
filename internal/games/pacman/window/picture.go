package window

import (
	"image"
	"reflect"
	"time"

	"gamehall/internal/games/pacman/view"
	"gamehall/pacman"
)

// A still picture is painted again this often, because a window that has been uncovered may be blank.
const repaintAfter = 250 * time.Millisecond

// A picture is all that decides how the window looks.
type picture struct {
	size    image.Point
	maze    *pacman.Maze
	pellets pacman.CellSet
	actors  []view.Item
	overlay view.Overlay
}

// A painting is a picture and when it was painted.
type painting struct {
	picture picture
	at      time.Time
}

// stillShows reports whether the window can be left as it is. With no GPU, painting it for every display frame fills a core.
func (p painting) stillShows(wanted picture, now time.Time) bool {
	return now.Sub(p.at) < repaintAfter && reflect.DeepEqual(p.picture, wanted)
}
