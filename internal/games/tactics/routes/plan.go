package routes

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// createRequest is the card game's fields of POST /api/matches.
type createRequest struct {
	// Cards is the hash of a stored set, or empty for the server's own.
	Cards         string `json:"cards"`
	Opponent      string `json:"opponent"`
	Deck          string `json:"deck"`
	OpponentDeck  string `json:"opponentDeck"`
	DeckCards     string `json:"deckCards"`
	OpponentCards string `json:"opponentCards"`
	GuestChooses  bool   `json:"guestChooses"`
	Shuffle       bool   `json:"shuffle"`
	TurnSeconds   int    `json:"turnSeconds"`

	// One of these starts a match against the computer from a position.
	Position json.RawMessage `json:"position"`
	Lesson   string          `json:"lesson"`
	Puzzle   *uint64         `json:"puzzle"`
	Replay   string          `json:"replay"`
	// Seq is the place in the replay.
	Seq         int  `json:"seq"`
	WinThisTurn bool `json:"winThisTurn"`
}

// Plan implements [server.Game].
func (h *site) Plan(ctx context.Context, request server.CreateRequest) (match.Plan, error) {
	wanted := createRequest{Shuffle: true}
	if err := request.Decode(&wanted); err != nil {
		return match.Plan{}, err
	}
	if wanted.Position != nil || wanted.Lesson != "" || wanted.Puzzle != nil || wanted.Replay != "" {
		return h.planFromPosition(ctx, wanted)
	}
	choice := deckChoice{Cards: wanted.Cards, Deck: wanted.Deck, OpponentDeck: wanted.OpponentDeck, DeckCards: wanted.DeckCards, OpponentCards: wanted.OpponentCards}
	cards, setup, err := h.findDecks(ctx, choice)
	if err != nil {
		return match.Plan{}, err
	}
	options := play.Options{
		Decks:        [2]string{setup.Decks[0].ID, setup.Decks[1].ID},
		DeckNames:    deckNames(setup),
		Unshuffled:   !wanted.Shuffle,
		Opponent:     cmp.Or(wanted.Opponent, ai.Default),
		TurnSeconds:  wanted.TurnSeconds,
		GuestChooses: wanted.GuestChooses,
	}
	if err := checkOptions(options, request.Seed != nil); err != nil {
		return match.Plan{}, err
	}
	plan := match.Plan{Rules: tactics.RulesVersion, Content: cards.Content, Options: options, Invite: options.Opponent == play.Human}
	plan.FromVisitor = choice.bringsADeck()
	return plan, nil
}

func checkOptions(o play.Options, hasSeed bool) error {
	const longestTurn = 24 * 60 * 60
	opponents := append(ai.Names(), play.Human)
	switch {
	case !slices.Contains(opponents, o.Opponent):
		return server.BadRequest("there is no opponent %.40q; the choices are %s", o.Opponent, strings.Join(opponents, ", "))
	case o.TurnSeconds < 0 || o.TurnSeconds > longestTurn:
		return server.BadRequest("turnSeconds must be from 1 to %d, or 0 for no timer", longestTurn)
	case o.TurnSeconds > 0 && o.Opponent != play.Human:
		return server.BadRequest("turnSeconds is only for a match between people")
	case o.Opponent == play.Human && o.Position != nil:
		return server.BadRequest("a match from a position is against the computer, as whoever chose it knows both hands")
	case o.Opponent == play.Human && (hasSeed || o.Unshuffled):
		return server.BadRequest("a match between people takes no seed and is always shuffled, or one of them would know the decks")
	default:
		return nil
	}
}
