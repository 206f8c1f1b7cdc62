package tactics

import (
	"fmt"
	"iter"
	"math/bits"
)

// The size of the board.
const (
	Columns   = 9
	Rows      = 5
	TileCount = Columns * Rows
)

// A Tile is a square of the board, numbered in reading order and named from
// a1 (top left) to i5.
type Tile uint8

// TileAt returns the tile at a column and row, both counted from 0.
func TileAt(column, row int) Tile { return Tile(row*Columns + column) }

// ParseTile reads a name such as "b3".
func ParseTile(name string) (Tile, error) {
	if len(name) == 2 {
		const lowerCase = 'a' - 'A'
		column := (name[0] | lowerCase) - 'a'
		row := name[1] - '1'
		if column < Columns && row < Rows {
			return TileAt(int(column), int(row)), nil
		}
	}
	return 0, fmt.Errorf("%.20q is not a tile from a1 to i5", name)
}

// Column returns the tile's column, from 0.
func (t Tile) Column() int { return int(t % Columns) }

// Row returns the tile's row, from 0.
func (t Tile) Row() int { return int(t / Columns) }

func (t Tile) String() string { return string(t.appendTo(make([]byte, 0, 2))) }

func (t Tile) appendTo(b []byte) []byte { return append(b, 'a'+byte(t.Column()), '1'+byte(t.Row())) }

// AppendText implements [encoding.TextAppender].
func (t Tile) AppendText(b []byte) ([]byte, error) { return t.appendTo(b), nil }

// MarshalText implements [encoding.TextMarshaler].
func (t Tile) MarshalText() ([]byte, error) { return t.AppendText(nil) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *Tile) UnmarshalText(text []byte) (err error) {
	*t, err = ParseTile(string(text))
	return err
}

// Steps returns the length of a walk to another tile, along rows and columns.
func (t Tile) Steps(to Tile) int {
	across := t.Column() - to.Column()
	down := t.Row() - to.Row()
	return max(across, -across) + max(down, -down)
}

// Neighbours returns the up to 8 tiles around t.
func (t Tile) Neighbours() Tiles { return around[t&63] }

// The tiles around each tile, and those one step from it. The tables have room
// for 64 so that a masked index needs no bounds check.
var around, stepsFrom = func() (around, steps [64]Tiles) {
	for t := range Tile(TileCount) {
		around[t] = t.only().Neighbours() &^ t.only()
		steps[t] = t.only().oneStep()
	}
	return around, steps
}()

// only returns the set of just this tile. The mask spares the shift a check.
func (t Tile) only() Tiles { return 1 << (t & 63) }

// onlyIf is only, or no tiles.
func (t Tile) onlyIf(ok bool) Tiles {
	var bit Tiles
	if ok {
		bit = 1
	}
	return bit << (t & 63)
}

// Tiles are a set of tiles, one bit each.
type Tiles uint64

const (
	allTiles    Tiles = 1<<TileCount - 1
	firstRow    Tiles = 1<<Columns - 1
	firstColumn Tiles = allTiles / firstRow
	lastColumn        = firstColumn << (Columns - 1)
)

// Has reports whether t is in the set.
func (s Tiles) Has(t Tile) bool { return s&t.only() != 0 }

// Count returns the size of the set.
func (s Tiles) Count() int { return bits.OnesCount64(uint64(s)) }

// All yields the tiles in reading order.
func (s Tiles) All() iter.Seq[Tile] {
	return func(yield func(Tile) bool) {
		for rest := s; rest != 0; rest = rest.withoutFirst() {
			if !yield(rest.first()) {
				return
			}
		}
	}
}

// Neighbours returns the set with every tile around it added.
func (s Tiles) Neighbours() Tiles {
	s |= s.left() | s.right()
	return s | s.up() | s.down()
}

func (s Tiles) first() Tile { return Tile(bits.TrailingZeros64(uint64(s))) }

// withoutFirst clears the lowest bit.
func (s Tiles) withoutFirst() Tiles { return s & (s - 1) }

func (s Tiles) nth(n int) Tile {
	for range n {
		s = s.withoutFirst()
	}
	return s.first()
}

// carry returns the set with one tile, if it is there, replaced by another.
func (s Tiles) carry(from, to Tile) Tiles { return s&^from.only() | to.onlyIf(s.Has(from)) }

func (s Tiles) left() Tiles  { return s &^ firstColumn >> 1 }
func (s Tiles) right() Tiles { return s &^ lastColumn << 1 }
func (s Tiles) up() Tiles    { return s >> Columns }
func (s Tiles) down() Tiles  { return s << Columns & allTiles }

// oneStep returns the tiles a step along a row or column from the set.
func (s Tiles) oneStep() Tiles {
	return (s&^firstColumn>>1 | s&^lastColumn<<1 | s>>Columns | s<<Columns) & allTiles
}
