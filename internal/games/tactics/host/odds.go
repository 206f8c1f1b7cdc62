package host

import (
	"context"
	"net/http"

	lru "github.com/hashicorp/golang-lru/v2"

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

type oddsCache struct {
	known *lru.Cache[pairing, odds]
	// simulating lets one estimate run at a time, to leave the cores to live matches.
	simulating *server.Queue
}

func newOddsCache() *oddsCache {
	const kept = 1024
	known, _ := lru.New[pairing, odds](kept) // fails only for a size under 1
	return &oddsCache{known: known, simulating: server.NewQueue("odds", 1, 63)}
}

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
	found, err := h.odds.get(r.Context(), pairing{cards.Hash, setup.Decks[0].ID, setup.Decks[1].ID}, setup)
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusOK, found)
}

func (c *oddsCache) get(ctx context.Context, key pairing, setup tactics.Setup) (odds, error) {
	if found, ok := c.known.Get(key); ok {
		return found, nil
	}
	leave, err := c.simulating.Enter(ctx)
	if err != nil {
		return odds{}, err
	}
	defer leave()
	if found, ok := c.known.Get(key); ok { // someone else asked while this request waited
		return found, nil
	}
	found, err := estimate(ctx, setup)
	if err == nil {
		c.known.Add(key, found)
	}
	return found, err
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
		next := func() (play.Move, bool) {
			if game.State.Over() || game.Seq == longestGame || outOfEffort() || ctx.Err() != nil {
				return play.Move{}, false
			}
			return game.Ask(bot), true
		}
		if err := game.Run(next, nil); err != nil {
			return odds{}, err
		}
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
