package entity

import (
	"fmt"
	"iter"
	"math/bits"
)

// A Direction is one of the four ways through the maze.
type Direction uint8

// The directions, in the order that breaks a ghost's ties.
const (
	Up Direction = iota
	Left
	Down
	Right
)

var (
	directionNames = [4]string{"up", "left", "down", "right"}
	unitSteps      = [4]Point{{0, -1}, {-1, 0}, {0, 1}, {1, 0}}
)

// Reverse returns the opposite direction.
func (d Direction) Reverse() Direction { return d ^ 2 }

func (d Direction) String() string { return directionNames[d&3] }

// MarshalText implements [encoding.TextMarshaler].
func (d Direction) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads "up", "left", "down" or "right".
func (d *Direction) UnmarshalText(text []byte) error {
	for i, name := range directionNames {
		if name == string(text) {
			*d = Direction(i)
			return nil
		}
	}
	return fmt.Errorf("%.40q is not up, down, left or right", text)
}

// Ways are a set of directions.
type Ways uint8

// Has reports whether d is in the set.
func (w Ways) Has(d Direction) bool { return w>>(d&3)&1 != 0 }

// With returns the set with d added.
func (w Ways) With(d Direction) Ways { return w | 1<<(d&3) }

// Without returns the set with d removed.
func (w Ways) Without(d Direction) Ways { return w &^ (1 << (d & 3)) }

// Count returns the size of the set.
func (w Ways) Count() int { return bits.OnesCount8(uint8(w)) }

// All yields the directions in their order.
func (w Ways) All() iter.Seq[Direction] {
	return func(yield func(Direction) bool) {
		for d := range Direction(4) {
			if w.Has(d) && !yield(d) {
				return
			}
		}
	}
}

// Nth returns one of the directions, counting from 0 in their order.
func (w Ways) Nth(n int) Direction {
	for range n {
		w &= w - 1
	}
	return Direction(bits.TrailingZeros8(uint8(w)))
}
