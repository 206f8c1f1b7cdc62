// Package hosted lets bots play a live match. The match is an ordinary one, so it is stored,
// watched and replayed like any other. The desk and leagues both use it.
package hosted

import (
	"context"
	"encoding/json"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
)

// A Game is one whose matches can be played by bots.
type Game struct {
	*bots.Game
	// Choose reads the game's own fields of a request, such as decks or a maze. About names the choice.
	Choose func(ctx context.Context, request server.CreateRequest) (setup *bots.Setup, about string, err error)
	// Open returns the setup whose first round starts as the match with a header does. A header
	// with no rules is for the newest.
	Open func(ctx context.Context, header record.Header) (*bots.Setup, error)
}

// Plan plans the match for a round of a setup. It has no seats yet.
func Plan(setup *bots.Setup, seed chance.Seed, round int) (match.Plan, error) {
	episode := setup.NewEpisode()
	episode.Start(seed, round)
	header, err := episode.Header()
	options := json.RawMessage(header.Options)
	return match.Plan{Game: setup.MatchName(), Rules: header.Rules, Content: setup.Content, Options: options, Seed: &seed}, err
}
