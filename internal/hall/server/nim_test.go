package server_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
)

// This file is a whole third game, and uses nothing but the hall. In Nim two players
// take 1 to 3 stones from a heap by turns. Whoever takes the last one wins under
// rules 1, and loses under rules 2.

// heap is the rules.
type heap struct {
	Stones int `json:"stones"`
	Turn   int `json:"turn"`
	Winner int `json:"winner"`
	rules  int
	seq    int
}

func (h heap) take(seat int, action string) (heap, error) {
	count, _ := strconv.Atoi(action)
	if h.Winner != 0 || seat != h.Turn || count < 1 || count > min(3, h.Stones) {
		return h, &match.Refusal{Code: "bad-action", Message: "Take 1 to 3 stones, on your turn."}
	}
	h.Stones -= count
	h.Turn = 3 - seat
	h.seq++
	if h.Stones == 0 {
		h.Winner = seat
		if h.rules >= 2 {
			h.Winner = h.Turn
		}
	}
	return h, nil
}

func (h heap) result() string { return fmt.Sprintf(`{"winner":%d}`, h.Winner) }

// Final implements [record.Replay].
func (h heap) Final() any { return h }

// nim is the [server.Game].
type nim struct {
	rules int
	heaps *match.Contents[int]
}

func parseStones(data []byte) (int, error) { return strconv.Atoi(string(data)) }

func mountNim(rules int) func(*server.Server) error {
	return func(s *server.Server) error {
		s.AddGame(nim{rules, match.NewContents(s.Hall, parseStones)})
		s.HandleSocket("GET /nimws", server.DefaultRequest("nim", nil), connect)
		return nil
	}
}

func (nim) Name() string { return "nim" }

func (nim) Describe(m store.Summary) map[string]any { return map[string]any{"heap": m.Content} }

func (n nim) Plan(_ context.Context, request server.CreateRequest) (match.Plan, error) {
	wanted := struct{ Stones int }{Stones: 21}
	if err := request.Decode(&wanted); err != nil {
		return match.Plan{}, err
	}
	content, err := record.NewContent(wanted.Stones)
	return match.Plan{Rules: n.rules, Content: content, Options: struct{}{}, Invite: true}, err
}

func (n nim) Load(m *match.Match, stored record.Match) (match.Session, error) {
	stones, err := n.heaps.Get(m.Context(), stored.Content)
	if err != nil {
		return nil, err
	}
	s := &nimSession{m, heap{Stones: stones.Value, Turn: 1, rules: stored.Rules}}
	return s, s.Follow(stored.Records)
}

func (nim) Replay(_ context.Context, file *record.File) (record.Replay, error) {
	h := heap{Turn: 1, rules: file.Rules}
	if err := json.Unmarshal(file.Content, &h.Stones); err != nil {
		return nil, err
	}
	for i, input := range file.Inputs {
		seat, action, unreadable := record.SplitInput(input)
		next, refused := h.take(seat, action)
		if err := errors.Join(unreadable, refused); err != nil {
			return nil, file.InputError(i, err)
		}
		h = next
	}
	return h, record.CheckResult(string(file.Result), h.result())
}

// nimSession is the [match.Session].
type nimSession struct {
	match *match.Match
	heap  heap
}

func (s *nimSession) Snapshot(int) (now match.Snapshot) {
	_ = s.match.Do(func() error {
		now = match.Snapshot{Seq: s.heap.seq, Over: s.heap.Winner != 0, View: s.heap}
		return nil
	})
	return now
}

func (s *nimSession) Act(_ context.Context, seat int, _ *int, action string) error {
	return s.match.Do(func() error {
		next, err := s.heap.take(seat, action)
		if err != nil {
			return err
		}
		records := []record.Record{{Kind: record.Action, Seat: seat, Text: action}}
		if next.Winner != 0 {
			records = append(records, record.Record{Kind: record.Result, Text: next.result()})
		}
		if err := s.match.Append(records...); err != nil {
			return err
		}
		return s.Follow(records)
	})
}

func (s *nimSession) Follow(records []record.Record) (err error) {
	defer s.match.Changed()
	for _, r := range records {
		if r.Kind == record.Action && err == nil {
			s.heap, err = s.heap.take(r.Seat, r.Text)
		}
	}
	return err
}

// connect sends the heap each time that it changes, or the end of a replay.
func connect(socket *server.Socket) {
	if socket.Replay != nil {
		socket.Send(socket.Replay.Final())
		return
	}
	sendHeap := func() { socket.Send(socket.Match.Session.Snapshot(socket.Seat).View) }
	socket.OnChange(sendHeap)
	sendHeap()
}
