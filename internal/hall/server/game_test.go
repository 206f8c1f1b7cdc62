package server_test

import (
	"context"

	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
)

// A bell is the least game that a socket can be opened on: each action only tells the watchers.
type bell struct {
	server.Game // these tests need none of the other methods
	match       *match.Match
}

func mountBell(s *server.Server) error {
	s.AddGame(bell{})
	return nil
}

func (bell) Name() string { return "bell" }

func (bell) Plan(context.Context, server.CreateRequest) (match.Plan, error) {
	content, err := record.NewContent("")
	return match.Plan{Rules: 1, Content: content}, err
}

func (bell) Load(m *match.Match, _ record.Match) (match.Session, error) { return bell{match: m}, nil }

func (bell) Snapshot(int) match.Snapshot { return match.Snapshot{} }

func (bell) Follow([]record.Record) error { return nil }

func (b bell) Act(context.Context, int, *int, string) error {
	b.match.Changed()
	return nil
}
