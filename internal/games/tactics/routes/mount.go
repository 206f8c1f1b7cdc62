// Package routes adds the card game to a server. It plans new matches, which package live then
// plays, and answers the lobby, the workshop and the coach.
package routes

import (
	"context"

	"gamehall/internal/bots/hosted"
	"gamehall/internal/games/tactics/balance"
	"gamehall/internal/games/tactics/cardfiles"
	"gamehall/internal/games/tactics/course"
	"gamehall/internal/games/tactics/episode"
	"gamehall/internal/games/tactics/live"
	"gamehall/internal/games/tactics/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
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

// A site is the card game's part of a server. It is a [server.Game].
type site struct {
	*live.Host
	server *server.Server

	defaultCards cardSet
	images       map[string]cardfiles.Image
	art          *view.OwnArt
	course       *Course

	odds     *answers[deckChoice, balance.Odds]
	verdicts *answers[trial, balance.CardVerdict]
	coaching *coaching
}

// Mount adds the card game to a server, and returns what bots need in order to play it there.
func Mount(s *server.Server, o Options) (*hosted.Game, error) {
	content, err := record.NewContent(o.Cards)
	if err != nil {
		return nil, err
	}
	h := &site{
		server:       s,
		defaultCards: cardSet{Content: content, Value: o.Cards},
		images:       o.Images,
		art:          artWith(o.Images, s.Root()),
		course:       o.Course,
		odds:         newAnswers[deckChoice, balance.Odds]("odds"),
		verdicts:     newAnswers[trial, balance.CardVerdict]("verdicts on cards"),
		coaching:     newCoaching(),
	}
	var template *course.Template
	if o.Course != nil {
		template = o.Course.template
		s.Go(func(ctx context.Context) {
			<-ctx.Done()
			_ = o.Course.assets.Close() // it was only read
		})
	}
	h.Host = live.NewHost(s, h.art, template)
	h.Sets.Own(h.defaultCards)
	s.AddGame(h)

	page := h.gamePage()
	s.HandlePage("GET /game", page)
	s.HandleSocket("GET /gamews", page.NewMatch, h.Connect)
	s.Handle("GET /assets/{path...}", h.serveCourseAsset)
	s.Handle("GET /cards/{id}/image", h.serveImage)
	s.Handle("GET /api/cards", h.listCards)
	s.Handle("GET /api/odds", h.serveOdds)
	s.Handle("GET /api/matches/{id}/rematch", s.WithVisit(h.findRematch))
	s.Handle("POST /api/matches/{id}/rematch", s.WithVisit(h.agreeToRematch))
	s.Handle("POST /api/matches/{id}/deck", s.WithVisit(h.bringGuestsDeck))
	s.Handle("POST /api/matches/{id}/call-off", s.WithVisit(callOff))
	h.addCoachRoutes()
	h.addWorkshopRoutes()
	return &hosted.Game{Game: episode.Game, Choose: h.chooseForBots, Open: h.Open}, nil
}

// findCards returns the set that a request names by its hash, or the default for none.
func (h *site) findCards(ctx context.Context, hash string) (cardSet, error) {
	if hash == "" {
		return h.defaultCards, nil
	}
	found, err := h.Sets.Get(ctx, hash)
	if err != nil && !match.IsPassing(err) {
		return found, server.BadRequest("this server has no cards with the hash %.64q", hash)
	}
	return found, err
}
