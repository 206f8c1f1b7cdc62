package view

import (
	"gamehall/internal/games/pacman/sprites"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// Scenery is the part of a maze that stands still.
type Scenery struct {
	Maze  *pacman.Maze
	Stage Stage
	// Walls has the doors too.
	Walls []Item
	// Pellets are all that a level starts with.
	Pellets []Item
	cells   []entity.Cell
}

// A Stage is the part of the screen that a display shows, in pixels.
type Stage struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// WholeScreen is the stage of a map in the course's format.
var WholeScreen = Stage{Width: entity.Columns * FontSize, Height: entity.Rows * FontSize}

// StageOf returns a maze's own area, with room for the wall around it, the score and the lives.
func StageOf(maze *pacman.Maze) Stage {
	const above, below, leastColumns = 3, 2, 11
	if maze.FillsMargins() {
		return Stage{Y: -above * FontSize, Width: WholeScreen.Width, Height: WholeScreen.Height + (above+below)*FontSize}
	}
	if maze.HasMargins() {
		return WholeScreen
	}
	area := maze.Area()
	beside := max((leastColumns-area.Columns+1)/2, 1)
	left := max(area.Left-beside, 0)
	right := min(area.Left+area.Columns+beside, maze.Screen().Columns())
	bottom := min(area.Top+area.Rows+below+1, maze.Screen().Rows())
	top := area.Top - above
	return Stage{X: left * FontSize, Y: top * FontSize, Width: (right - left) * FontSize, Height: (bottom - top) * FontSize}
}

// SceneryOf describes a maze.
func SceneryOf(maze *pacman.Maze) *Scenery {
	s := &Scenery{Maze: maze, Stage: StageOf(maze)}
	layout := maze.Layout()
	isWall := map[entity.Cell]bool{}
	for _, wall := range layout.Walls {
		isWall[wall.At] = true
	}
	for _, wall := range layout.Walls {
		// A wall with no arms either stands alone, or is inside a block and so unseen.
		if wall.Arms != 0 || !isWall[wall.At.Neighbour(entity.Up)] && !isWall[wall.At.Neighbour(entity.Down)] {
			s.Walls = append(s.Walls, inCell(sprites.Wall(wall.Arms), wall.At))
		}
	}
	for _, door := range layout.Doors {
		upright := isWall[door.At.Neighbour(entity.Up)] || isWall[door.At.Neighbour(entity.Down)]
		s.Walls = append(s.Walls, inCell(sprites.Door(upright), door.At))
	}
	for _, pellet := range layout.Pellets {
		sprite := sprites.Pellet
		if pellet.Power {
			sprite = sprites.PowerPellet
		}
		s.Pellets = append(s.Pellets, inCell(sprite, pellet.At))
		s.cells = append(s.cells, pellet.At)
	}
	return s
}

// Among returns the indexes in Pellets of those that are in one set and not in another.
func (s *Scenery) Among(in, notIn pacman.CellSet) (indexes []int) {
	for i, c := range s.cells {
		if in.Has(c) && !notIn.Has(c) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// A SceneryMessage is a [Scenery] as it is sent.
type SceneryMessage struct {
	Walls   []Triple `json:"walls"`
	Pellets []Triple `json:"pellets"`
	// Width and Height are the screen's, in pixels. Whoever leaves it at one edge comes back at the other.
	Width  int   `json:"width"`
	Height int   `json:"height"`
	Stage  Stage `json:"stage"`
	// Exits has a hexadecimal digit for each cell: Pac-Man's [entity.Ways] out of it.
	Exits string `json:"exits"`
}

// Message returns the scenery as it is sent.
func (s *Scenery) Message() *SceneryMessage {
	screen := s.Maze.Screen()
	var exits []byte
	for c := range screen.Cells() {
		exits = append(exits, "0123456789abcdef"[s.Maze.Exits(c)])
	}
	return &SceneryMessage{
		Walls:   triples(s.Walls),
		Pellets: triples(s.Pellets),
		Width:   int(screen.Width().Pixels()),
		Height:  int(screen.Height().Pixels()),
		Stage:   s.Stage,
		Exits:   string(exits),
	}
}
