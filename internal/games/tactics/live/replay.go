package live

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"gamehall/backend/protocol"
	"gamehall/internal/games/tactics/play"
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
	// You is a seat to speak of as "you", or 0.
	You tactics.Seat `json:"you"`
	// Action is what a "try" takes in place of the game's own next one.
	Action string `json:"action"`
}

func parseSeek(message []byte, length int) (seek, error) {
	var s seek
	err := json.Unmarshal(message, &s)
	s.Type = strings.ToLower(s.Type)
	known := s.Type == "initalize" || s.Type == "initialize" || s.Type == "seek" || s.Type == "try"
	if err != nil || !known || s.Seq < 0 || s.Seq > length {
		return s, fmt.Errorf("a replay takes initalize, try with an action, and seek with a seq from 0 to %d", length)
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
	table *view.Table
	shown int
	// game is what the table shows. Once the viewer has tried an action, it has left the replay.
	game      play.Game
	hasLeft   bool
	lean, log bool
	you       tactics.Seat
}

// showReplay answers each seek with one batch, so the viewer sets the pace.
func (h *Host) showReplay(socket *server.Socket, replay *play.Replay) {
	p := &playback{host: h, socket: socket, replay: replay, labels: view.Labels(replay.Names, replay.Options)}
	if replay.NoGuest {
		p.labels[1] = view.EmptySeat
	}
	seat := tactics.Seat(socket.Seat)
	opening, _ := replay.After(0)
	socket.Send(protocol.ActorReady{
		Head:          protocol.Head{Type: "actorReady"},
		PreloadImages: view.Images(h.art, opening.KnownTo(seat)),
		Seat:          seat,
		Names:         replay.Names,
		Labels:        p.labels,
		Opponent:      replay.Options.Opponent,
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
	if wanted.Type == "try" {
		return p.try(wanted.Action)
	}
	p.lean = p.lean || wanted.Lean
	p.log = p.log || wanted.Log
	if wanted.You == tactics.Player1 || wanted.You == tactics.Player2 {
		p.you = wanted.You
	}
	state, events, err := p.host.After(p.socket.Context(), p.replay, wanted.Seq)
	if err != nil {
		return err
	}
	known := state.KnownTo(tactics.Seat(p.socket.Seat))
	commands := p.commandsFor(wanted.Seq, known, events)
	p.shown = wanted.Seq
	p.game = play.Game{State: *state, Seq: wanted.Seq}
	p.hasLeft = false
	sendBatch(p.socket, p.lean, p.shown, commands, &known)
	return nil
}

// try shows an action that the game did not have, such as one of a review's better turn.
func (p *playback) try(text string) error {
	action, err := tactics.ParseAction(text)
	if err != nil {
		return err
	}
	if p.table == nil {
		return errors.New("seek before you try an action")
	}
	next := p.game
	var events []tactics.Event
	err = p.host.runRules(p.socket.Context(), next.Costly(), func() (err error) {
		events, err = next.Take(play.Move{Seat: next.State.Turn(), Action: action})
		return err
	})
	if err != nil {
		return err
	}
	p.game = next
	p.hasLeft = true
	p.table.Remark = ""
	known := next.State.KnownTo(tactics.Seat(p.socket.Seat))
	sendBatch(p.socket, p.lean, p.shown, p.table.Show(tactics.SeenBy(known.Seat(), events), known), &known)
	return nil
}

// commandsFor shows the next action as it happened, and draws any other place afresh.
func (p *playback) commandsFor(seq int, known tactics.Knowledge, events []tactics.Event) []protocol.Command {
	past := p.replay.PastAt(seq)
	if p.table != nil && !p.hasLeft && seq == p.shown+1 {
		p.table.Remark = past.RemarkOn(seq)
		return p.table.Show(tactics.SeenBy(known.Seat(), events), known)
	}
	p.table = view.New(p.host.art, known)
	p.table.IsOneTurn = p.replay.Options.WinThisTurn
	p.table.UseLabels(p.labels)
	p.table.SpeakTo(p.you)
	p.table.Remark = past.RemarkOn(seq)
	commands := p.table.Draw()
	if p.log {
		commands = append(commands, p.table.Log(past, seq > 0 && p.replay.Costly()))
	}
	return commands
}
