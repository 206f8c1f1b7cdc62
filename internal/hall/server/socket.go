package server

import (
	"context"
	"sync/atomic"

	"gamehall/internal/hall/record"
)

// A Socket is one client's connection to a match or to a replay.
//
// A game deals with its client in tasks: first the one given to [Server.HandleSocket],
// and then those that it sets there. A socket runs its tasks one at a time, so they need
// no lock. A task may wait, which holds up only this client.
type Socket struct {
	*Conn
	// Visit is the match and the client's seat in it. For a replay it has no match,
	// and the seat is the one to show the game from.
	Visit
	// Replay is nil for a match.
	Replay record.Replay
	// Token is set only if this socket made the match.
	Token string
	// Client is "own" for our pages. Other clients may give a word of their own.
	Client string

	// replayKept is done when the replay must leave memory.
	replayKept context.Context
	replaySize int
	onMessage  func([]byte)
	onClose    []func()
}

// OnMessage sets the task that takes each message from the client.
func (s *Socket) OnMessage(task func(message []byte)) { s.onMessage = task }

// OnChange sets a task that runs after the match has changed. It may run once for several changes.
func (s *Socket) OnChange(task func()) {
	var queued atomic.Bool
	run := func() {
		queued.Store(false)
		task()
	}
	unwatch := s.Match.Watch(func() {
		if !queued.Swap(true) {
			s.Queue(run)
		}
	})
	s.OnClose(unwatch)
}

// OnClose adds a task that runs once the client has gone.
func (s *Socket) OnClose(task func()) { s.onClose = append(s.onClose, task) }

// run serves the client until the connection ends.
func (s *Socket) run(connect func(*Socket)) {
	shown := s.replayKept
	if s.Match != nil {
		shown = s.Match.Context()
	}
	// Connecting again is what loads a match that has stopped.
	forget := context.AfterFunc(shown, s.cancel)
	defer forget()
	s.Queue(func() { connect(s) })
	s.read(s.takeMessage)

	finished := make(chan struct{})
	s.Queue(func() {
		defer close(finished)
		for _, task := range s.onClose {
			task()
		}
	})
	<-finished
}

// takeMessage passes on the next message, unless an earlier task has read it from [Conn.Messages].
func (s *Socket) takeMessage() {
	select {
	case message, open := <-s.messages:
		if open && s.onMessage != nil {
			s.onMessage(message)
		}
	default:
	}
}
