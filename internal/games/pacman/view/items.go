// Package view describes what a display of Pac-Man shows: which sprite goes
// where, and what the text says. Displays only draw the description.
package view

import (
	"math"
	"slices"

	"gamehall/internal/games/pacman/sprites"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// An Item is a sprite and where its centre goes.
type Item struct {
	Sprite sprites.Name
	X, Y   float64
}

func inCell(sprite sprites.Name, c entity.Cell) Item {
	return Item{sprite, c.Centre().X.Pixels(), c.Centre().Y.Pixels()}
}

// Actors returns Pac-Man and then the ghosts, or none on an end screen.
func Actors(s *pacman.State) []Item { return AppendActors(make([]Item, 0, 1+s.GhostCount()), s) }

// AppendActors adds the [Actors] to a list.
func AppendActors(actors []Item, s *pacman.State) []Item {
	if s.Phase().Ended() {
		return actors
	}
	player := s.PlayerFrame()
	actors = append(actors, Item{sprites.PacMan(player.Sprite), player.X, player.Y})
	step := 0
	if s.Phase() == pacman.Playing {
		step = s.FrameNumber() / 6 % 2
	}
	// Frightened ghosts flash white when the fright is nearly over.
	const flashFrames, flashEvery = 60, 6
	white := s.FrightLeft() < flashFrames && s.FrightLeft()/flashEvery%2 == 1
	for g := range s.GhostFrames() {
		var sprite sprites.Name
		switch g.Mode {
		case pacman.Scatter, pacman.Chase:
			sprite = sprites.Ghost(g.Kind, g.Dir, step)
		case pacman.Frightened:
			sprite = sprites.Frightened(white, step)
		case pacman.Waiting:
			sprite = sprites.Eyes
		}
		actors = append(actors, Item{sprite, g.X, g.Y})
	}
	return actors
}

// Cut reports whether the actors jumped between frames in two phases rather than
// walked, so that a display must not glide from one to the other.
func Cut(from, to pacman.Phase) bool { return from != to && to != pacman.Playing }

// Glide returns the actors part of the way from one frame to the next. One who
// goes through a tunnel takes the short way, and one who is eaten does not glide.
func Glide(screen entity.Screen, from, to []Item, part float64) []Item {
	along := func(a, b, size float64) float64 {
		way := b - a - size*math.Round((b-a)/size)
		return math.Mod(a+way*part+size, size)
	}
	between := slices.Clone(to)
	for i := range between {
		if to[i].Sprite != sprites.Eyes {
			between[i].X = along(from[i].X, to[i].X, screen.Width().Pixels())
			between[i].Y = along(from[i].Y, to[i].Y, screen.Height().Pixels())
		}
	}
	return between
}
