package ghostbots

import (
	"slices"

	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// hunter takes the way that leaves Pac-Man the least room. So the ghosts close in from
// different sides, rather than queue behind him. A ghost that is too far off to take any room
// from him goes by the shortest path.
func hunter(s *pacman.State, fork pacman.Fork, _ *chance.Dice) (best entity.Direction) {
	var others []step
	for i := range s.GhostCount() {
		if ghost, mode := s.Ghost(i); i != fork.Ghost && mode != pacman.Frightened {
			others = append(others, step{ghost.Next, ghost.Facing, 0})
		}
	}
	fromOthers := ghostDistances(s.Maze(), others)

	ghost, _ := s.Ghost(fork.Ghost)
	leastRoom := far
	leastDistance := far
	for way := range fork.Ways.All() {
		fromThis := ghostDistances(s.Maze(), []step{{ghost.Next.Neighbour(way), way, 1}})
		room := roomOf(s, fromOthers, fromThis)
		distance := fromThis[s.PacMan().Next.Index()]
		if room < leastRoom || room == leastRoom && distance < leastDistance {
			best = way
			leastRoom = room
			leastDistance = distance
		}
	}
	return best
}

// far is more than any distance, or any room.
const far = 1 << 20

// A step is somebody's arrival at a cell, so many cells from where they are now.
type step struct {
	at       entity.Cell
	facing   entity.Direction
	distance int
}

// ghostDistances returns how far the nearest of some ghosts is from each cell. A ghost cannot
// turn back, so the search enters each cell once from each side.
func ghostDistances(maze *pacman.Maze, queue []step) []int {
	distances := slices.Repeat([]int{far}, maze.Screen().CellCount())
	entered := make([]entity.Ways, len(distances))
	for i := 0; i < len(queue); i++ {
		now := queue[i]
		distances[now.at.Index()] = min(distances[now.at.Index()], now.distance)
		for way := range maze.GhostWays(now.at, now.facing).All() {
			next := now.at.Neighbour(way)
			if !entered[next.Index()].Has(way) {
				entered[next.Index()] = entered[next.Index()].With(way)
				queue = append(queue, step{next, way, now.distance + 1})
			}
		}
	}
	return distances
}

// roomOf counts the cells that Pac-Man is nearer to than any ghost is. Those with a pellet count for more.
func roomOf(s *pacman.State, fromOthers, fromThis []int) (room int) {
	const pelletWorth = 3
	maze := s.Maze()
	start := s.PacMan().Next
	reached := make([]bool, maze.Screen().CellCount())
	reached[start.Index()] = true
	for queue := []step{{at: start}}; len(queue) > 0; queue = queue[1:] {
		now := queue[0]
		// A ghost in the next cell is near enough to touch him.
		if min(fromOthers[now.at.Index()], fromThis[now.at.Index()]) <= now.distance+1 {
			continue
		}
		room++
		if s.HasPellet(now.at) {
			room += pelletWorth
		}
		for way := range maze.Exits(now.at).All() {
			if next := now.at.Neighbour(way); !reached[next.Index()] {
				reached[next.Index()] = true
				queue = append(queue, step{next, way, now.distance + 1})
			}
		}
	}
	return room
}
