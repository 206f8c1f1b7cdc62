package command_test

import (
	"fmt"
	"log"

	"gamehall/pacman/command"
	"gamehall/pacman/entity"
)

// printer is a receiver that only says what it is asked to do.
type printer struct{}

func (printer) Steer(d entity.Direction) { fmt.Println("steering", d) }

// A command is a value, so it can be stored as text and carried out later.
func Example() {
	stored := command.MoveLeft.String()
	key, err := command.Parse(stored)
	if err != nil {
		log.Fatal(err)
	}
	key.Execute(printer{})
	// Output:
	// steering left
}
