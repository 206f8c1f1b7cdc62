package pacman

import "gamehall/pacman/entity"

// This file is tuning, and holds no rule. Most frames only carry everyone a little further,
// so several can be played as one long one. docs/performance.md has the gain.

// Leap does what some calls of [State.Step] would, and returns how many: at least one, and
// at most the limit. It goes past no frame that changes the phase or interrupts the game, and
// stops as soon as the game is [State.Deciding].
func (s *State) Leap(limit int) (frames int) {
	limit = min(limit, MaxFrames-1-s.frame)
	switch {
	case limit <= 1 || s.interrupted:
	case s.phase == Ready:
		frames = min(limit, s.phaseBegan+ReadyFrames-1-s.frame)
	case s.phase == Playing:
		frames = s.quietFramesOfPacMan(min(limit, s.modeEnds-s.frame))
		frames = s.quietFramesOfGhosts(frames)
	}
	if frames <= 1 {
		s.Step()
		return 1
	}
	s.frame += frames
	if s.phase == Playing {
		s.moveEveryone(entity.Distance(frames))
	}
	return frames
}

// quietFramesOfPacMan returns how many of some frames he walks for before his next decision.
// There are none if he may do more on the way than eat an ordinary pellet.
func (s *State) quietFramesOfPacMan(frames int) int {
	m := &s.pacMan
	speed := s.level.PacManSpeed
	// He keeps to the lane that runs from Next in this direction, so he can eat only at its two ends.
	along := m.Facing.Reverse()
	distance := m.Ahead
	switch {
	case s.wanted == m.Facing.Reverse() && !m.OnCentre():
		distance = entity.CellSize - m.Ahead
	case m.Ahead >= speed:
	case s.maze.Exits(m.Next).Has(s.wanted):
		along = s.wanted
		distance += entity.CellSize
	case s.maze.Exits(m.Next).Has(m.Facing):
		along = m.Facing
		distance += entity.CellSize
	default:
		return 0
	}
	if s.pelletsLeft <= 2 || s.hasPowerPellet(m.Next) || s.hasPowerPellet(m.Next.Neighbour(along)) {
		return 0
	}
	return min(frames, int(distance/speed))
}

func (s *State) hasPowerPellet(c entity.Cell) bool { return s.maze.power.Has(c) && s.pellets.Has(c) }

// quietFramesOfGhosts returns for how many of some frames no ghost can touch Pac-Man,
// or has a choice that depends on where the others are, or on who rolls the dice first.
func (s *State) quietFramesOfGhosts(frames int) int {
	count := entity.Distance(frames)
	for i := range s.activeGhosts() {
		g := &s.ghosts[i]
		if count <= 1 || s.waiting(g) {
			return 0
		}
		speed := s.level.Stint(s.modeOf(g)).Speed
		room := s.maze.screen.Gap(g.At, s.pacMan.At) - entity.CellSize
		count = framesWithin(room, speed+s.level.PacManSpeed, count)
		if g.frightened || s.mode == Chase {
			straight := g.Ahead
			if s.waysOpen(g).Count() == 1 {
				straight += entity.CellSize
			}
			count = framesWithin(straight, speed, count)
		}
	}
	return int(count)
}

// framesWithin returns how many of some frames at a speed fit into a distance.
func framesWithin(distance, speed, frames entity.Distance) entity.Distance {
	if frames*speed <= distance {
		return frames
	}
	return distance / speed
}

func (s *State) moveEveryone(frames entity.Distance) {
	s.walkPacMan(frames*s.level.PacManSpeed, new(trail), nil)
	for i := range s.activeGhosts() {
		g := &s.ghosts[i]
		distance := frames * s.level.Stint(s.modeOf(g)).Speed
		if !g.Coast(distance, s.maze.size) {
			s.moveGhost(i, distance, false, nil)
		}
	}
}
