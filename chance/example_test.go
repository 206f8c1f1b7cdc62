package chance_test

import (
	"fmt"

	"gamehall/chance"
)

// Dice are a plain value, so a copy rolls the same numbers.
func Example() {
	dice := chance.Number(7).Dice()
	copied := dice
	fmt.Println(dice.Roll(6), dice.Roll(6), dice.Roll(6))
	fmt.Println(copied.Roll(6), copied.Roll(6), copied.Roll(6))
	// Output:
	// 5 3 1
	// 5 3 1
}
