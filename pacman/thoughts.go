package pacman

import (
	"slices"

	"gamehall/pacman/entity"
)

// longestRoute is how many cells of a ghost's way a [Thought] gives.
const longestRoute = 24

// A Thought is what a ghost means to do. It tells nothing that a player could not work out.
type Thought struct {
	Kind entity.GhostKind
	Mode Mode
	// Target is where it aims. It may be off the screen.
	Target entity.Point
	// Route is the cells that it would pass if its target stood still, starting with its next.
	// A ghost that is frightened or waiting has neither a target nor a route.
	Route []entity.Cell
}

// Thoughts returns each ghost's, in the order of the map.
func (s *State) Thoughts() []Thought {
	thoughts := make([]Thought, len(s.activeGhosts()))
	for i, g := range s.activeGhosts() {
		t := Thought{Kind: g.kind, Mode: s.modeOf(&g)}
		if t.Mode == Scatter || t.Mode == Chase {
			t.Target = s.target(&g)
			t.Route = s.route(g, t.Target)
		}
		thoughts[i] = t
	}
	return thoughts
}

// route walks a copy of a ghost until it reaches its target, or comes round to where it has been.
func (s *State) route(g ghost, target entity.Point) []entity.Cell {
	screen := s.maze.screen
	var route []entity.Cell
	for len(route) < longestRoute && !slices.Contains(route, g.Next) {
		route = append(route, g.Next)
		ways := s.waysOpen(&g)
		if ways == 0 || screen.Holds(target) && screen.CellOf(target) == g.Next {
			break
		}
		g.Depart(nearestWay(g.Next, ways, target))
		g.underWay = true
	}
	return route
}

// ModeLeft returns the ghosts' mode, and for how many more frames of play it lasts.
func (s *State) ModeLeft() (mode Mode, frames int) {
	mode = s.mode
	if s.inFright {
		mode = Frightened
	}
	return mode, min(s.modeEnds-s.frame, s.level.Stint(mode).Frames)
}
