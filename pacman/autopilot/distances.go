package autopilot

import (
	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// distances are how many cells lie between each cell and the nearest pellet.
type distances struct {
	steps [entity.MaxCells]int16
	queue [entity.MaxCells]entity.Cell
}

const unreachable = entity.MaxCells

func (t *distances) from(c entity.Cell) int { return int(t.steps[c.Index()]) }

func (t *distances) measure(s *pacman.State) {
	maze := s.Maze()
	queue := t.queue[:0]
	for c := range maze.Screen().Cells() {
		t.steps[c.Index()] = unreachable
		if s.HasPellet(c) {
			t.steps[c.Index()] = 0
			queue = append(queue, c)
		}
	}
	for i := 0; i < len(queue); i++ {
		c := queue[i]
		for d := range entity.Direction(4) {
			if !maze.Exits(c).Has(d) {
				continue
			}
			if next := c.Neighbour(d); t.from(next) == unreachable {
				t.steps[next.Index()] = t.steps[c.Index()] + 1
				queue = append(queue, next)
			}
		}
	}
}

// towardsPellet returns the way to the nearest pellet, whatever stands in it.
func (t *distances) towardsPellet(s *pacman.State, dice *chance.Dice) entity.Direction {
	// At over half a cell a frame he can overshoot the same turning for ever.
	if isFast(s) && dice.Roll(4) == 0 {
		return entity.Direction(dice.Roll(4))
	}
	at := s.PacMan()
	for d := range entity.Direction(4) {
		if s.Maze().Exits(at.Next).Has(d) && t.from(at.Next.Neighbour(d)) < t.from(at.Next) {
			return d
		}
	}
	return at.Facing
}
