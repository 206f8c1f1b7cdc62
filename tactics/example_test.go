package tactics_test

import (
	"fmt"
	"log"

	"gamehall/chance"
	"gamehall/tactics"
)

// The rules take an action, or refuse it and say why.
func Example() {
	setup, err := tactics.NewSetup(tactics.Builtin(), "sunguard", "sandstorm")
	if err != nil {
		log.Fatal(err)
	}
	state := tactics.Start(setup, chance.Number(1))
	for _, text := range []string{"move b3 d3", "move d3 e3", "end"} {
		action, err := tactics.ParseAction(text)
		if err != nil {
			log.Fatal(err)
		}
		if refusal := state.Apply(tactics.Player1, action); refusal != nil {
			fmt.Println(refusal)
		}
	}
	fmt.Println("player", state.Turn(), "is on turn")
	// Output:
	// Your avatar has already moved this turn.
	// player 2 is on turn
}

// A bot cannot see the other hand. It samples a whole state that agrees with what it knows.
func ExampleKnowledge_Sample() {
	setup, err := tactics.NewSetup(tactics.Builtin(), "", "")
	if err != nil {
		log.Fatal(err)
	}
	state := tactics.Start(setup, chance.Number(1))
	dice := chance.Number(2).Dice()
	guess := state.KnownTo(tactics.Player1).Sample(&dice)
	for _, seat := range tactics.Seats {
		fmt.Printf("player %d holds %s; the guess is %s\n", seat, state.CardInHand(seat, 1).Name, guess.CardInHand(seat, 1).Name)
	}
	// Output:
	// player 1 holds Ironcliff Guardian; the guess is Ironcliff Guardian
	// player 2 holds Pyromancer; the guess is Hailstone Golem
}
