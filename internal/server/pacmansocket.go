package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"gamehall/internal/match"
	"gamehall/pacman/command"
)

// A cabinet is one client at a game of Pac-Man.
type cabinet struct {
	// The socket is copied, to be beside the rest of what a frame needs in memory.
	socket
	game           *match.PacMan
	display        display
	stand, unwatch func()
}

func (s *Server) playPacMan(sock *socket) conversation {
	c := &cabinet{socket: *sock, game: sock.Match.(*match.PacMan), stand: func() {}} // visitGame has checked
	if c.seat != 0 {
		c.stand = c.game.Sit()
	}
	greeted := c.game.Moment()
	first := c.display.start(s.sceneries, greeted)
	first.Match, first.Seat, first.Token, first.Bot = c.game.ID(), c.seat, c.token, c.game.Bot()
	c.post(plainly{first})
	if c.unwatch = c.game.Watch(c); *c.game.Moment() != *greeted || c.game.Stopped() {
		c.Changed()
	}
	return c
}

// Changed implements [match.Watcher]. A slow client skips to the present rather than falling behind.
func (c *cabinet) Changed() {
	if !c.conn.Busy(c) {
		c.game.Look(func(now *match.PacManMoment) { c.post(c.display.change(now)) })
	}
	if c.game.Stopped() {
		c.end()
	}
}

// CaughtUp implements [wire.Waiter].
func (c *cabinet) CaughtUp() { c.Changed() }

func (c *cabinet) hear(message []byte) {
	if err := c.steer(message); err != nil {
		c.complain(err.Error())
	}
}

func (c *cabinet) leave() {
	c.unwatch()
	c.stand()
}

// steer acts on one message from the player.
func (c *cabinet) steer(message []byte) error {
	var m struct {
		Type  string `json:"messagetype"`
		Key   string `json:"key"`
		Frame *int   `json:"frame"`
	}
	if json.Unmarshal(message, &m) != nil {
		return errors.New(`a message is one JSON object, such as {"messagetype":"key","key":"left","frame":101}`)
	}
	if c.seat == 0 {
		return errors.New("you are only watching this match")
	}
	// If these fail, the game's status or the closing of the socket says so.
	switch strings.ToLower(m.Type) {
	case "pause":
		_ = c.game.Pause()
	case "resume":
		_ = c.game.Resume()
	case "key":
		key, err := command.Parse(m.Key)
		if err != nil {
			return fmt.Errorf("the key %w", err)
		}
		if m.Frame == nil {
			m.Frame = new(match.Now)
		}
		_ = c.game.Press(c.ctx, *m.Frame, key)
	default:
		return fmt.Errorf("unknown messagetype %.40q; the choices are key, pause and resume", m.Type)
	}
	return nil
}
