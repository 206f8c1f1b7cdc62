// Package match runs live matches. Each has a Game Actor, which owns its state,
// takes one input at a time, appends it to the store before showing it, and never
// waits for a client. A [Hall] starts actors from the store when they are wanted
// and stops them when they are not.
package match

import (
	"context"
	"errors"
)

// The games, as named in the API and in stored headers.
const (
	TacticsGame = "tactics"
	PacManGame  = "pacman"
)

// Errors that callers act on.
var (
	ErrStale       = errors.New("the match has moved on since that seq")
	ErrWrongToken  = errors.New("that token holds no seat in this match")
	ErrWrongInvite = errors.New("that invite is wrong, or has been used")
	ErrFull        = errors.New("the server is at its limit")
	// ErrStopped is temporary: opening the match again starts it from its log.
	ErrStopped = errors.New("the match is restarting; try again")
	ErrUnsaved = errors.New("the server could not save to its store; try again shortly")
	ErrDamaged = errors.New("the stored match is damaged")
)

// A Match is a [*Tactics] or a [*PacMan].
type Match interface {
	ID() string
	Game() string
	// SeatOf returns the seat that a token holds, or 0 for no token.
	SeatOf(token string) (int, error)
	// Join trades an invite for the token of its seat.
	Join(ctx context.Context, invite, name string) (token string, err error)
	// Snapshot returns what a seat sees now.
	Snapshot(seat int) Snapshot
	Watch(Watcher) (stop func())
	// Stopped reports whether the match must be opened again.
	Stopped() bool
	// Await returns when the seq is past after, the match is over, or the context is done.
	Await(ctx context.Context, after int)
	// Act takes an action for a seat that last saw seq, which is nil if it did not say.
	Act(ctx context.Context, seat int, seq *int, action string) error
}

// A Snapshot is a match as one seat sees it.
type Snapshot struct {
	ID   string `json:"id"`
	Game string `json:"game"`
	Seq  int    `json:"seq"`
	View any    `json:"view"`
}
