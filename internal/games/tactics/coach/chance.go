package coach

import (
	"math"

	"gamehall/chance"
	"gamehall/internal/games/tactics/play"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// An estimate is a seat's chance of winning if it takes some actions. It deals the hidden
// cards afresh, takes the actions, and has the bot normal play on for both seats.
type estimate struct {
	known   tactics.Knowledge
	actions []tactics.Action
	// won has each game's outcome. Every estimate has the same deals in the same order, so that luck favours none.
	won []bool
}

// playOne adds a game, and reports false if the meter passes the limit first.
func (e *estimate) playOne(meter *ai.Effort, limit ai.Effort) bool {
	seed := chance.Number(uint64(len(e.won)))
	dice := seed.Branch(1).Dice()
	game := play.Game{State: e.known.Sample(&dice), Seed: seed}
	began := ai.EffortOf(&game.State)
	outOfEffort := func() bool { return *meter+ai.EffortOf(&game.State)-began > limit }
	for _, action := range e.actions {
		if !outOfEffort() {
			game.Try(action) // another deal may have made it illegal
		}
	}
	game.Seq = 0 // the bots' dice must not depend on how many actions it took to get here
	game.Finish(newBot("normal", meter, limit), outOfEffort)
	finished := !outOfEffort()
	*meter += ai.EffortOf(&game.State) - began
	if finished {
		e.won = append(e.won, game.State.Winner() == e.known.Seat())
	}
	return finished
}

// playTogether brings some estimates up to so many games, and returns how many they all have.
func playTogether(estimates []*estimate, games int, meter *ai.Effort, limit ai.Effort) int {
	for played := range games {
		for _, e := range estimates {
			if len(e.won) == played && !e.playOne(meter, limit) {
				return played
			}
		}
	}
	return games
}

// bestChance returns the highest share of wins in the estimates' first games, to two places. With no games it is even.
func bestChance(games int, estimates ...*estimate) float64 {
	if games == 0 {
		return 0.5
	}
	mostWins := 0
	for _, e := range estimates {
		wins := 0
		for _, won := range e.won[:games] {
			if won {
				wins++
			}
		}
		mostWins = max(mostWins, wins)
	}
	return math.Round(100*float64(mostWins)/float64(games)) / 100
}
