package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"gamehall/internal/match"
	"gamehall/internal/screen"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

// A frameMessage is how the screen differs from the last one sent.
type frameMessage struct {
	Type   string        `json:"messagetype"`
	Frame  int           `json:"frame"`
	Actors []screen.Item `json:"actors"`
	Cut    bool          `json:"cut,omitempty"`
	// Eaten and Laid are indexes into the scenery's pellets.
	Eaten   []int           `json:"eaten,omitempty"`
	Laid    []int           `json:"laid,omitempty"`
	Overlay *screen.Overlay `json:"overlay,omitempty"`
	Status  *match.Status   `json:"status,omitempty"`
	Over    bool            `json:"over,omitempty"`
}

// A viewMessage is the first, which differs from an empty screen.
type viewMessage struct {
	frameMessage
	Match   string          `json:"match,omitempty"`
	Seat    int             `json:"seat"`
	Token   string          `json:"token,omitempty"`
	View    pacman.View     `json:"view"`
	Scenery *screen.Scenery `json:"scenery"`
	// Bot is set if a bot steers.
	Bot string `json:"bot,omitempty"`
	// Length is a replay's last frame.
	Length int `json:"length,omitempty"`
}

func firstView(now *match.PacManMoment) viewMessage {
	scenery := screen.SceneryOf(now.State.Setup().Maze())
	first := viewMessage{frameMessage: changes(scenery, nil, now), View: now.State.View(), Scenery: scenery}
	first.Type = "view"
	return first
}

// changes describes a moment for a client that shows another, or nil for none.
func changes(scenery *screen.Scenery, was, now *match.PacManMoment) frameMessage {
	m := frameMessage{Type: "frame", Frame: now.State.FrameNumber(), Actors: screen.Actors(&now.State), Over: now.State.Phase().Ended()}
	var had pacman.CellSet
	if was != nil {
		had, m.Cut = was.State.Pellets(), screen.Cut(&was.State, &now.State)
	}
	m.Eaten, m.Laid = scenery.Among(had, now.State.Pellets()), scenery.Among(now.State.Pellets(), had)
	if was == nil || was.HUD != now.HUD {
		m.Overlay = new(now.HUD.Overlay())
	}
	if was == nil || was.Status != now.Status {
		m.Status = &now.Status
	}
	return m
}

func playPacMan(sock *socket) {
	game := sock.Match.(*match.PacMan) // visitGame has checked
	if sock.seat != 0 {
		leave, err := game.Sit(sock.ctx)
		if err != nil {
			return
		}
		defer leave()
	}
	shown := game.Latest()
	first := firstView(&shown.Moment)
	first.Match, first.Seat, first.Token, first.Bot = game.ID(), sock.seat, sock.token, game.Bot()
	sock.send(first)
	for {
		select {
		case <-sock.ctx.Done():
			return
		case <-shown.Ready():
			if shown.Next() == nil {
				return
			}
			// A slow client skips to the present rather than falling behind.
			latest := game.Latest()
			sock.send(changes(first.Scenery, &shown.Moment, &latest.Moment))
			shown = latest
		case message := <-sock.messages:
			if err := steer(sock, game, message); err != nil {
				sock.complain(err.Error())
			}
		}
	}
}

// steer acts on one message from the player.
func steer(sock *socket, game *match.PacMan, message []byte) error {
	var m struct {
		Type  string `json:"messagetype"`
		Key   string `json:"key"`
		Frame *int   `json:"frame"`
	}
	if json.Unmarshal(message, &m) != nil {
		return errors.New(`a message is one JSON object, such as {"messagetype":"key","key":"left","frame":101}`)
	}
	if sock.seat == 0 {
		return errors.New("you are only watching this match")
	}
	// If these fail, the game's status or the closing of the socket says so.
	switch strings.ToLower(m.Type) {
	case "pause":
		_ = game.Pause(sock.ctx)
	case "resume":
		_ = game.Resume(sock.ctx)
	case "key":
		key, err := command.Parse(m.Key)
		if err != nil {
			return fmt.Errorf("the key %w", err)
		}
		if m.Frame == nil {
			m.Frame = new(match.Now)
		}
		_ = game.Press(sock.ctx, *m.Frame, key)
	default:
		return fmt.Errorf("unknown messagetype %.40q; the choices are key, pause and resume", m.Type)
	}
	return nil
}
