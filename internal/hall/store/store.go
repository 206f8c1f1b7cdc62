// Package store keeps matches. A match is a header and a log of inputs; the
// store knows nothing of what they mean.
package store

import (
	"context"
	"errors"
	"time"

	"gamehall/chance"
)

// Errors that callers act on.
var (
	ErrNotFound = errors.New("there is no such match")
	// ErrConflict means that another writer has taken the record's seq.
	ErrConflict    = errors.New("the match has moved on")
	ErrUnavailable = errors.New("the server cannot reach its store; try again shortly")
)

// A Store is safe for concurrent use. A write is all or nothing, and on disk if
// it returns nil. One that fails because a connection broke may have been kept.
type Store interface {
	// Create adds a match that has no records yet, and its content if that is new.
	Create(ctx context.Context, header Header, seats []Seat, content []byte) error
	// Append adds one or more records, the first of which follows the last that the
	// caller has seen. Each (match, seq) is unique, which is all the locking there is.
	Append(ctx context.Context, match string, records ...Record) error
	// TakeSeat fills in the token and name of the empty seat with the same
	// number and invite, or returns ErrNotFound.
	TakeSeat(ctx context.Context, match string, seat Seat) error
	Load(ctx context.Context, match string) (Match, error)
	// Since returns a match's seats, and its records after a seq.
	Since(ctx context.Context, match string, seq int) ([]Seat, []Record, error)
	Content(ctx context.Context, hash string) ([]byte, error)
	// Summaries returns those of the matches that exist, newest first.
	Summaries(ctx context.Context, matches []string) ([]Summary, error)
	// HighScores returns the matches on some content whose results have the highest
	// "score", but for those whose options name a "bot".
	HighScores(ctx context.Context, content string, most int) ([]Summary, error)
	// Forget deletes the matches that have not changed since a time.
	Forget(ctx context.Context, before time.Time) (forgotten int, err error)
	// Health returns why the store cannot be written to, or nil.
	Health(ctx context.Context) error
	Close() error
}

// Peers are the nodes that share a [Store], this one among them.
type Peers interface {
	// Listen passes on every node's notices until the context is done. Any may be missed.
	Listen(ctx context.Context, hear func(Notice))
	// Heads returns how far each of some matches has got, as a notice would tell it.
	Heads(ctx context.Context, matches []string) ([]Notice, error)
	// Relay sends a notice, and stores nothing.
	Relay(ctx context.Context, notice Notice) error
	// Share keeps a file for the other nodes, in place of the oldest if there are most.
	Share(ctx context.Context, id string, file []byte, most int) error
	// Shared returns a file, or ErrNotFound.
	Shared(ctx context.Context, id string) ([]byte, error)
}

// A Notice is news of a match. It is only a hint: the log is the truth.
type Notice struct {
	Match string `json:"match"`
	// The match has at least Seq records, and Seated people.
	Seq    int `json:"seq,omitempty"`
	Seated int `json:"seated,omitempty"`
	// Input is a player's, for the node that is running the game.
	Input string `json:"input,omitempty"`
}

// A Match is all that is stored about one, but for its content.
type Match struct {
	Header
	Seats   []Seat
	Records []Record
}

// A Header is what a match began with. It never changes.
type Header struct {
	ID    string
	Game  string
	Rules int // the version of the game's rules
	// Content is the hash of the cards, or of the config and map.
	Content string
	Seed    chance.Seed
	// Options are the game's own, as JSON.
	Options string
	Created time.Time
}

// A Seat is a person's place in a match. Only hashes of its secrets are kept.
type Seat struct {
	Number     int
	Name       string
	TokenHash  string // empty until the seat is taken
	InviteHash string
	Taken      time.Time
}

// Names returns what the players are called, by seat.
func Names(seats []Seat) (names [2]string) {
	for i, seat := range seats[:min(len(seats), len(names))] {
		names[i] = seat.Name
	}
	return names
}

// A Record is one entry of a match's log. Seq counts from 1 with no gaps.
type Record struct {
	Seq   int
	Kind  Kind
	Seat  int
	Frame int
	Text  string
	Time  time.Time
}

// A Kind says what a [Record] means.
type Kind string

// The kinds of record.
const (
	// Action is a card game action by Seat, whoever chose it.
	Action Kind = "action"
	// Key is a Pac-Man command, given just before Frame.
	Key Kind = "key"
	// Progress says that Pac-Man has played Frame, with no keys but those logged.
	Progress Kind = "progress"
	// Claim is a process, named in Text, taking over a Pac-Man game after Frame.
	Claim Kind = "claim"
	// Result is the end, as JSON in Text.
	Result Kind = "result"
)
