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
	*socket
	game           *match.PacMan
	display        *display
	stand, unwatch func()
	// push sends the present moment. The metronome calls it, so it never waits.
	push func()
}

func (s *Server) playPacMan(sock *socket) conversation {
	c := &cabinet{socket: sock, game: sock.Match.(*match.PacMan), stand: func() {}} // visitGame has checked
	if sock.seat != 0 {
		c.stand = c.game.Sit()
	}
	greeted := c.game.Moment()
	var first viewMessage
	c.display, first = s.sceneries.newDisplay(greeted)
	first.Match, first.Seat, first.Token, first.Bot = c.game.ID(), sock.seat, sock.token, c.game.Bot()
	sock.post(plainly{first})
	c.push = func() { c.game.Look(c.show) }
	c.unwatch = c.game.Watch(c.push)
	if *c.game.Moment() != *greeted || c.game.Stopped() {
		c.push()
	}
	return c
}

// show lets a slow client skip to the present rather than fall behind.
func (c *cabinet) show(now *match.PacManMoment) {
	if !c.conn.Busy(c.push) {
		c.post(c.display.change(now))
	}
	if c.game.Stopped() {
		c.end()
	}
}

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
