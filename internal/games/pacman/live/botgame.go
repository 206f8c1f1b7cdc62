package live

import (
	"context"

	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
)

var errBotSteers = &match.Refusal{Code: "not-your-turn", Message: "A bot is steering."}

// A botGame is played by package hosted, which waits for each of a bot's answers and adds
// them to the log. So it has no frames of its own, and only shows that log.
type botGame struct{ *follower }

func newBotGame(f *follower) botGame {
	f.step = func(int) {
		// A quick bot is always far ahead, and skipping would leave its spectators nothing to watch.
		if f.advance(!f.screen.isWatched()) {
			f.draw(view.Status{}, 0)
		}
	}
	f.draw(view.Status{}, 0)
	return botGame{f}
}

// Act implements [match.Session].
func (botGame) Act(context.Context, int, *int, string) error { return errBotSteers }

// Follow implements [match.Session].
func (g botGame) Follow(records []record.Record) error {
	if len(records) == 0 {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.follow(records)
}
