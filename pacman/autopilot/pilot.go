package autopilot

import (
	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/command"
	"gamehall/pacman/entity"
)

// A pilot heads for the nearest pellet.
type pilot struct{}

func (pilot) Choose(s *pacman.State, _ *chance.Dice) command.Command {
	maze, pellets, from := s.Setup().Maze(), s.Pellets(), s.PacMan().Next
	var first [entity.Cells]entity.Direction
	var seen [entity.Cells]bool
	seen[from] = true
	for queue := []entity.Cell{from}; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		for d := range entity.Direction(4) {
			next := c.Neighbour(d)
			if !maze.Exits(c).Has(d) || seen[next] {
				continue
			}
			seen[next], first[next] = true, first[c]
			if c == from {
				first[next] = d
			}
			if pellets.Has(next) {
				return command.Move(first[next])
			}
			queue = append(queue, next)
		}
	}
	return command.Move(s.PacMan().Facing)
}
