package pacman_test

import (
	"fmt"
	"io/fs"
	"log"

	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// A state is a plain value, so a bot can try each key on a copy.
func Example() {
	setup, err := pacman.Sample(pacman.DefaultSample)
	if err != nil {
		log.Fatal(err)
	}
	start := pacman.Start(setup, chance.Number(1))
	for _, key := range []entity.Direction{entity.Left, entity.Up} {
		state := start
		state.Steer(key)
		for range pacman.ReadyFrames + 30 {
			state.Step()
		}
		fmt.Println(key, "scores", state.Score())
	}
	// Output:
	// left scores 300
	// up scores 600
}

// Every fault in a file comes with its line and column.
func ExampleParseSetup() {
	config := `{"map": "hall.txt", "numLives": 0, "levels": []}`
	findMap := func(path string) (string, []byte, error) {
		data, err := fs.ReadFile(pacman.Samples(), path)
		return path, data, err
	}
	_, problems := pacman.ParseSetup("mine.json", []byte(config), findMap)
	fmt.Println(problems)
	// Output:
	// mine.json:1:33: numLives must be a whole number from 1 to 99, not 0
	// mine.json:1:46: levels must have at least 1, and has 0
}
