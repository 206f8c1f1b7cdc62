package live

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-json"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/server"
	"gamehall/pacman/command"
)

// Connect starts serving one client of /pacmanws.
func Connect(socket *server.Socket) {
	if socket.Replay != nil {
		showReplay(socket, socket.Replay.(*play.Replay))
		return
	}
	var shown *follower
	var steered *session // nil for a spectator
	switch game := socket.Match.Session.(type) {
	case botGame:
		shown = game.follower
	case *session:
		shown = game.follower
		if socket.Seat != 0 {
			steered = game
			socket.OnClose(game.sit(&player{link: socket.Conn, isPage: socket.Client == "own"}))
		}
	}
	shown.screen.addViewer(socket, shown.options)
	socket.OnMessage(func(message []byte) {
		if err := steer(socket, shown, steered, message); err != nil {
			socket.SendError(err.Error())
		}
	})
}

// steer acts on one message from the player, or from a spectator.
func steer(socket *server.Socket, shown *follower, game *session, message []byte) error {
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
		shown.screen.showThoughts(socket.Conn, m.On && shown.options.GhostsThink())
		return nil
	}
	if game == nil {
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
