package pacman

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"gamehall/pacman/entity"
)

// ErrOtherMaze is the cause when [State.Rebuild] is given the view of another setup's game.
var ErrOtherMaze = errors.New("the view is of another maze")

// A writtenView is what [State.Rebuild] reads of a [View].
type writtenView struct {
	Frame, Level, Score, Lives int
	Phase                      string
	PacMan                     writtenMover
	Ghosts                     []writtenMover
	Maze                       []string
	Memory                     *Memory
}

type writtenMover struct {
	X, Y   float64
	Dir    entity.Direction
	Sprite string
	Mode   string
	Corner [2]int
}

// Rebuild returns a state that agrees with a [View] in JSON, so that a bot can search.
//
// A view has no timers, unless it is a [FullView]. They are kept from s if it is at the view's
// frame, as it is when a bot has played its own last key on it, and run on if the view is later
// in the same life. Otherwise each is taken to have just begun. The setup and the dice are always those of s.
func (s *State) Rebuild(view []byte) (State, error) {
	var v writtenView
	if err := json.Unmarshal(view, &v); err != nil {
		return State{}, fmt.Errorf("this is not a view of Pac-Man: %w", err)
	}
	switch {
	case v.Phase != Ready.String() && v.Phase != Playing.String():
		return State{}, fmt.Errorf("the view must be of a game that is still going, but its phase is %.40q", v.Phase)
	case v.Lives < 1 || v.Frame < 0 || v.Frame > MaxFrames:
		return State{}, fmt.Errorf("no game has %d lives at frame %d", v.Lives, v.Frame)
	case v.Level < 1 || v.Level > len(s.setup.levels):
		return State{}, fmt.Errorf("%w: there is no level %d", ErrOtherMaze, v.Level)
	}
	r := *s
	inStep := s.frame == v.Frame && s.LevelNumber() == v.Level && s.phase.String() == v.Phase
	if !inStep && !r.runTimersTo(&v) {
		r.restartTimers(&v)
	}
	r.score = v.Score
	r.lives = v.Lives
	if err := r.readPellets(&v); err != nil {
		return State{}, err
	}
	var err error
	r.pacMan, err = v.PacMan.mover(r.maze.screen)
	if err != nil {
		return State{}, err
	}
	if r.pacMan != s.pacMan || !inStep { // a view does not show his key, but he has been going his own way
		r.wanted = r.pacMan.Facing
	}
	for i, g := range v.Ghosts {
		if err := r.readGhost(i, g); err != nil {
			return State{}, err
		}
	}
	if v.Memory != nil {
		return r, r.recall(v.Memory)
	}
	return r, nil
}

// runTimersTo lets time pass until a later view, and reports whether it can have come of that. It
// cannot if a life, a level or a power pellet has gone since, as those set the timers afresh.
func (s *State) runTimersTo(v *writtenView) bool {
	if v.Phase != Playing.String() || v.Frame <= s.frame || v.Level != s.LevelNumber() || v.Lives != s.lives {
		return false
	}
	if s.interrupted || s.phase.Ended() || s.hasPowerPelletNotIn(v) {
		return false
	}
	if s.phase == Ready {
		s.begin(Playing, s.phaseBegan+ReadyFrames)
	}
	for s.frame < v.Frame {
		s.frame++
		if s.frame > s.modeEnds {
			s.changeMode()
		}
	}
	return s.frame >= s.phaseBegan && s.mouthOpen() == (v.PacMan.Sprite != "closed")
}

func (s *State) hasPowerPelletNotIn(v *writtenView) bool {
	return slices.ContainsFunc(s.maze.layout.Pellets, func(pellet entity.Pellet) bool {
		return pellet.Power && s.pellets.Has(pellet.At) && !v.hasPellet(pellet.At)
	})
}

func (v *writtenView) hasPellet(at entity.Cell) bool {
	return at.Row() < len(v.Maze) && at.Column() < len(v.Maze[at.Row()]) && v.Maze[at.Row()][at.Column()] != floor
}

// restartTimers moves to a view's level and frame. READY! is at its end, where a bot is asked.
func (s *State) restartTimers(v *writtenView) {
	s.frame = v.Frame
	s.levelIndex = v.Level - 1
	s.beginLevel()
	s.takePlaces(v.Frame + 1 - ReadyFrames)
	if v.Phase == Ready.String() {
		return
	}
	s.begin(Playing, v.Frame)
	if v.PacMan.Sprite == "closed" {
		s.phaseBegan -= mouthFrames
	}
}

func (s *State) readPellets(v *writtenView) error {
	if len(v.Maze) != s.maze.screen.Rows() || len(v.Ghosts) != len(s.activeGhosts()) {
		return ErrOtherMaze
	}
	s.pellets = CellSet{}
	s.pelletsLeft = 0
	for _, pellet := range s.maze.layout.Pellets {
		if v.hasPellet(pellet.At) {
			s.pellets.add(pellet.At)
			s.pelletsLeft++
		}
	}
	if !slices.Equal(v.Maze, s.maze.rowsWith(&s.pellets)) {
		return ErrOtherMaze
	}
	return nil
}

func (s *State) readGhost(i int, w writtenMover) error {
	mover, err := w.mover(s.maze.screen)
	if err != nil {
		return err
	}
	g := &s.ghosts[i]
	if g.Mover != mover {
		g.Mover = mover
		g.underWay = mover != entity.StartAt(s.maze.layout.Ghosts[i].Start)
	}
	for c, at := range s.maze.corners {
		if w.Corner == [2]int{int(at.X / entity.Pixel), int(at.Y / entity.Pixel)} {
			g.corner = corner(c)
		}
	}
	if s.modeOf(g).String() == w.Mode {
		return nil
	}
	g.frightened = false
	g.waitsUntil = 0
	switch w.Mode {
	case Scatter.String():
		s.assumeMode(Scatter)
	case Chase.String():
		s.assumeMode(Chase)
	case Waiting.String():
		g.waitsUntil = int32(s.frame + waitFrames)
	case Frightened.String():
		g.frightened = true
		if !s.inFright {
			s.inFright = true
			s.mode = Scatter
			s.modeEnds = s.frame + s.level.Frightened.Frames
			s.ghostPoints = firstGhostPoints
		}
	default:
		return fmt.Errorf("%.40q is not a ghost's mode", w.Mode)
	}
	return nil
}

// assumeMode begins a mode, unless the ghosts that are not frightened are in it already.
func (s *State) assumeMode(m Mode) {
	if s.mode != m {
		s.beginMode(m, s.frame+1)
	}
}

// mover works out which centre a mover is heading for.
func (w writtenMover) mover(screen entity.Screen) (entity.Mover, error) {
	if w.X < 0 || w.X >= screen.Width().Pixels() || w.Y < 0 || w.Y >= screen.Height().Pixels() {
		return entity.Mover{}, fmt.Errorf("(%v, %v) is off the screen", w.X, w.Y)
	}
	distance := func(pixels float64) entity.Distance {
		return entity.Distance(math.Round(pixels * float64(entity.Pixel)))
	}
	at := screen.Wrap(entity.Point{X: distance(w.X), Y: distance(w.Y)})
	cell := screen.CellOf(at)
	centre := cell.Centre()
	gap := max(at.X-centre.X, centre.X-at.X, at.Y-centre.Y, centre.Y-at.Y)
	switch {
	case at.Plus(w.Dir, gap) == centre:
		return entity.Mover{At: at, Ahead: gap, Next: cell, Facing: w.Dir}, nil
	case centre.Plus(w.Dir, gap) == at:
		return entity.Mover{At: at, Ahead: entity.CellSize - gap, Next: cell.Neighbour(w.Dir), Facing: w.Dir}, nil
	default:
		return entity.Mover{}, fmt.Errorf("nobody can go %v at (%v, %v)", w.Dir, w.X, w.Y)
	}
}
