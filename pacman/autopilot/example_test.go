package autopilot_test

import (
	"fmt"
	"log"

	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
)

func Example() {
	setup, err := pacman.Sample(pacman.DefaultSample)
	if err != nil {
		log.Fatal(err)
	}
	bot, err := autopilot.New("autopilot")
	if err != nil {
		log.Fatal(err)
	}
	state := pacman.Start(setup, chance.Number(1))
	dice := chance.Number(2).Dice()
	for state.LevelNumber() == 1 && !state.Phase().Ended() {
		if state.Deciding() {
			key := bot.Choose(&state, &dice)
			key.Execute(&state)
		}
		state.Step()
	}
	fmt.Println("level", state.LevelNumber())
	// Output:
	// level 2
}
