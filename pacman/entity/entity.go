// Package entity holds the things in a Pac-Man maze and the geometry they
// share. It imports no other part of the game.
package entity

// An Entity is anything that a map character puts in the maze.
type Entity interface {
	// AddTo puts the entity in its place in a layout.
	AddTo(*Layout)
}

// A Layout is everything that a map holds, each kind in reading order.
type Layout struct {
	Walls   []Wall
	Pellets []Pellet
	PacMen  []PacMan
	Ghosts  []Ghost
	Doors   []Door
}

// A Wall blocks its whole cell.
type Wall struct {
	At Cell
	// Arms are the sides of the cell that its line joins. A digit in a map gives two.
	// For a # the maze works them out, and there may be any number.
	Arms Ways
}

// AddTo implements [Entity].
func (w Wall) AddTo(l *Layout) { l.Walls = append(l.Walls, w) }

// A Door lets ghosts out of their house, and lets nobody in.
type Door struct{ At Cell }

// AddTo implements [Entity].
func (d Door) AddTo(l *Layout) { l.Doors = append(l.Doors, d) }

// A Pellet must be eaten to clear a level.
type Pellet struct {
	At Cell
	// Power is set for a pellet that frightens the ghosts.
	Power bool
}

// AddTo implements [Entity].
func (p Pellet) AddTo(l *Layout) { l.Pellets = append(l.Pellets, p) }

// PacMan is the player.
type PacMan struct{ Start Cell }

// AddTo implements [Entity].
func (p PacMan) AddTo(l *Layout) { l.PacMen = append(l.PacMen, p) }

// A Ghost hunts Pac-Man.
type Ghost struct {
	Start Cell
	Kind  GhostKind
}

// AddTo implements [Entity].
func (g Ghost) AddTo(l *Layout) { l.Ghosts = append(l.Ghosts, g) }

// A GhostKind decides a ghost's corner and how it chases.
type GhostKind uint8

// The kinds of ghost.
const (
	PlainGhost GhostKind = iota
	Blinky
	Pinky
	Inky
	Clyde
)

func (k GhostKind) String() string {
	return [...]string{"ghost", "blinky", "pinky", "inky", "clyde"}[k]
}

// MarshalText implements [encoding.TextMarshaler].
func (k GhostKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }
