package live

import (
	"slices"
	"sync"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/server"
)

// A screen sends a game's frames to its viewers.
type screen struct {
	mu sync.Mutex
	// shown is what clients may see, and display is what the viewers have been sent.
	shown   view.Moment
	display view.Display
	viewers []viewer
}

// moment returns a copy of what is shown.
func (s *screen) moment() view.Moment {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.shown
}

func (s *screen) isWatched() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.viewers) > 0
}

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
func (s *screen) addViewer(socket *server.Socket, options play.Options) {
	now := s.moment()
	first, display := view.First(&now)
	first.Match = socket.Match.Header.ID
	first.Seat = socket.Seat
	first.Token = socket.Token
	first.Bot = options.Bot
	first.PacMan = options.PacMan
	first.Config = socket.Match.Header.Content
	first.Practice = options.Practice
	first.Name = socket.Match.Names()[0]
	socket.Send(first)

	socket.OnClose(func() { s.removeViewer(socket.Conn) })
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.shown != now { // the game has gone on meanwhile
		socket.SendEncoded(server.Encode(display.Change(&s.shown)))
	}
	s.display = display
	s.viewers = append(s.viewers, viewer{conn: socket.Conn})
}

func (s *screen) removeViewer(conn *server.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.viewers = slices.DeleteFunc(s.viewers, func(v viewer) bool { return v.conn == conn })
}

// show encodes what has changed once, and sends it to every viewer who is keeping up.
func (s *screen) show(now *view.Moment) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.shown = *now
	if len(s.viewers) == 0 {
		return
	}
	for i, v := range s.viewers {
		if v.skipping == nil && v.conn.Behind() {
			s.viewers[i].skipping = new(s.display)
			v.conn.Queue(func() { s.catchUp(v.conn) })
		}
	}
	frame := server.Encode(s.display.Change(&s.shown))
	var thoughts []byte
	for _, v := range s.viewers {
		if v.skipping != nil {
			continue
		}
		if v.wantsThoughts {
			if thoughts == nil {
				thoughts = server.Encode(view.Thoughts(&s.shown.State))
			}
			v.conn.SendEncoded(thoughts)
		}
		v.conn.SendEncoded(frame)
	}
}

// showThoughts starts or stops sending a viewer the ghosts' thinking.
func (s *screen) showThoughts(conn *server.Conn, on bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, v := range s.viewers {
		if v.conn != conn {
			continue
		}
		s.viewers[i].wantsThoughts = on
		if on && !conn.Behind() { // a paused game has no next frame to bring them
			conn.SendEncoded(server.Encode(view.Thoughts(&s.shown.State)))
		}
	}
}

// catchUp waits for a slow viewer, and then takes it straight to the present.
func (s *screen) catchUp(conn *server.Conn) {
	conn.Flush()
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, v := range s.viewers {
		if v.conn == conn {
			conn.SendEncoded(server.Encode(v.skipping.Change(&s.shown)))
			s.viewers[i].skipping = nil
		}
	}
}
