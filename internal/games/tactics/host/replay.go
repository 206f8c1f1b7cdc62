package host

import (
	"encoding/json"
	"fmt"
	"strings"

	"gamehall/internal/games/tactics/play"
	"gamehall/internal/games/tactics/protocol"
	"gamehall/internal/games/tactics/view"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
)

// A seek is a message from a replay's viewer.
type seek struct {
	Type string `json:"messagetype"`
	Seq  int    `json:"seq"`
	Lean bool   `json:"lean"`
}

func parseSeek(message []byte, length int) (seek, error) {
	var s seek
	err := json.Unmarshal(message, &s)
	s.Type = strings.ToLower(s.Type)
	known := s.Type == "initalize" || s.Type == "initialize" || s.Type == "seek"
	if err != nil || !known || s.Seq < 0 || s.Seq > length {
		return s, fmt.Errorf("a replay takes initalize, and seek with a seq from 0 to %d", length)
	}
	return s, nil
}

// showReplay answers each seek with one batch, so the viewer sets the pace.
func showReplay(socket *server.Socket, replay *play.Replay, art view.Art) {
	seat := tactics.Seat(socket.Seat)
	opening, _ := replay.After(0)
	socket.Send(protocol.ActorReady{
		Head:          protocol.Head{Type: "actorReady"},
		PreloadImages: view.Images(art, opening.KnownTo(seat)),
		Seat:          seat,
		Names:         replay.Names,
		Opponent:      replay.Opponent,
		Length:        replay.Length(),
	})
	var table *view.Table
	var shown int
	var lean bool
	socket.OnMessage(func(message []byte) {
		wanted, err := parseSeek(message, replay.Length())
		if err != nil {
			socket.SendError(err.Error())
			return
		}
		lean = lean || wanted.Lean
		state, events := replay.After(wanted.Seq)
		known := state.KnownTo(seat)
		var commands []protocol.Command
		if table != nil && wanted.Seq == shown+1 {
			commands = table.Show(tactics.SeenBy(seat, events), known)
		} else {
			table = view.New(art, known)
			commands = table.Draw()
		}
		shown = wanted.Seq
		sendBatch(socket, lean, shown, commands, new(known.View()))
	})
}
