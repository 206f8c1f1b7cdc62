// Search is a flat Monte Carlo player for the card game, written on the public
// packages alone. It plays a built-in bot and prints the score.
//
//	go run ./examples/search -opponent random -games 10
package main

import (
	"flag"
	"fmt"
	"log"

	"gamehall/chance"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// search is an [ai.Bot] that tries each legal action in random games, and takes
// the one that won most.
type search struct {
	playouts int              // for each action
	scratch  []tactics.Action // reused, so that a playout allocates nothing
}

func (s *search) Choose(known tactics.Knowledge, dice chance.Dice) tactics.Action {
	actions := known.Legal(nil)
	wins := make([]int, len(actions))
	for range s.playouts {
		// One guess at the hidden cards serves every action, so they compare fairly.
		guess := known.Sample(&dice)
		for i, action := range actions {
			state := guess // a State is a value: this copies the whole game
			apply(&state, action)
			if s.playOut(&state, &dice) == known.Seat() {
				wins[i]++
			}
		}
	}
	best := 0
	for i := range actions {
		if wins[i] > wins[best] {
			best = i
		}
	}
	return actions[best]
}

// playOut finishes a game with random actions, and returns the winner.
func (s *search) playOut(state *tactics.State, dice *chance.Dice) tactics.Seat {
	for !state.Over() {
		s.scratch = state.Legal(s.scratch[:0])
		apply(state, s.scratch[dice.Roll(len(s.scratch))])
	}
	return state.Winner()
}

func apply(state *tactics.State, action tactics.Action) {
	if err := state.Apply(state.Turn(), action); err != nil {
		log.Fatalf("%v was refused: %v", action, err)
	}
}

// play returns the winner of one game. A bot is shown only what its seat knows.
func play(setup tactics.Setup, seed chance.Seed, bots map[tactics.Seat]ai.Bot) tactics.Seat {
	state := tactics.Start(setup, seed)
	for seq := 0; !state.Over(); seq++ {
		seat := state.Turn()
		apply(&state, bots[seat].Choose(state.KnownTo(seat), ai.Dice(seed, seat, seq)))
	}
	return state.Winner()
}

func main() {
	name := flag.String("opponent", "random", "a built-in bot")
	games := flag.Int("games", 10, "games to play, swapping seats")
	playouts := flag.Int("playouts", 8, "random games for each legal action")
	flag.Parse()
	log.SetFlags(0)

	opponent, err := ai.New(*name)
	if err != nil {
		log.Fatal(err)
	}
	setup, err := tactics.NewSetup(tactics.Builtin(), "sandstorm", "sandstorm")
	if err != nil {
		log.Fatal(err)
	}
	won := 0
	for game := range *games {
		seat := tactics.Seats[game%2]
		bots := map[tactics.Seat]ai.Bot{seat: &search{playouts: *playouts}, seat.Opponent(): opponent}
		if play(setup, chance.Number(uint64(game)), bots) == seat {
			won++
		}
	}
	fmt.Printf("search won %d of %d games against %s\n", won, *games, *name)
}
