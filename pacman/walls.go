package pacman

import "gamehall/pacman/entity"

// joinWalls gives each # its arms. It reaches towards every wall or door beside it, except
// through the inside of a block, so that a block is drawn as its outline.
func (m *Maze) joinWalls(walls *CellSet) {
	for i, wall := range m.layout.Walls {
		if m.characters[wall.At.Index()] != joiningWall {
			continue
		}
		for d := range entity.Direction(4) {
			ahead := stepFrom(m.gridPlaceOf(wall.At), d)
			reachesDoor := ahead.onScreen() && m.characters[ahead.cell().Index()] == door
			if reachesDoor || ahead.isWall(walls) && !insideBlock(m.gridPlaceOf(wall.At), d, walls) {
				m.layout.Walls[i].Arms = m.layout.Walls[i].Arms.With(d)
			}
		}
	}
}

// insideBlock reports whether the line from one wall to the next has walls all along both sides.
func insideBlock(from gridPlace, d entity.Direction, walls *CellSet) bool {
	for _, end := range []gridPlace{from, stepFrom(from, d)} {
		for _, side := range []entity.Direction{(d + 1) % 4, (d + 3) % 4} {
			if !stepFrom(end, side).isWall(walls) {
				return false
			}
		}
	}
	return true
}

// A gridPlace is a row and a column. Unlike a cell, it may be off the screen.
type gridPlace struct {
	row, column int
	screen      entity.Screen
}

func (m *Maze) gridPlaceOf(c entity.Cell) gridPlace { return gridPlace{c.Row(), c.Column(), m.screen} }

func stepFrom(p gridPlace, d entity.Direction) gridPlace {
	step := entity.Point{}.Plus(d, 1)
	return gridPlace{p.row + int(step.Y), p.column + int(step.X), p.screen}
}

func (p gridPlace) onScreen() bool {
	return 0 <= p.row && p.row < p.screen.Rows() && 0 <= p.column && p.column < p.screen.Columns()
}

func (p gridPlace) cell() entity.Cell { return p.screen.CellAt(p.row, p.column) }

// isWall counts what is off the screen as wall, so a wall at the edge shows only its inner side.
func (p gridPlace) isWall(walls *CellSet) bool { return !p.onScreen() || walls.Has(p.cell()) }
