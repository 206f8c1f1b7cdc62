// Package host serves the card game in the hall. It has the [GameActor], the live
// game with its turn clock and bots, and the game's routes and socket.
package host

import (
	"context"

	"golang.org/x/sync/semaphore"

	"gamehall/internal/games/tactics/balance"
	"gamehall/internal/games/tactics/cardfiles"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/games/tactics/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/tactics"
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
	odds         *answers[pairing, balance.Odds]
	verdicts     *answers[trial, balance.CardVerdict]
	coaching     *coaching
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
		odds:         newAnswers[pairing, balance.Odds]("odds"),
		verdicts:     newAnswers[trial, balance.CardVerdict]("verdicts on cards"),
		coaching:     newCoaching(),
		botSlots:     newBotSlots(),
		costlySlot:   semaphore.NewWeighted(1),
	}
	s.AddGame(h)
	for _, code := range tactics.Codes() {
		s.CountRefusal(string(code))
	}
	s.CountRefusal(string(view.Watching.Code))
	s.CountRefusal(string(offScript.Code))

	page := h.gamePage()
	s.HandlePage("GET /game", page)
	s.HandleSocket("GET /gamews", page.NewMatch, h.connect)
	s.Handle("GET /assets/{path...}", h.serveCourseAsset)
	s.Handle("GET /cards/{id}/image", h.serveImage)
	s.Handle("GET /api/cards", h.listCards)
	s.Handle("GET /api/odds", h.serveOdds)
	s.Handle("GET /api/matches/{id}/rematch", s.WithVisit(h.findRematch))
	s.Handle("POST /api/matches/{id}/rematch", s.WithVisit(h.agreeToRematch))
	s.Handle("POST /api/matches/{id}/deck", s.WithVisit(h.bringGuestsDeck))
	h.addCoachRoutes()
	h.addWorkshopRoutes()
	return h, nil
}

// Name implements [server.Game].
func (*Host) Name() string { return play.Name }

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
	options, _ := play.ParseOptions([]byte(m.Options)) // a damaged match is listed as best it can be
	if m.Result == "" {
		fields["turn"] = options.TurnAfter(m.LastSeat, m.LastText)
	}
	if options.Position != nil {
		options.Position = nil // it has both hands in it
		fields["options"] = options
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
