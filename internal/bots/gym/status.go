package gym

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"

	"gamehall/internal/bots"
)

// keySize is in bytes. Among a million million games, the chance that two share a key is under 1 in 10¹⁴.
const keySize = 16

// A reporter writes what a search asks of nearly every game. Its fields are kept only for their room.
type reporter struct {
	legal, choices []bots.Action
	bytes          []byte
}

// appendStatus appends "TURN KEY SCORE FACTS;ACTION;ACTION...". The score is the first seat's.
// The key and the facts are in hexadecimal.
func (r *reporter) appendStatus(text []byte, g *game) []byte {
	text = strconv.AppendInt(text, int64(g.episode.Turn()), 10)
	text = append(text, ' ')
	r.bytes = g.episode.AppendKey(r.bytes[:0])
	sum := sha256.Sum256(r.bytes)
	text = hex.AppendEncode(text, sum[:keySize])
	text = append(text, ' ')
	text = strconv.AppendInt(text, int64(g.score(1)), 10)
	text = append(text, ' ')
	if board, isBoard := g.episode.(Board); isBoard {
		r.bytes = board.AppendFacts(r.bytes[:0])
		text = hex.AppendEncode(text, r.bytes)
	}
	r.legal = g.episode.AppendLegal(r.legal[:0])
	for _, action := range r.legal {
		text = append(text, ';')
		text = g.episode.AppendName(text, action)
	}
	return text
}

// appendChildren appends the status after each legal action, each followed by "|". It keeps none
// of those games, as a search goes on from few of them.
func (r *reporter) appendChildren(text []byte, g *game) []byte {
	r.choices = g.episode.AppendLegal(r.choices[:0])
	for _, action := range r.choices {
		child := g.clone()
		_ = child.take(action) // it is legal
		text = r.appendStatus(text, child)
		text = append(text, '|')
	}
	return text
}
