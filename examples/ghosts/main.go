// Ghosts gives Pac-Man's ghosts a strategy of its own, and measures it against the autopilot.
// It imports only public packages, so it works when copied to another module.
//
//	go run ./examples/ghosts -games 10
package main

import (
	"flag"
	"fmt"
	"log"
	"math"

	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/entity"
)

// ambush is the strategy. Each ghost aims further ahead of Pac-Man than the one before, and none ever scatters.
func ambush(s pacman.State, fork pacman.Fork) (best entity.Direction) {
	pacMan := s.PacMan()
	lead := entity.Distance(2*fork.Ghost) * entity.CellSize
	target := pacMan.At.Plus(pacMan.Facing, lead)

	ghost, _ := s.Ghost(fork.Ghost)
	nearest := int64(math.MaxInt64)
	for way := range fork.Ways.All() {
		distance := ghost.Next.Neighbour(way).Centre().SquaredDistance(target)
		if distance < nearest {
			best = way
			nearest = distance
		}
	}
	return best
}

// play returns Pac-Man's score in one game. With no strategy, the ghosts follow the rules.
func play(setup *pacman.Setup, pilot autopilot.Bot, strategy pacman.Guide, seed chance.Seed) int {
	state := pacman.Start(setup, seed)
	dice := seed.Branch(1).Dice()
	for !state.Phase().Ended() {
		if state.Deciding() {
			key := pilot.Choose(&state, &dice)
			key.Execute(&state)
		}
		state.StepWith(pacman.Guides{Ghosts: strategy})
	}
	return state.Score()
}

func main() {
	games := flag.Int("games", 10, "games for each strategy")
	flag.Parse()
	if *games < 1 {
		log.Fatal("-games must be at least 1")
	}
	setup, err := pacman.Sample(pacman.DefaultSample)
	if err != nil {
		log.Fatal(err)
	}
	pilot, err := autopilot.New("autopilot")
	if err != nil {
		log.Fatal(err)
	}

	var againstRules, againstAmbush int
	for game := range *games {
		seed := chance.Number(uint64(game))
		againstRules += play(setup, pilot, nil, seed)
		againstAmbush += play(setup, pilot, ambush, seed)
	}
	fmt.Printf("Pac-Man scores %d against the rules, and %d against the ambush.\n", againstRules / *games, againstAmbush / *games)
}
