package pacman

import (
	"gamehall/chance"
	"gamehall/pacman/entity"
)

// A State is one moment of a game. Copy it by assignment; states that are
// equal by == play on alike.
type State struct {
	setup *Setup
	level *Level // the one at levelIndex
	maze  *Maze  // and its maze
	dice  chance.Dice

	frame       int
	phaseBegan  int // the first frame of the phase
	modeEnds    int // the last frame of the mode, or of the fright
	ghostPoints int // for the next ghost eaten
	lastBonus   int // for the last ghost eaten
	levelIndex  int
	score       int
	lives       int
	pelletsLeft int

	rules uint8 // see RulesVersion
	phase Phase
	// interrupted is set by the frame that loses a life or clears a level; the
	// next frame acts on it.
	interrupted bool
	inFright    bool
	mode        Mode // of the ghosts that are not frightened
	wanted      entity.Direction
	pacMan      entity.Mover
	pellets     CellSet
	ghosts      [MaxGhosts]ghost
}

// Start returns a game before its first frame, under the newest rules.
func Start(setup *Setup, seed chance.Seed) State { return start(RulesVersion, setup, seed) }

func start(rules uint8, setup *Setup, seed chance.Seed) State {
	s := State{rules: rules, setup: setup, dice: seed.Dice(), lives: setup.lives, wanted: entity.Left}
	s.beginLevel()
	s.takePlaces(1)
	return s
}

// Steer makes d the way that Pac-Man goes as soon as he can. It replaces any
// turn that is waiting.
func (s *State) Steer(d entity.Direction) { s.wanted = d & 3 }

// Step plays one frame. Once the game is [State.Finished] it does nothing.
func (s *State) Step() { s.StepWith(Guides{}) }

// StepWith is [State.Step], with something other than the rules to choose at each [Fork].
func (s *State) StepWith(guides Guides) {
	if s.Finished() {
		return
	}
	s.frame++
	if s.phase == Ready && s.frame < min(s.phaseBegan+ReadyFrames, MaxFrames) {
		return
	}
	if s.phase != Playing || s.interrupted || s.frame > MaxFrames {
		s.changePhase()
		if s.phase != Playing {
			return
		}
	}
	var trail trail
	if s.frame > s.modeEnds {
		s.changeMode()
	}
	s.movePacMan(&trail, guides.PacMan)
	caught := s.moveGhosts(&trail, guides.Ghosts)
	if caught {
		s.lives--
	}
	if caught || s.pelletsLeft == 0 {
		s.interrupt()
	}
}

// Stop makes the next frame the first of GAME OVER, with the score and the lives as they are.
func (s *State) Stop() { s.begin(GameOver, s.frame+1) }

// Stopped reports whether the game is over although Pac-Man had lives and time left.
func (s *State) Stopped() bool {
	return s.phase == GameOver && s.lives > 0 && s.phaseBegan <= MaxFrames
}

// interrupt forgets the keys now, so that one pressed before the first frame
// of READY! still counts.
func (s *State) interrupt() {
	s.interrupted = true
	s.wanted = entity.Left
}

func (s *State) changePhase() {
	cleared := s.pelletsLeft == 0
	switch {
	case s.phase.Ended():
	case cleared && s.levelIndex == len(s.setup.levels)-1:
		s.begin(Won, s.frame)
	case s.lives == 0, s.frame > MaxFrames:
		s.begin(GameOver, s.frame)
	case cleared:
		s.levelIndex++
		s.beginLevel()
		s.takePlaces(s.frame)
	case s.interrupted:
		s.takePlaces(s.frame)
	case s.phase == Ready && s.frame == s.phaseBegan+ReadyFrames:
		s.begin(Playing, s.frame)
	}
}

func (s *State) begin(p Phase, first int) {
	s.phase = p
	s.phaseBegan = first
	s.interrupted = false
}

func (s *State) beginLevel() {
	s.level = &s.setup.levels[s.levelIndex]
	if maze := s.setup.mazes[s.levelIndex]; s.maze == nil || !maze.looksLike(s.maze) {
		s.meetGhosts(maze)
	}
	s.maze = s.setup.mazes[s.levelIndex]
	s.pellets = s.maze.pellets
	s.pelletsLeft = len(s.maze.layout.Pellets)
}

// meetGhosts brings on the ghosts of a new maze. A plain one keeps its corner for as long as the maze stays.
func (s *State) meetGhosts(maze *Maze) {
	s.ghosts = [MaxGhosts]ghost{}
	for i, g := range maze.layout.Ghosts {
		s.ghosts[i] = ghost{kind: g.Kind, corner: namedCorners[g.Kind]}
		if g.Kind == entity.PlainGhost {
			s.ghosts[i].corner = corner(s.dice.Roll(len(maze.corners)))
		}
	}
}

// takePlaces puts everyone at their start for a READY! from the given frame.
func (s *State) takePlaces(first int) {
	s.begin(Ready, first)
	s.beginMode(Scatter, first+ReadyFrames)
	s.pacMan = entity.StartAt(s.maze.layout.PacMen[0].Start)
	for i := range s.activeGhosts() {
		s.sendHome(i)
	}
}

func (s *State) activeGhosts() []ghost { return s.ghosts[:len(s.maze.layout.Ghosts)] }

// Setup returns what the game is played on.
func (s *State) Setup() *Setup { return s.setup }

// Maze returns the maze of the present level.
func (s *State) Maze() *Maze { return s.maze }

// FrameNumber returns the last frame played. Frames count from 1.
func (s *State) FrameNumber() int { return s.frame }

// Phase returns the phase of the last frame played.
func (s *State) Phase() Phase { return s.phase }

// Interrupted reports whether the last frame lost a life or cleared a level.
func (s *State) Interrupted() bool { return s.interrupted }

// Finished reports whether an end screen has shown for its full time.
func (s *State) Finished() bool { return s.phase.Ended() && s.frame >= s.phaseBegan+EndFrames-1 }

// Score returns the points so far.
func (s *State) Score() int { return s.score }

// Lives returns the lives left, the one in play included.
func (s *State) Lives() int { return s.lives }

// LevelNumber returns the level's place in the config, from 1.
func (s *State) LevelNumber() int { return s.levelIndex + 1 }

// Pellets returns the cells that still hold a pellet.
func (s *State) Pellets() CellSet { return s.pellets }

// HasPellet reports whether a cell still holds one.
func (s *State) HasPellet(c entity.Cell) bool { return s.pellets.Has(c) }

// PelletsLeft returns how many pellets remain in this level.
func (s *State) PelletsLeft() int { return s.pelletsLeft }

// PacMan returns where he is and which way he faces.
func (s *State) PacMan() entity.Mover { return s.pacMan }

// Wanted returns the way that Pac-Man will go as soon as he can.
func (s *State) Wanted() entity.Direction { return s.wanted }
