package pacman

import "gamehall/pacman/entity"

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
