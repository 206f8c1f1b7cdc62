package pacman

import (
	"iter"
	"math/bits"

	"gamehall/pacman/entity"
)

// A CellSet is a set of the maze's cells, with one bit for each [entity.Cell.Index].
type CellSet [(entity.MaxCells + 63) / 64]uint64

// Has reports whether c is in the set.
func (s *CellSet) Has(c entity.Cell) bool {
	word, bit := bitOf(c)
	return s[word]&bit != 0
}

func (s *CellSet) add(c entity.Cell) {
	word, bit := bitOf(c)
	s[word] |= bit
}

func (s *CellSet) remove(c entity.Cell) {
	word, bit := bitOf(c)
	s[word] &^= bit
}

func bitOf(c entity.Cell) (word uint, bit uint64) {
	index := uint(c.Index())
	return index / 64, 1 << (index % 64)
}

// setWords returns how many words of a [CellSet] the maze's cells take.
func (m *Maze) setWords() int { return (m.screen.CellCount() + 63) / 64 }

// Eaten yields the [entity.Cell.Index] of each pellet that has been eaten in this level.
func (s *State) Eaten() iter.Seq[int] {
	return func(yield func(int) bool) {
		for word, all := range s.maze.pellets[:s.maze.setWords()] {
			for eaten := all &^ s.pellets[word]; eaten != 0; eaten &= eaten - 1 {
				if !yield(word*64 + bits.TrailingZeros64(eaten)) {
					return
				}
			}
		}
	}
}
