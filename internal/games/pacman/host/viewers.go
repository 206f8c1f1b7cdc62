package host

import (
	"slices"
	"sync"

	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/server"
)

// maxUnsent is how many frames may wait for a slow client before it starts to skip them.
const maxUnsent = 8

// A viewer is a client that is sent a game's frames.
type viewer struct {
	conn *server.Conn
	// behind is nil while the client is sent every frame. While it is skipping
	// them, behind is what it will be showing once it has read the earlier ones.
	behind *view.Display
}

// addViewer sends a client the game as it is, and then each change until the client goes.
func (s *session) addViewer(socket *server.Socket) {
	v := &viewer{conn: socket.Conn}
	socket.OnClose(func() { s.removeViewer(v) })
	var now view.Moment
	s.locked(func() {
		now = s.shown
		s.display = view.NewDisplay(s.host.sceneryOf(&now.State), &now)
		s.viewers = append(s.viewers, v)
	})
	// This is a task of the socket, so no later frame can go before it.
	first := view.First(s.host.sceneryOf(&now.State), &now)
	first.Match = s.match.Header.ID
	first.Seat = socket.Seat
	first.Token = socket.Token
	first.Bot = s.options.Bot
	socket.Send(first)
}

func (s *session) removeViewer(v *viewer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.viewers = slices.DeleteFunc(s.viewers, func(other *viewer) bool { return other == v })
}

// sendFrame encodes what has changed once, and queues it for every viewer who is keeping up. It needs mu.
func (s *session) sendFrame() {
	if len(s.viewers) == 0 {
		return
	}
	for _, v := range s.viewers {
		if v.behind == nil && v.conn.Unsent() >= maxUnsent {
			v.behind = new(s.display)
			v.conn.Queue(func() { s.catchUp(v) })
		}
	}
	frame := s.encodeChange(&s.display)
	for _, v := range s.viewers {
		if v.behind == nil {
			v.conn.SendLater(frame)
		}
	}
}

// catchUp takes a viewer who has been skipping frames straight to the present.
func (s *session) catchUp(v *viewer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	v.conn.SendLater(s.encodeChange(v.behind))
	v.behind = nil
}

// encodeChange needs mu.
func (s *session) encodeChange(display *view.Display) []byte {
	frame := frameMessages.Get().(*view.FrameMessage)
	defer frameMessages.Put(frame)
	display.Change(&s.shown, frame)
	data, _ := server.Encode(frame) // names and numbers always encode
	return data
}

// frameMessages are used again, so that a frame allocates only its bytes.
var frameMessages = sync.Pool{New: func() any { return new(view.FrameMessage) }}
