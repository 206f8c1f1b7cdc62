// Package screen describes what a display of Pac-Man shows: which sprite goes
// where, and what the text says. Displays only draw the description.
package screen

import (
	"strconv"

	"gamehall/internal/sprites"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// The size of the screen, in pixels.
const (
	Width  = int(entity.Width / entity.Pixel)
	Height = int(entity.Height / entity.Pixel)
)

// An Item is a sprite and where its centre goes.
type Item struct {
	Sprite sprites.Name
	X, Y   float64
}

// MarshalJSON writes [sprite, x, y], as many are sent for each frame.
func (i Item) MarshalJSON() ([]byte, error) {
	b := append(strconv.AppendQuote(append(make([]byte, 0, 48), '['), string(i.Sprite)), ',')
	b = append(strconv.AppendFloat(b, i.X, 'f', -1, 64), ',')
	return append(strconv.AppendFloat(b, i.Y, 'f', -1, 64), ']'), nil
}

func inCell(sprite sprites.Name, c entity.Cell) Item {
	return Item{sprite, c.Centre().X.Pixels(), c.Centre().Y.Pixels()}
}

// Scenery is the part of a maze that stands still.
type Scenery struct {
	Walls []Item `json:"walls"`
	// Pellets are all that a level starts with.
	Pellets []Item `json:"pellets"`
	cells   []entity.Cell
}

// SceneryOf describes a maze.
func SceneryOf(maze *pacman.Maze) *Scenery {
	s, layout := &Scenery{Walls: []Item{}}, maze.Layout()
	for _, wall := range layout.Walls {
		s.Walls = append(s.Walls, inCell(sprites.Wall(wall.Arms), wall.At))
	}
	for _, pellet := range layout.Pellets {
		s.Pellets, s.cells = append(s.Pellets, inCell(sprites.Pellet, pellet.At)), append(s.cells, pellet.At)
	}
	return s
}

// Among returns the indexes in Pellets of those that are in one set and not in another.
func (s *Scenery) Among(in, notIn pacman.CellSet) (indexes []int) {
	if in == notIn {
		return nil
	}
	for i, c := range s.cells {
		if in.Has(c) && !notIn.Has(c) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Actors returns Pac-Man and then the ghosts, or none on an end screen.
func Actors(s *pacman.State) []Item {
	f := s.Frame()
	actors := make([]Item, 0, 1+len(f.Ghosts))
	if f.PacMan != nil {
		actors = append(actors, Item{sprites.PacMan(f.PacMan.Sprite), f.PacMan.X, f.PacMan.Y})
	}
	step := 0
	if f.Phase == pacman.Playing {
		step = f.Frame / 6 % 2
	}
	for _, g := range f.Ghosts {
		actors = append(actors, Item{sprites.Ghost(g.Kind, g.Dir, step), g.X, g.Y})
	}
	return actors
}

// Cut reports whether the actors jumped between two states rather than walked,
// so that a display must not glide from one to the other.
func Cut(from, to *pacman.State) bool {
	return from.Phase() != to.Phase() && to.Phase() != pacman.Playing
}
