package server

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	screen "gamehall/internal/games/pacman/view"
	"gamehall/internal/games/tactics/protocol"
	presenter "gamehall/internal/games/tactics/view"
	"gamehall/internal/match"
	"gamehall/internal/replay"
	"gamehall/pacman"
	"gamehall/tactics"
)

// A control is a message from a replay's viewer.
type control struct {
	Type  string  `json:"messagetype"`
	Seq   int     `json:"seq"`
	Frame int     `json:"frame"`
	Speed float64 `json:"speed"`
}

func parseControl(message []byte) (c control) {
	if json.Unmarshal(message, &c) != nil {
		return control{}
	}
	c.Type = strings.ToLower(c.Type)
	return c
}

func (s *Server) watchReplay(sock *socket) conversation {
	in := newInbox(sock)
	s.workers.Go(func() {
		sock.guard(func() {
			switch tape := sock.tape.(type) {
			case *replay.Tactics:
				watchTactics(in, tape, s.cards.art)
			case *replay.PacMan:
				watchPacMan(in, tape)
			}
		})
	})
	return in
}

// watchTactics answers each seek with one batch; the viewer sets the pace.
func watchTactics(sock inbox, tape *replay.Tactics, art presenter.Art) {
	seat := tactics.Seat(sock.seat)
	opening, _ := tape.After(0)
	sock.send(protocol.ActorReady{
		Head: protocol.Head{Type: "actorReady"}, PreloadImages: presenter.Images(art, opening.KnownTo(seat)),
		Seat: seat, Names: tape.Names, Opponent: tape.Opponent, Length: tape.Length(),
	})
	var table *presenter.Table
	for shown := 0; ; {
		var c control
		select {
		case <-sock.ctx.Done():
			return
		case message := <-sock.messages:
			c = parseControl(message)
		}
		starts := c.Type == "initalize" || c.Type == "initialize"
		if !starts && c.Type != "seek" || c.Seq < 0 || c.Seq > tape.Length() {
			sock.complain(fmt.Sprintf("a replay takes initalize, and seek with a seq from 0 to %d", tape.Length()))
			continue
		}
		state, events := tape.After(c.Seq)
		known := state.KnownTo(seat)
		batch := protocol.Batch{Head: protocol.Head{Type: "batch"}, Seq: c.Seq, View: new(known.View())}
		if table != nil && c.Seq == shown+1 {
			batch.Commands = table.Show(tactics.SeenBy(seat, events), known)
		} else {
			table = presenter.New(art, known)
			batch.Commands = table.Draw()
		}
		sock.send(&batch)
		shown = c.Seq
	}
}

// watchPacMan sends frames at the game's own rate, skipping or waiting to suit the speed.
func watchPacMan(sock inbox, tape *replay.PacMan) {
	var game pacman.Game
	var hud screen.HUD
	game.Attach(&hud)
	playhead, speed, paused := 0.0, 1.0, false
	moment := func() *match.PacManMoment {
		game.Restore(tape.At(int(playhead)))
		paused = paused || int(playhead) == tape.Length()
		return &match.PacManMoment{State: game.State(), HUD: hud, Status: match.Status{Paused: paused}}
	}
	shown := moment()
	var display display
	first := display.start(sock.server.sceneries, shown)
	first.Length = tape.Length()
	sock.send(first)

	ticker := time.NewTicker(pacman.FrameMillis * time.Millisecond)
	defer ticker.Stop()
	for {
		jumped, ticks := false, ticker.C
		if paused {
			ticks = nil
		}
		select {
		case <-sock.ctx.Done():
			return
		case <-ticks:
			playhead = min(playhead+speed, float64(tape.Length()))
		case message := <-sock.messages:
			switch c := parseControl(message); {
			case c.Type == "pause" || c.Type == "resume":
				paused = c.Type == "pause"
			case c.Type == "speed" && 0.1 <= c.Speed && c.Speed <= 64:
				speed = c.Speed
			case c.Type == "seek" && 0 <= c.Frame && c.Frame <= tape.Length():
				playhead, jumped = float64(c.Frame), true
			default:
				sock.complain(fmt.Sprintf("a replay takes pause, resume, a speed from 0.1 to 64, and seek with a frame from 0 to %d", tape.Length()))
			}
		}
		if now := moment(); jumped || *now != *shown {
			frame := display.change(now)
			frame.Cut = frame.Cut || jumped
			sock.send(frame)
			shown = now
		}
	}
}
