package host

import (
	"context"
	"net/http"

	"gamehall/chance"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// odds are how often player 1 won a pairing, with the default bot in both seats.
type odds struct {
	Games int `json:"games"`
	Wins  int `json:"wins"`
}

// A pairing is two decks of the set with a hash.
type pairing struct{ cards, deck, opponentDeck string }

func (h *Host) serveOdds(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	cards, err := h.findCards(r.Context(), query.Get("cards"))
	if err != nil {
		return err
	}
	setup, err := tactics.NewSetup(cards.Value, query.Get("deck"), query.Get("opponentDeck"))
	if err != nil {
		return server.BadRequest("%v", err)
	}
	key := pairing{cards.Hash, setup.Decks[0].ID, setup.Decks[1].ID}
	found, err := h.odds.get(r.Context(), key, func() (odds, error) { return estimate(r.Context(), setup) })
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, found)
}

// estimate plays up to 200 games. Costly cards get fewer, or none, for the same effort.
func estimate(ctx context.Context, setup tactics.Setup) (odds, error) {
	const games = 200
	const budget = ai.EffortPerSecond * 3 / 2
	// Users' cards can make a game endless. One that has this many moves counts as no win.
	const longestGame = 1000
	var spent ai.Effort
	bot, err := ai.NewMetered(ai.Default, &spent)
	if err != nil {
		return odds{}, err
	}
	var result odds
	for number := range uint64(games) {
		seed := chance.Number(number)
		game := play.Game{State: tactics.Start(setup, seed), Seed: seed}
		outOfEffort := func() bool { return spent+ai.EffortOf(&game.State) > budget }
		game.Finish(bot, func() bool { return game.Seq == longestGame || outOfEffort() || ctx.Err() != nil })
		if outOfEffort() {
			break
		}
		spent += ai.EffortOf(&game.State)
		result.Games++
		if game.State.Winner() == tactics.Player1 {
			result.Wins++
		}
	}
	return result, ctx.Err()
}
