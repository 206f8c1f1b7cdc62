package live

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/server"
	"gamehall/pacman"
)

// A playback is one viewer's place in a replay.
type playback struct {
	replay *play.Replay
	// position is in frames. It has a fraction, because a replay may be slowed down.
	position float64
	speed    float64
	paused   bool
	thoughts bool
	game     pacman.Game
	hud      view.HUD
}

// showReplay sends frames at the game's own rate, skipping or waiting to suit the speed.
func showReplay(socket *server.Socket, replay *play.Replay) {
	p := &playback{replay: replay, speed: 1}
	p.game.Attach(&p.hud)
	shown := p.moment()
	first, display := view.First(&shown)
	first.Length = replay.Length()
	first.Name = replay.Name
	first.Stopped = replay.Stopped()
	first.PacMan = replay.Options.PacMan
	socket.Send(first)

	ticker := time.NewTicker(frameTime)
	defer ticker.Stop()
	for {
		ticks := ticker.C
		if p.paused {
			ticks = nil // which never delivers
		}
		jumped := false
		select {
		case <-ticks:
			p.position = min(p.position+p.speed, float64(replay.Length()))
		case message, open := <-socket.Messages():
			if !open {
				return
			}
			var err error
			jumped, err = p.obey(message)
			if err != nil {
				socket.SendError(err.Error())
			}
		}
		if now := p.moment(); jumped || now != shown {
			if p.thoughts {
				socket.Send(view.Thoughts(&now.State))
			}
			frame := display.Change(&now)
			frame.Cut = frame.Cut || jumped
			socket.Send(frame)
			shown = now
		}
	}
}

// moment returns the game at the present position. Reaching the end pauses the replay.
func (p *playback) moment() view.Moment {
	frame := int(p.position)
	if frame == p.replay.Length() {
		p.paused = true
	}
	p.game.Restore(p.replay.At(frame))
	return view.Moment{State: p.game.State(), HUD: p.hud, Status: view.Status{Paused: p.paused}}
}

// obey acts on one message from the viewer, and reports whether the frame must be drawn afresh.
func (p *playback) obey(message []byte) (jumped bool, err error) {
	var m struct {
		Type  string  `json:"messagetype"`
		Frame int     `json:"frame"`
		Speed float64 `json:"speed"`
		On    bool    `json:"on"`
	}
	kind := ""
	if json.Unmarshal(message, &m) == nil {
		kind = strings.ToLower(m.Type)
	}
	switch {
	case kind == "pause":
		p.paused = true
	case kind == "thoughts":
		p.thoughts = m.On && p.replay.Options.GhostsThink()
		return m.On, nil // drawing the frame again brings them, even in a pause
	case kind == "resume":
		p.paused = false
	case kind == "speed" && 0.1 <= m.Speed && m.Speed <= 64:
		p.speed = m.Speed
	case kind == "seek" && 0 <= m.Frame && m.Frame <= p.replay.Length():
		p.position = float64(m.Frame)
		return true, nil
	default:
		return false, fmt.Errorf("a replay takes pause, resume, thoughts, a speed from 0.1 to 64, and seek with a frame from 0 to %d", p.replay.Length())
	}
	return false, nil
}
