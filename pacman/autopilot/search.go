package autopilot

import (
	"sync"

	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// A search is the working memory of one choice. A move in it is a key, and the
// frames up to the next time that a bot would be asked.
type search struct {
	framesLeft int // to simulate
	// sight is for how many moves ahead he looks for danger, up to the horizon.
	sight     int
	distances distances

	nodes  []node
	open   [maxDetour][]int // indexes of nodes, by their detour
	hunted visits

	line [horizon + 1]pacman.State // the way of escape being tried
	fled visits
}

// Searches are large, and nothing in one outlasts a choice.
var searches = sync.Pool{New: func() any { return new(search) }}

// visits are the times, from 0 to 63, at which Pac-Man has come to each cell
// from each side. The ghosts differ little between two such arrivals, so only
// the first is followed up.
type visits struct {
	times [entity.MaxCells][4]uint64
	// cells are the indexes of those visited, which are few.
	cells []int
}

func (v *visits) forget() {
	for _, cell := range v.cells {
		v.times[cell] = [4]uint64{}
	}
	v.cells = v.cells[:0]
}

// first records an arrival, and reports whether it is new.
func (v *visits) first(s *pacman.State, time int) bool {
	at := s.PacMan()
	v.cells = append(v.cells, at.Next.Index())
	times := &v.times[at.Next.Index()][at.Facing]
	before := *times
	*times |= 1 << time
	return *times != before
}

// move plays a move, and reports whether Pac-Man is known to live through it.
func (x *search) move(s *pacman.State, key entity.Direction) bool {
	lives := s.Lives()
	s.Steer(key)
	for x.framesLeft > 0 {
		x.framesLeft--
		s.Step()
		if s.Interrupted() || s.Phase().Ended() || s.Deciding() {
			return s.Lives() == lives && s.Phase() != pacman.GameOver
		}
	}
	return false
}

// keys returns the keys worth trying.
func keys(s *pacman.State) entity.Ways {
	if isFast(s) {
		return 1<<4 - 1
	}
	return s.Maze().Exits(s.PacMan().Next)
}

// isFast reports whether Pac-Man may be asked before he is in the cell ahead,
// so that its exits are not the only keys that matter.
func isFast(s *pacman.State) bool { return s.Pace() > entity.CellSize/2 }
