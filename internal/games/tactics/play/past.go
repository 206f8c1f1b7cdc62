package play

import (
	"cmp"
	"slices"
	"strings"

	"gamehall/internal/hall/record"
)

// A Past is how a game has gone so far. Its lists are only ever added to, so a copy
// stays true while the game goes on.
type Past struct {
	// Opening is the game before any move. It is only to be read.
	Opening *Game
	Moves   []Move
	// Remarks are in the order of their moves.
	Remarks []record.InputRemark
}

// RemarkOn returns why the move that led to a seq was made, or nothing.
func (p Past) RemarkOn(seq int) string {
	first, _ := slices.BinarySearchFunc(p.Remarks, seq, func(r record.InputRemark, seq int) int { return cmp.Compare(r.Input, seq) })
	var texts []string
	for i := first; i < len(p.Remarks) && p.Remarks[i].Input == seq; i++ {
		texts = append(texts, p.Remarks[i].Text)
	}
	return strings.Join(texts, " ")
}
