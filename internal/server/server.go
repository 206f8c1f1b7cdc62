// Package server is gamehall's HTTP routes and sockets.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"gamehall/internal/errand"
	"gamehall/internal/files"
	"gamehall/internal/hall/store"
	"gamehall/internal/match"
	"gamehall/pacman"
	"gamehall/tactics"
)

// Options are what a server runs with.
type Options struct {
	Store store.Store
	// Peers is nil if this server has the store to itself.
	Peers store.Peers
	Log   *slog.Logger
	Cards *tactics.CardSet
	// Images are the cards' own pictures, by id.
	Images map[string]files.Image
	// Course is the project whose client is served at /game, or nil for ours.
	Course *Course
	// Config is the user's Pac-Man setup, which becomes the default, or nil.
	Config *pacman.Setup

	MaxLiveMatches, MaxPacManGames int
	// MatchesPerMinute is how many matches one address may start; 0 turns off
	// that limit, and the one on a socket's events.
	MatchesPerMinute int
	// TrustedProxies are believed about the address that they forward for.
	TrustedProxies []netip.Prefix
	// PublicURL is the scheme and host that others reach the server by, or empty
	// to go by each request.
	PublicURL string
	// Keep is how long a match is stored after its last change, or 0 for ever.
	Keep time.Duration
}

// A Server serves both games.
type Server struct {
	http.Handler
	log              *slog.Logger
	hall             *match.Hall
	limits           *limits
	cards            *catalogue
	mazes            []*maze
	sceneries        sceneries
	crew             *errand.Crew
	course           *Course
	store            store.Store
	shelf            *shelf
	metrics          *metrics
	publicURL        string
	keep, writeLimit time.Duration
	// complaints keeps a failing store from filling the log.
	complaints rate.Sometimes

	// closing is done once the server is stopping.
	closing context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup // sockets, and the deleting of old matches
}

// New returns a server, which must be closed.
func New(o Options) (*Server, error) {
	s := &Server{
		log: o.Log, limits: newLimits(o), course: o.Course, crew: errand.NewCrew(),
		sceneries: newSceneries(), shelf: newShelf(o.Peers), publicURL: o.PublicURL, keep: o.Keep, writeLimit: writeLimit,
	}
	s.complaints.Interval = time.Minute
	s.metrics = newMetrics()
	s.store = meteredStore{o.Store, s.metrics}
	var err error
	if s.cards, err = newCatalogue(o.Cards, o.Images); err != nil {
		return nil, err
	}
	if s.mazes, err = newMazes(o.Config); err != nil {
		return nil, err
	}
	s.closing, s.stop = context.WithCancel(context.Background())
	s.hall = match.NewHall(match.Options{Store: s.store, Peers: o.Peers, Log: o.Log, MaxLive: o.MaxLiveMatches, MaxRunning: o.MaxPacManGames})
	s.metrics.watch(s.hall)
	s.Handler = s.guard(s.routes())
	return s, nil
}

func (s *Server) routes() *http.ServeMux {
	mux := http.NewServeMux()
	for pattern, serve := range map[string]handler{
		"GET /{$}":                             servePage("index.html"),
		"GET /static/{path...}":                serveStatic,
		"GET /game":                            s.serveMatchPage(match.TacticsGame, s.serveGamePage),
		"GET /assets/{path...}":                s.serveCourseAsset,
		"GET /cards/{id}/image":                s.cards.serveImage,
		"GET /gamews":                          s.serveSocket(match.TacticsGame, s.playTactics),
		"GET /pacman":                          s.serveMatchPage(match.PacManGame, servePage("pacman.html")),
		"GET /pacmanws":                        s.serveSocket(match.PacManGame, s.playPacMan),
		"GET /pacman/font.ttf":                 serveFont,
		"GET /pacman/sprites.png":              serveSheet,
		"GET /pacman/sprites.json":             serveSheetIndex,
		"GET /pacman/mazes/{name}/picture.png": s.serveMazePicture,
		"GET /api/mazes":                       s.listMazes,
		"POST /api/uploads/pacman":             s.uploadPacMan,
		"GET /api/cards":                       s.cards.list,
		"GET /api/odds":                        s.cards.serveOdds,
		"POST /api/matches":                    s.createMatch,
		"GET /api/matches/{id}":                s.withMatch(s.readMatch),
		"POST /api/matches/{id}/actions":       s.withMatch(act),
		"POST /api/matches/{id}/join":          s.withMatch(join),
		"GET /api/matches/{id}/replay":         s.downloadReplay,
		"GET /api/matches":                     s.listMatches,
		"GET /api/scores":                      s.listScores,
		"GET /api/site":                        s.serveSite,
		"POST /api/replays":                    s.openReplay,
		"GET /join":                            servePage("join.html"),
		"GET /healthz":                         s.serveHealth,
		"GET /metrics":                         s.metrics.serve,
	} {
		mux.Handle(pattern, s.answer(serve))
	}
	mux.Handle("/", s.answer(noRoute(mux)))
	return mux
}

// Our pages load nothing from elsewhere and run no inline script.
const contentPolicy = "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'"

// guard adds the headers that every answer has, and turns away other sites' forms.
func (s *Server) guard(next http.Handler) http.Handler {
	sites := http.NewCrossOriginProtection()
	_ = sites.AddTrustedOrigin(s.publicURL) // it refuses an empty one, which is right
	return s.answer(func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		if sites.Check(r) != nil {
			return fail(http.StatusForbidden, "cross-origin", "pages on other sites may not use this server")
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

// Serve answers on a listener until the context is done, and then stops in good order.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler: s, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn), MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second,
		WriteTimeout: longPoll + 30*time.Second, IdleTimeout: 2 * time.Minute,
	}
	if s.keep > 0 {
		s.workers.Go(s.forgetOldMatches)
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.stop() // so that long polls return
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	if err := web.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return web.Close()
}

func (s *Server) forgetOldMatches() {
	for {
		if n, err := s.store.Forget(s.closing, time.Now().Add(-s.keep)); err != nil && s.closing.Err() == nil {
			s.log.Error("cannot delete old matches", "cause", err)
		} else if n > 0 {
			s.log.Info("deleted old matches", "count", n)
		}
		select {
		case <-time.After(time.Hour):
		case <-s.closing.Done():
			return
		}
	}
}

// Close ends the sockets, and saves and stops every match.
func (s *Server) Close() {
	s.stop()
	s.hall.Close()
	s.workers.Wait()
	s.crew.Dismiss()
}
