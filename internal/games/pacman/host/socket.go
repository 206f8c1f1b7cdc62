package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/server"
	"gamehall/pacman/command"
)

// talk serves one client of /pacmanws.
func (h *Host) talk(socket *server.Socket) {
	if socket.Replay != nil {
		h.showReplay(socket, socket.Replay.(*play.Replay))
	} else {
		h.showGame(socket, socket.Match.Session.(*session))
	}
}

// showGame sends a client the game, and takes its keys. Each message shows the game
// as it is by then, so a slow client skips frames and never falls behind.
func (h *Host) showGame(socket *server.Socket, game *session) {
	if socket.Seat != 0 {
		leave := game.Sit()
		defer leave()
	}
	changed, unwatch := socket.Match.Watch()
	defer unwatch()
	display := h.greet(socket, game)
	for {
		select {
		case _, open := <-changed:
			if !open {
				return
			}
			var frame *view.FrameMessage
			game.locked(func() { frame = display.Change(&game.shown) })
			socket.Send(frame)
		case message, open := <-socket.Messages():
			if !open {
				return
			}
			if err := steer(socket, game, message); err != nil {
				socket.SendError(err.Error())
			}
		}
	}
}

func (h *Host) greet(socket *server.Socket, game *session) *view.Display {
	now := game.moment()
	display, first := view.NewDisplay(h.sceneryOf(&now.State), &now)
	first.Match = socket.Match.Header.ID
	first.Seat = socket.Seat
	first.Token = socket.Token
	first.Bot = game.options.Bot
	socket.Send(first)
	return display
}

// steer acts on one message from the player.
func steer(socket *server.Socket, game *session, message []byte) error {
	m := struct {
		Type  string `json:"messagetype"`
		Key   string `json:"key"`
		Frame int    `json:"frame"`
	}{Frame: nextFrame}
	if json.Unmarshal(message, &m) != nil {
		return errors.New(`a message is one JSON object, such as {"messagetype":"key","key":"left","frame":101}`)
	}
	if socket.Seat == 0 {
		return errors.New("you are only watching this match")
	}
	// If these fail, the game's status or the closing of the socket says so.
	switch strings.ToLower(m.Type) {
	case "pause":
		_ = game.Pause()
	case "resume":
		_ = game.Resume()
	case "key":
		key, err := command.Parse(m.Key)
		if err != nil {
			return fmt.Errorf("the key %w", err)
		}
		_ = game.Press(socket.Context(), m.Frame, key)
	default:
		return fmt.Errorf("unknown messagetype %.40q; the choices are key, pause and resume", m.Type)
	}
	return nil
}
