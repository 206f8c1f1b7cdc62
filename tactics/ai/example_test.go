package ai_test

import (
	"fmt"
	"log"

	"gamehall/chance"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

func Example() {
	setup, err := tactics.NewSetup(tactics.Builtin(), "", "")
	if err != nil {
		log.Fatal(err)
	}
	var bots [2]ai.Bot
	for i, name := range []string{"normal", "random"} {
		bots[i], err = ai.New(name)
		if err != nil {
			log.Fatal(err)
		}
	}
	seed := chance.Number(1)
	state := tactics.Start(setup, seed)
	for seq := 0; !state.Over(); seq++ {
		seat := state.Turn()
		action := bots[seat.Index()].Choose(state.KnownTo(seat), ai.Dice(seed, seat, seq))
		if err := state.Apply(seat, action); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("player", state.Winner(), "wins")
	// Output:
	// player 1 wins
}
