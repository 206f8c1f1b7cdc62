package record

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
)

// Content is what a match is played with, such as a set of cards or a maze. It is
// stored once under its hash, so a match keeps the content that it began with,
// and one server can hold many.
type Content struct {
	Hash string
	Data []byte
}

// NewContent returns the content that holds a value as JSON.
func NewContent(value any) (Content, error) {
	data, err := json.Marshal(value)
	return Content{Hash: Hash(data), Data: data}, err
}

// Hash returns the SHA-256 of some data, in hexadecimal.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
