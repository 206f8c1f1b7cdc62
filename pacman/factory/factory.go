// Package factory is the Factory Method pattern: each map character has a
// [Creator] that makes its entity, so the map reader names no concrete one.
package factory

import "gamehall/pacman/entity"

// A Creator makes one sort of entity.
type Creator interface {
	// Create is the factory method.
	Create(at entity.Cell) entity.Entity
}

// For returns the creator for a lower-case map character. Floor has none.
func For(character rune) (Creator, bool) {
	creator, ok := creators[character]
	return creator, ok
}

var creators = map[rune]Creator{
	'1': wallCreator{entity.Left, entity.Right},
	'2': wallCreator{entity.Up, entity.Down},
	'3': wallCreator{entity.Up, entity.Left},
	'4': wallCreator{entity.Up, entity.Right},
	'5': wallCreator{entity.Down, entity.Left},
	'6': wallCreator{entity.Down, entity.Right},
	'7': pelletCreator{},
	'p': pacManCreator{},
	'g': ghostCreator{entity.PlainGhost},

	'z': pelletCreator{power: true},
	'b': ghostCreator{entity.Blinky},
	's': ghostCreator{entity.Pinky},
	'i': ghostCreator{entity.Inky},
	'c': ghostCreator{entity.Clyde},

	'#': joiningWallCreator{},
	'-': doorCreator{},
}

type wallCreator struct{ from, to entity.Direction }

func (c wallCreator) Create(at entity.Cell) entity.Entity {
	return entity.Wall{At: at, Arms: entity.Ways(0).With(c.from).With(c.to)}
}

type joiningWallCreator struct{}

func (joiningWallCreator) Create(at entity.Cell) entity.Entity { return entity.Wall{At: at} }

type doorCreator struct{}

func (doorCreator) Create(at entity.Cell) entity.Entity { return entity.Door{At: at} }

type pelletCreator struct{ power bool }

func (c pelletCreator) Create(at entity.Cell) entity.Entity {
	return entity.Pellet{At: at, Power: c.power}
}

type pacManCreator struct{}

func (pacManCreator) Create(at entity.Cell) entity.Entity { return entity.PacMan{Start: at} }

type ghostCreator struct{ kind entity.GhostKind }

func (c ghostCreator) Create(at entity.Cell) entity.Entity {
	return entity.Ghost{Start: at, Kind: c.kind}
}
