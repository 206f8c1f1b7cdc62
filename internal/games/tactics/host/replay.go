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
	Log  bool   `json:"log"`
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

// A playback is one viewer's place in a replay.
type playback struct {
	host   *Host
	socket *server.Socket
	replay *play.Replay
	labels [2]string
	// table is nil until the first seek.
	table     *view.Table
	shown     int
	lean, log bool
}

// showReplay answers each seek with one batch, so the viewer sets the pace.
func (h *Host) showReplay(socket *server.Socket, replay *play.Replay) {
	p := &playback{host: h, socket: socket, replay: replay, labels: view.Labels(replay.Names, replay.Opponent)}
	seat := tactics.Seat(socket.Seat)
	opening, _ := replay.After(0)
	socket.Send(protocol.ActorReady{
		Head:          protocol.Head{Type: "actorReady"},
		PreloadImages: view.Images(h.art, opening.KnownTo(seat)),
		Seat:          seat,
		Names:         replay.Names,
		Labels:        p.labels,
		Opponent:      replay.Opponent,
		Length:        replay.Length(),
	})
	socket.OnMessage(func(message []byte) {
		if err := p.seek(message); err != nil {
			socket.SendError(err.Error())
		}
	})
}

func (p *playback) seek(message []byte) error {
	wanted, err := parseSeek(message, p.replay.Length())
	if err != nil {
		return err
	}
	p.lean = p.lean || wanted.Lean
	p.log = p.log || wanted.Log
	var state *tactics.State
	var events []tactics.Event
	err = p.host.runRules(p.socket.Context(), p.replay.Costly(), func() error {
		state, events = p.replay.After(wanted.Seq)
		return nil
	})
	if err != nil {
		return err
	}
	known := state.KnownTo(tactics.Seat(p.socket.Seat))
	commands := p.commandsFor(wanted.Seq, known, events)
	p.shown = wanted.Seq
	sendBatch(p.socket, p.lean, p.shown, commands, new(known.View()))
	return nil
}

// commandsFor shows the next action as it happened, and draws any other place afresh.
func (p *playback) commandsFor(seq int, known tactics.Knowledge, events []tactics.Event) []protocol.Command {
	past := p.replay.PastAt(seq)
	if p.table != nil && seq == p.shown+1 {
		p.table.Remark = past.RemarkOn(seq)
		return p.table.Show(tactics.SeenBy(known.Seat(), events), known)
	}
	p.table = view.New(p.host.art, known)
	p.table.UseLabels(p.labels)
	p.table.Remark = past.RemarkOn(seq)
	commands := p.table.Draw()
	if p.log {
		commands = append(commands, p.table.Log(past, seq > 0 && p.replay.Costly()))
	}
	return commands
}
