package autopilot

import (
	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// distances are how many cells lie between each cell and the nearest pellet.
type distances [entity.Cells]int16

const unreachable = entity.Cells

func (t *distances) measure(s *pacman.State) {
	maze := s.Maze()
	pellets := s.Pellets()
	queue := make([]entity.Cell, 0, entity.Cells)
	for c := range entity.Cell(entity.Cells) {
		t[c] = unreachable
		if pellets.Has(c) {
			t[c] = 0
			queue = append(queue, c)
		}
	}
	for i := 0; i < len(queue); i++ {
		c := queue[i]
		for d := range entity.Direction(4) {
			if next := c.Neighbour(d); maze.Exits(c).Has(d) && t[next] == unreachable {
				t[next] = t[c] + 1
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
		if s.Maze().Exits(at.Next).Has(d) && t[at.Next.Neighbour(d)] < t[at.Next] {
			return d
		}
	}
	return at.Facing
}
