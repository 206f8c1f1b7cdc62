package pacman

import (
	"iter"

	"gamehall/pacman/entity"
)

// A Frame describes one moment of a game for people and other programs.
type Frame struct {
	Frame   int   `json:"frame"`
	Phase   Phase `json:"phase"`
	Level   int   `json:"level"`
	Score   int   `json:"score"`
	Lives   int   `json:"lives"`
	Pellets int   `json:"pellets"`
	// PacMan is nil, and Ghosts is empty, on the end screens.
	PacMan *PlayerFrame `json:"pacman"`
	Ghosts []GhostFrame `json:"ghosts"`
}

// A Position is a mover's centre in pixels, and the way it faces.
type Position struct {
	X   float64          `json:"x"`
	Y   float64          `json:"y"`
	Dir entity.Direction `json:"dir"`
	// GridPosition is present in a [View] only.
	*GridPosition
}

// A GridPosition is the cell that holds a mover's centre, counted from 0.
type GridPosition struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

// A PlayerFrame is Pac-Man in a [Frame].
type PlayerFrame struct {
	Position
	// Sprite is a direction, or "closed".
	Sprite string `json:"sprite"`
}

// A GhostFrame is a ghost in a [Frame].
type GhostFrame struct {
	Kind entity.GhostKind `json:"kind"`
	Position
	Mode   Mode   `json:"mode"`
	Corner [2]int `json:"corner"`
}

// A View is all that a player can see.
type View struct {
	Frame
	// Maze is the map's rows, with floor where a pellet has been eaten.
	Maze []string `json:"maze"`
}

// Frame describes the last frame played.
func (s *State) Frame() Frame { return s.describe(false) }

// View describes the last frame played, with the maze.
func (s *State) View() View { return View{s.describe(true), s.maze.rowsWith(&s.pellets)} }

func (s *State) describe(withCells bool) Frame {
	f := Frame{
		Frame: s.frame, Phase: s.phase, Level: s.LevelNumber(),
		Score: s.score, Lives: s.lives, Pellets: s.pelletsLeft,
		Ghosts: make([]GhostFrame, 0, len(s.activeGhosts())),
	}
	if s.phase.Ended() {
		return f
	}
	f.PacMan = new(s.playerFrame(withCells))
	for i := range s.activeGhosts() {
		f.Ghosts = append(f.Ghosts, s.ghostFrame(i, withCells))
	}
	return f
}

// PlayerFrame is Pac-Man's part of the [State.Frame]. Like [State.GhostFrames], it
// allocates nothing, and does not hide him on an end screen.
func (s *State) PlayerFrame() PlayerFrame { return s.playerFrame(false) }

// GhostFrames yields the ghosts' parts of the [State.Frame].
func (s *State) GhostFrames() iter.Seq[GhostFrame] {
	return func(yield func(GhostFrame) bool) {
		for i := range s.activeGhosts() {
			if !yield(s.ghostFrame(i, false)) {
				return
			}
		}
	}
}

func (s *State) playerFrame(withCell bool) PlayerFrame {
	f := PlayerFrame{position(s.pacMan, withCell), "closed"}
	if s.mouthOpen() {
		f.Sprite = s.pacMan.Facing.String()
	}
	return f
}

func (s *State) ghostFrame(i int, withCell bool) GhostFrame {
	g := &s.ghosts[i]
	at := s.maze.corners[g.corner]
	return GhostFrame{
		Kind: g.kind, Position: position(g.Mover, withCell), Mode: s.modeOf(g),
		Corner: [2]int{int(at.X / entity.Pixel), int(at.Y / entity.Pixel)},
	}
}

func position(m entity.Mover, withCell bool) Position {
	p := Position{X: m.At.X.Pixels(), Y: m.At.Y.Pixels(), Dir: m.Facing}
	if withCell {
		p.GridPosition = &GridPosition{m.Cell().Row(), m.Cell().Column()}
	}
	return p
}
