package host

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-json"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/server"
	"gamehall/pacman/command"
)

// connect starts serving one client of /pacmanws.
func (h *Host) connect(socket *server.Socket) {
	if socket.Replay != nil {
		h.showReplay(socket, socket.Replay.(*play.Replay))
		return
	}
	game := socket.Match.Session.(*session)
	if socket.Seat != 0 {
		leave := game.sit(&player{link: socket.Conn, isPage: socket.Client == "own"})
		socket.OnClose(leave)
	}
	game.addViewer(socket)
	socket.OnMessageAtOnce(func(message []byte) {
		if err := steer(socket, game, message); err != nil {
			socket.SendError(err.Error())
		}
	})
}

// steer acts on one message from the player, or from a spectator.
func steer(socket *server.Socket, game *session, message []byte) error {
	m := struct {
		Type  string `json:"messagetype"`
		Key   string `json:"key"`
		Frame int    `json:"frame"`
		On    bool   `json:"on"`
		Times int    `json:"times"`
	}{Frame: nextFrame}
	if json.Unmarshal(message, &m) != nil {
		return errors.New(`a message is one JSON object, such as {"messagetype":"key","key":"left","frame":101}`)
	}
	kind := strings.ToLower(m.Type)
	if kind == "thoughts" {
		game.showThoughts(socket.Conn, m.On)
		return nil
	}
	if socket.Seat == 0 {
		return errors.New("you are only watching this match")
	}
	// If these fail, the game's status or the closing of the socket says so.
	switch kind {
	case "slowdown":
		return game.SlowDown(m.Times)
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
		return fmt.Errorf("unknown messagetype %.40q; the choices are key, pause, resume, slowdown and thoughts", m.Type)
	}
	return nil
}
