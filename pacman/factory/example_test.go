package factory_test

import (
	"fmt"

	"gamehall/pacman/entity"
	"gamehall/pacman/factory"
)

// The reader of a map names no kind of entity. It asks for each character's creator.
func Example() {
	var layout entity.Layout
	for column, character := range "p077b" {
		if creator, ok := factory.For(character); ok {
			creator.Create(entity.CellAt(4, column)).AddTo(&layout)
		}
	}
	fmt.Println(len(layout.Pellets), "pellets and", layout.Ghosts[0].Kind)
	// Output:
	// 2 pellets and blinky
}
