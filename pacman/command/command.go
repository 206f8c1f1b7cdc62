// Package command is the Command pattern: a key press is a value. Keyboards,
// sockets and bots all produce these, and the match log stores them.
package command

import (
	"strings"

	"gamehall/pacman/entity"
)

// A Receiver is the game that commands act on.
type Receiver interface {
	Steer(entity.Direction)
}

// A Command is something the player asks of the game.
type Command interface {
	Execute(Receiver)
	// String returns the text that [Parse] reads back.
	String() string
}

// A Move asks Pac-Man to go one way as soon as he can.
type Move entity.Direction

// The commands of the four arrow keys.
const (
	MoveUp    = Move(entity.Up)
	MoveLeft  = Move(entity.Left)
	MoveDown  = Move(entity.Down)
	MoveRight = Move(entity.Right)
)

// Execute implements [Command].
func (m Move) Execute(r Receiver) { r.Steer(entity.Direction(m)) }

func (m Move) String() string { return entity.Direction(m).String() }

// Parse returns the command for a key's name: up, down, left or right.
func Parse(key string) (Command, error) {
	var d entity.Direction
	if err := d.UnmarshalText([]byte(strings.ToLower(strings.TrimSpace(key)))); err != nil {
		return nil, err
	}
	return Move(d), nil
}
