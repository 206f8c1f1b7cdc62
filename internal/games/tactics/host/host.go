// Package host serves the card game in the hall. It has the [GameActor], the live
// game with its turn clock and bots, and the game's routes and socket.
package host

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/semaphore"

	"gamehall/internal/games/tactics/cardfiles"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/games/tactics/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// Options are what the card game is served with.
type Options struct {
	// Cards are what a new match is played with, unless it asks for another set.
	Cards *tactics.CardSet
	// Images are the cards' own pictures, by id.
	Images map[string]cardfiles.Image
	// Course is the project whose client is served at /game, or nil for ours.
	Course *Course
}

// A cardSet is a set of cards with its hash.
type cardSet = match.Parsed[*tactics.CardSet]

// A Host is the card game's part of a server. It is a [server.Game].
type Host struct {
	server *server.Server
	// defaultCards are the server's own, and sets finds any others by their hash.
	defaultCards cardSet
	sets         *match.Contents[*tactics.CardSet]
	images       map[string]cardfiles.Image
	art          *view.OwnArt
	course       *Course
	odds         *oddsCache
	botSlots     map[botKind]*semaphore.Weighted
	// costlySlot lets one costly game at a time use a core.
	costlySlot *semaphore.Weighted
}

// Mount adds the card game to a server.
func Mount(s *server.Server, o Options) (*Host, error) {
	content, err := record.NewContent(o.Cards)
	if err != nil {
		return nil, err
	}
	h := &Host{
		server:       s,
		defaultCards: cardSet{Content: content, Value: o.Cards},
		sets:         match.NewContents(s.Hall, tactics.UnmarshalCardSet),
		images:       o.Images,
		art:          artWith(o.Images, s.Root()),
		course:       o.Course,
		odds:         newOddsCache(),
		botSlots:     newBotSlots(),
		costlySlot:   semaphore.NewWeighted(1),
	}
	s.AddGame(h)
	for _, code := range tactics.Codes() {
		s.CountRefusal(string(code))
	}
	s.CountRefusal(string(view.Watching.Code))

	page := h.gamePage()
	s.HandlePage("GET /game", page)
	s.HandleSocket("GET /gamews", page.NewMatch, h.connect)
	s.Handle("GET /assets/{path...}", h.serveCourseAsset)
	s.Handle("GET /cards/{id}/image", h.serveImage)
	s.Handle("GET /api/cards", h.listCards)
	s.Handle("GET /api/odds", h.serveOdds)
	s.Handle("GET /api/matches/{id}/rematch", s.WithVisit(h.findRematch))
	s.Handle("POST /api/matches/{id}/rematch", s.WithVisit(h.agreeToRematch))
	return h, nil
}

// Name implements [server.Game].
func (*Host) Name() string { return play.Name }

// createRequest is the card game's fields of POST /api/matches.
type createRequest struct {
	// Cards is the hash of a stored set, or empty for the server's own.
	Cards        string `json:"cards"`
	Opponent     string `json:"opponent"`
	Deck         string `json:"deck"`
	OpponentDeck string `json:"opponentDeck"`
	Shuffle      bool   `json:"shuffle"`
	TurnSeconds  int    `json:"turnSeconds"`
}

// Plan implements [server.Game].
func (h *Host) Plan(ctx context.Context, request server.CreateRequest) (match.Plan, error) {
	wanted := createRequest{Shuffle: true}
	if err := request.Decode(&wanted); err != nil {
		return match.Plan{}, err
	}
	cards, err := h.findCards(ctx, wanted.Cards)
	if err != nil {
		return match.Plan{}, err
	}
	setup, err := tactics.NewSetup(cards.Value, wanted.Deck, wanted.OpponentDeck)
	if err != nil {
		return match.Plan{}, server.BadRequest("%v", err)
	}
	options := play.Options{
		Decks:       [2]string{setup.Decks[0].ID, setup.Decks[1].ID},
		Unshuffled:  !wanted.Shuffle,
		Opponent:    cmp.Or(wanted.Opponent, ai.Default),
		TurnSeconds: wanted.TurnSeconds,
	}
	if err := checkOptions(options, request.Seed != nil); err != nil {
		return match.Plan{}, err
	}
	return match.Plan{Rules: tactics.RulesVersion, Content: cards.Content, Options: options, Invite: options.Opponent == play.Human}, nil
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
	case o.Opponent == play.Human && (hasSeed || o.Unshuffled):
		return server.BadRequest("a match between people takes no seed and is always shuffled, or one of them would know the decks")
	default:
		return nil
	}
}

// findCards returns the set that a request names by its hash, or the default for none.
func (h *Host) findCards(ctx context.Context, hash string) (cardSet, error) {
	if hash == "" || hash == h.defaultCards.Hash {
		return h.defaultCards, nil
	}
	found, err := h.sets.Get(ctx, hash)
	if err != nil && !store.IsFault(err) {
		return found, server.BadRequest("this server has no cards with the hash %.64q", hash)
	}
	return found, err
}

// Replay implements [server.Game].
func (*Host) Replay(ctx context.Context, file *record.File) (record.Replay, error) {
	return play.NewReplay(ctx, file)
}

// Describe implements [server.Game].
func (*Host) Describe(m store.Summary) map[string]any {
	fields := map[string]any{"cards": m.Content}
	if m.Result == "" {
		fields["turn"] = play.TurnAfter(m.LastSeat, m.LastText)
	}
	return fields
}

// connect starts serving one client of /gamews.
func (h *Host) connect(socket *server.Socket) {
	if socket.Replay != nil {
		h.showReplay(socket, socket.Replay.(*play.Replay))
	} else {
		h.newGameActor(socket).Start()
	}
}
