package gym

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"strconv"

	"gamehall/internal/bots"
)

// keySize is in bytes. Among a million million games, the chance that two share a key is under 1 in 10¹⁴.
const keySize = 16

// A reporter writes what a search asks of nearly every game. Its fields are kept only for their room.
type reporter struct {
	nursery nursery
	legal   []bots.Action
	bytes   []byte
}

// appendStatus appends "TURN KEY SCORE FACTS;ACTION;ACTION...". The score is the first seat's.
// The key is in hexadecimal, and the facts are in base 64.
func (r *reporter) appendStatus(text []byte, setup *bots.Setup, e Episode) []byte {
	text = strconv.AppendInt(text, int64(e.Turn()), 10)
	text = append(text, ' ')
	r.bytes = e.AppendKey(r.bytes[:0])
	sum := sha256.Sum256(r.bytes)
	text = hex.AppendEncode(text, sum[:keySize])
	text = append(text, ' ')
	text = strconv.AppendInt(text, int64(scoreIn(setup, e, 1)), 10)
	text = append(text, ' ')
	if board, isBoard := e.(Board); isBoard {
		r.bytes = board.AppendFacts(r.bytes[:0])
		text = base64.StdEncoding.AppendEncode(text, r.bytes)
	}
	r.legal = e.AppendLegal(r.legal[:0])
	for _, action := range r.legal {
		text = append(text, ';')
		text = e.AppendName(text, action)
	}
	return text
}
