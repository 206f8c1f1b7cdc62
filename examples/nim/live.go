package main

import (
	"cmp"
	"context"
	"encoding/json"
	"sync/atomic"

	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
)

// options are what a match's header keeps. A match between bots has none set.
type options struct {
	// Computer has the server answer each of the person's moves.
	Computer bool `json:"computer"`
}

// A host is Nim as the hall meets it. It is a [server.Game].
type host struct{ content record.Content }

func (host) Name() string { return nim.Name }

func (host) Describe(store.Summary) map[string]any { return map[string]any{} }

func (h host) Plan(context.Context, server.CreateRequest) (match.Plan, error) {
	return match.Plan{Rules: rulesVersion, Content: h.content, Options: options{Computer: true}}, nil
}

func (host) Load(m *match.Match, stored record.Match) (match.Session, error) {
	opening, err := start(stored.Rules)
	s := &session{match: m}
	s.heap.Store(&opening)
	if err := cmp.Or(err, json.Unmarshal([]byte(stored.Options), &s.options)); err != nil {
		return nil, err
	}
	return s, s.Follow(stored.Records)
}

func (host) Replay(_ context.Context, file *record.File) (record.Replay, error) {
	h, err := start(file.Rules)
	if err != nil {
		return nil, err
	}
	for i, input := range file.Inputs {
		seat, text, err := record.SplitInput(input)
		if err := cmp.Or(err, h.follow(seat, text)); err != nil {
			return nil, file.InputError(i, err)
		}
	}
	err = h.followResult(string(file.Result))
	return h, err
}

// A session is a match in progress. It is a [match.Session].
type session struct {
	match   *match.Match
	options options
	// heap is replaced and never changed, so any goroutine may read it.
	heap atomic.Pointer[heap]
}

func (s *session) Snapshot(int) match.Snapshot {
	now := s.heap.Load()
	return match.Snapshot{Seq: now.Seq, Over: now.isOver(), View: now}
}

// Act plays on a copy. The heap itself changes in Follow, once the records are stored.
func (s *session) Act(_ context.Context, seat int, seq *int, text string) error {
	return s.match.Do(func() error {
		next := *s.heap.Load()
		if seq != nil && *seq != next.Seq {
			return match.ErrStale
		}
		action, err := next.read(seat, text)
		if err != nil {
			return &match.Refusal{Code: "bad-action", Message: err.Error()}
		}
		records := next.take(seat, action)
		if s.options.Computer && !next.isOver() {
			records = append(records, next.take(next.Turn, next.best())...)
		}
		return s.match.Commit(records...)
	})
}

func (s *session) Follow(records []record.Record) error {
	next := *s.heap.Load()
	for _, r := range records {
		var err error
		switch r.Kind {
		case record.Action:
			err = next.follow(r.Seat, r.Text)
		case record.Result:
			err = next.followResult(r.Text)
		default: // the others change nothing in the game
		}
		if err != nil {
			return err
		}
	}
	s.heap.Store(&next)
	return nil
}

// connect sends the heap each time that it changes, or the end of a replay.
func connect(socket *server.Socket) {
	send := func(view any) { socket.Send(map[string]any{"seat": socket.Seat, "heap": view}) }
	if socket.Replay != nil {
		send(socket.Replay.Final())
		return
	}
	sendHeap := func() { send(socket.Match.Session.Snapshot(socket.Seat).View) }
	socket.OnChange(sendHeap)
	sendHeap()
}
