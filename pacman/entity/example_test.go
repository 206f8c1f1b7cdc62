package entity_test

import (
	"fmt"

	"gamehall/pacman/entity"
)

// A step off one edge of the maze comes back in at the other.
func ExampleCell_Neighbour() {
	next := entity.CellAt(17, 0).Neighbour(entity.Left)
	fmt.Println(next.Row(), next.Column())
	// Output:
	// 17 27
}
