// Package store keeps matches, and players' things, in SQLite or PostgreSQL. It knows
// nothing of what they mean.
package store

import (
	"context"
	"errors"
	"time"

	"gamehall/internal/hall/record"
)

// Errors that callers act on.
var (
	ErrNotFound = errors.New("there is no such match")
	// ErrConflict means that another writer has taken the record's seq, or the new match's id.
	ErrConflict    = errors.New("the match has moved on")
	ErrUnavailable = errors.New("the server cannot reach its store; try again shortly")
	ErrDamaged     = errors.New("the server's database is damaged; its operator must stop it and restore a backup")
)

// IsFault reports whether an error is the store's own failure, and says nothing of what was asked for.
func IsFault(err error) bool { return errors.Is(err, ErrUnavailable) || errors.Is(err, ErrDamaged) }

// A Store is safe for concurrent use. A write is all or nothing, and on disk if
// it returns nil. One that fails because a connection broke may have been kept.
type Store interface {
	Players
	// Create adds a match that has no records yet, and its content if that is new.
	Create(ctx context.Context, header record.Header, seats []record.Seat, content []byte) error
	// Append adds one or more records, the first of which follows the last that the
	// caller has seen. Each (match, seq) is unique, which is all the locking there is.
	Append(ctx context.Context, match string, records ...record.Record) error
	// TakeSeat fills in the token and name of the empty seat with the same
	// number and invite, or returns ErrNotFound.
	TakeSeat(ctx context.Context, match string, seat record.Seat) error
	Load(ctx context.Context, match string) (record.Match, error)
	// Since returns a match's seats, and its records after a seq.
	Since(ctx context.Context, match string, seq int) ([]record.Seat, []record.Record, error)
	// Keep stores content that no match may have yet. Forget counts this as a change to it.
	Keep(ctx context.Context, content record.Content) error
	Content(ctx context.Context, hash string) ([]byte, error)
	// Summaries returns those of the matches that exist, newest first.
	Summaries(ctx context.Context, matches []string) ([]Summary, error)
	// HighScores returns the matches on some content whose results have the highest Score.
	HighScores(ctx context.Context, content string, most int) ([]Summary, error)
	// Forget deletes the matches that have not changed since a time, and content that nothing has needed since then.
	Forget(ctx context.Context, before time.Time) (forgotten int, err error)
	// Health returns why the store cannot be written to, or nil.
	Health(ctx context.Context) error
	Close() error
}

// Peers are the nodes that share a [Store], this one among them.
type Peers interface {
	// Listen passes on every node's notices until the context is done. Any may be missed.
	Listen(ctx context.Context, onNotice func(Notice))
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
	// Records are the last ones up to Seq, if they are few. They save reading the log.
	Records []record.Record `json:"records,omitempty"`
	// Input is a game's own message, such as a key for the node that is playing the frames.
	Input string `json:"input,omitempty"`
}
