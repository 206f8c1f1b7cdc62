// Package balance weighs up decks and cards, by having the default bot play both seats.
package balance

import (
	"context"

	"gamehall/chance"
	"gamehall/internal/games/tactics/play"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// Odds are how many of some games were won.
type Odds struct {
	Games int `json:"games"`
	Wins  int `json:"wins"`
}

// A player plays games until its effort or its context runs out.
type player struct {
	bot          ai.Bot
	spent, limit ai.Effort
}

func newPlayer(limit ai.Effort) *player {
	p := &player{limit: limit}
	p.bot, _ = ai.NewMetered(ai.Default, &p.spent) // it is built in
	return p
}

// play returns a game's winner, and false if it could not be played out.
func (p *player) play(ctx context.Context, setup tactics.Setup, number int) (tactics.Seat, bool) {
	// Users' cards can make a game endless. Nobody wins one that has this many moves.
	const longestGame = 1000
	seed := chance.Number(uint64(number))
	game := play.Game{State: tactics.Start(setup, seed), Seed: seed}
	mustStop := func() bool { return p.spent+ai.EffortOf(&game.State) > p.limit || ctx.Err() != nil }
	game.Finish(p.bot, func() bool { return game.Seq == longestGame || mustStop() })
	finished := !mustStop()
	p.spent += ai.EffortOf(&game.State)
	return game.State.Winner(), finished
}

// FirstPlayersOdds plays up to 200 games. Costly cards get fewer, or none, for the same effort.
func FirstPlayersOdds(ctx context.Context, setup tactics.Setup) (Odds, error) {
	const games = 200
	p := newPlayer(ai.EffortPerSecond * 3 / 2)
	var odds Odds
	for ; odds.Games < games; odds.Games++ {
		winner, finished := p.play(ctx, setup, odds.Games)
		if !finished {
			break
		}
		if winner == tactics.Player1 {
			odds.Wins++
		}
	}
	return odds, ctx.Err()
}
