package autopilot

import (
	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/command"
	"gamehall/pacman/entity"
)

const (
	// horizon is for how many moves Pac-Man must outlive a pellet for it to be safe.
	horizon = 24
	// The frames that one choice may simulate, to find a pellet and to get away.
	huntFrames = 16_000
	fleeFrames = 8_000
)

// A pilot goes for the pellet that it can eat soonest and outlive, and runs
// away while there is none. It finds both by playing on copies of the game.
type pilot struct{}

func (pilot) Choose(s *pacman.State, dice *chance.Dice) command.Command {
	x := searches.Get().(*search)
	defer searches.Put(x)
	x.sight = horizon
	x.distances.measure(s)

	root := *s
	root.Reroll(dice)
	// Some pellets are never safe, and a lost life is better than a game without end.
	if int64(s.PhaseFrames())*int64(s.Pace()) > maxCautiousDistance(s.Maze()) && s.Phase() == pacman.Playing {
		return command.Move(x.distances.towardsPellet(s, dice))
	}
	if key, ok := x.hunt(&root); ok {
		return command.Move(key)
	}
	return command.Move(x.flee(&root, x.distances.towardsPellet(s, dice)))
}

// maxCautiousDistance returns how far he goes on one life before he stops minding the ghosts.
// It is many times what clearing the maze takes.
func maxCautiousDistance(maze *pacman.Maze) int64 {
	const onTheBriefsScreen = 4_000 * int64(entity.CellSize)
	return onTheBriefsScreen * int64(maze.Screen().CellCount()) / int64(entity.BriefScreen().CellCount())
}
