package pacman

import "gamehall/pacman/entity"

// A CellSet is a set of the maze's cells, one bit each.
type CellSet [(entity.Cells + 63) / 64]uint64

// Has reports whether c is in the set.
func (s *CellSet) Has(c entity.Cell) bool { return s[c/64]>>(c%64)&1 != 0 }

func (s *CellSet) add(c entity.Cell) { s[c/64] |= 1 << (c % 64) }

func (s *CellSet) remove(c entity.Cell) { s[c/64] &^= 1 << (c % 64) }
