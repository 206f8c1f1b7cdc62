// Package match keeps matches in memory while they are played. A [Match] has the
// seats, takes one input at a time, writes it to the log and tells its watchers.
// A [Hall] loads matches when they are wanted, and drops them when they are not.
//
// The package knows no game. Each game supplies a [Game] and a [Session].
package match

import (
	"context"
	"errors"

	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
)

// A Game is a kind of game that a hall can hold.
type Game interface {
	// Name is what the API and stored matches call the game.
	Name() string
	// Load rebuilds a match's game from its header and log. An error means that the
	// match is damaged, unless it is [ErrNewer] or [IsPassing].
	Load(m *Match, stored record.Match) (Session, error)
}

// A Session is one game in progress, inside its [Match].
type Session interface {
	// Snapshot returns what a seat sees now. Seat 0 is a spectator's. Any goroutine may call it.
	Snapshot(seat int) Snapshot
	// Act takes an action for a seat that last saw seq, which is nil if it did not
	// say. Any goroutine may call it, so it changes the game inside [Match.Do].
	Act(ctx context.Context, seat int, seq *int, action string) error
	// Follow applies records from another node, or from [Match.Commit]. It is also called
	// with none, once the match has loaded and whenever someone takes a seat. It is called
	// inside [Match.Do].
	Follow(records []record.Record) error
}

// A Snapshot is a game as one seat sees it.
type Snapshot struct {
	// Seq grows as the game goes on.
	Seq  int
	Over bool
	View any
}

// A Refusal is an action that a game's rules do not allow.
type Refusal struct {
	// Code names the reason for programs, and Message says it for people.
	Code, Message string
}

func (r *Refusal) Error() string { return r.Message }

// Errors that callers act on.
var (
	ErrStale       = errors.New("the match has moved on since that seq")
	ErrWrongToken  = errors.New("that token holds no seat in this match")
	ErrWrongInvite = errors.New("that invite is wrong, or has been used")
	ErrFinished    = errors.New("that match has ended")
	ErrFull        = errors.New("the server is at its limit")
	// ErrStopped does not last: opening the match again starts it from its log.
	ErrStopped = errors.New("the match is restarting; try again")
	ErrUnsaved = errors.New("the server could not save to its store; try again shortly")
	ErrDamaged = errors.New("the stored match is damaged")
	ErrNewer   = errors.New("a newer gamehall wrote it, so this server must be upgraded")
)

// IsPassing reports whether an error comes of how things are just now, and says nothing of what was asked for.
func IsPassing(err error) bool {
	return store.IsFault(err) || errors.Is(err, ErrFull) || errors.Is(err, context.Canceled)
}
