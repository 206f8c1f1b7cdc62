package host

import (
	"slices"
	"sync"

	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/server"
)

// A viewer is a client that is sent a game's frames.
type viewer struct {
	conn *server.Conn
	// skipping is nil while the client is sent every frame. While it is too slow for
	// that, skipping is what it will be showing once it has read the earlier ones.
	skipping *view.Display
	// wantsThoughts is set if the ghosts' thinking goes before each frame.
	wantsThoughts bool
}

// addViewer sends a client the game as it is, and then each change until the client goes.
func (s *session) addViewer(socket *server.Socket) {
	now := s.moment()
	scenery := s.host.sceneryOf(&now.State)
	first := view.First(scenery, &now)
	first.Match = s.match.Header.ID
	first.Seat = socket.Seat
	first.Token = socket.Token
	first.Bot = s.options.Bot
	first.Config = s.match.Header.Content
	first.Practice = s.options.Practice
	first.Name = s.match.Names()[0]
	socket.Send(first)

	socket.OnClose(func() { s.removeViewer(socket.Conn) })
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.shown != now { // the game has gone on meanwhile
		s.encodeChange(new(view.NewDisplay(scenery, &now)), socket.SendEncoded)
	}
	s.display = view.NewDisplay(s.host.sceneryOf(&s.shown.State), &s.shown)
	s.viewers = append(s.viewers, viewer{conn: socket.Conn})
}

func (s *session) removeViewer(conn *server.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.viewers = slices.DeleteFunc(s.viewers, func(v viewer) bool { return v.conn == conn })
}

// sendFrame encodes what has changed once, and sends it to every viewer who is keeping up. It needs mu.
func (s *session) sendFrame() {
	if len(s.viewers) == 0 {
		return
	}
	for i, v := range s.viewers {
		if v.skipping == nil && v.conn.Behind() {
			s.viewers[i].skipping = new(s.display)
			v.conn.Queue(func() { s.catchUp(v.conn) })
		}
	}
	s.sendThoughts()
	s.encodeChange(&s.display, func(frame []byte) {
		for _, v := range s.viewers {
			if v.skipping == nil {
				v.conn.SendEncoded(frame)
			}
		}
	})
}

// showThoughts starts or stops sending a viewer the ghosts' thinking.
func (s *session) showThoughts(conn *server.Conn, on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, v := range s.viewers {
		if v.conn != conn {
			continue
		}
		s.viewers[i].wantsThoughts = on
		if on && !conn.Behind() { // a paused game has no next frame to bring them
			_ = server.Encode(view.Thoughts(&s.shown.State), conn.SendEncoded) // names and numbers always encode
		}
	}
}

// sendThoughts needs mu.
func (s *session) sendThoughts() {
	wants := func(v viewer) bool { return v.wantsThoughts && v.skipping == nil }
	if !slices.ContainsFunc(s.viewers, wants) {
		return
	}
	_ = server.Encode(view.Thoughts(&s.shown.State), func(message []byte) { // names and numbers always encode
		for _, v := range s.viewers {
			if wants(v) {
				v.conn.SendEncoded(message)
			}
		}
	})
}

// catchUp waits for a slow viewer, and then takes it straight to the present.
func (s *session) catchUp(conn *server.Conn) {
	conn.Flush()
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, v := range s.viewers {
		if v.conn == conn {
			s.encodeChange(v.skipping, conn.SendEncoded)
			s.viewers[i].skipping = nil
		}
	}
}

// encodeChange gives send the message that brings a display up to date. It needs mu.
func (s *session) encodeChange(display *view.Display, send func([]byte)) {
	frame := frameMessages.Get().(*view.FrameMessage)
	defer frameMessages.Put(frame)
	display.Change(&s.shown, frame)
	if text, isPlain := frame.PlainJSON(); isPlain {
		send(text)
		return
	}
	_ = server.Encode(frame, send) // names and numbers always encode
}

// frameMessages are used again, so that a frame leaves no garbage.
var frameMessages = sync.Pool{New: func() any { return new(view.FrameMessage) }}
