// Package server is the HTTP routes, sockets and limits that every game shares.
// It knows no game: each one adds itself with [Server.AddGame] and [Server.Handle].
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
)

// A Game is all that the hall asks of a game. In return its matches get storage,
// seats, invites, spectators, replays and several nodes.
type Game interface {
	match.Game
	// Plan checks a request for a new match, and says what to make. The server fills
	// in the game's name, the player's name and the seed.
	Plan(ctx context.Context, request CreateRequest) (match.Plan, error)
	// Replay plays a file to its end, and checks that it ends as it says.
	Replay(ctx context.Context, file *record.File) (record.Replay, error)
	// Describe returns the game's own fields for a list of matches. It loads nothing.
	Describe(m store.Summary) map[string]any
}

// Options are what a server runs with.
type Options struct {
	Store store.Store
	// Peers is nil if this server has the store to itself.
	Peers store.Peers
	Log   *slog.Logger

	MaxLiveMatches int
	// MaxSockets counts long polls too. 0 means [DefaultMaxSockets].
	MaxSockets int
	// MatchesPerMinute is how many matches one address may start. 0 turns off that
	// limit, and those on what an address stores and on a socket's events.
	MatchesPerMinute int
	// TrustedProxies are believed about the address that they forward for.
	TrustedProxies []netip.Prefix
	// PublicURL is what others reach the server by, with no slash at the end. It is
	// empty to go by each request.
	PublicURL string
	// Keep is how long a match is stored after its last change, and a player after their last visit, or 0 for ever.
	Keep time.Duration
	// WriteTimeout is how long a client may leave a message unread. 0 means ten seconds.
	WriteTimeout time.Duration
}

// A Server serves the games that have been added to it.
type Server struct {
	http.Handler
	Hall *match.Hall

	options  Options
	mux      *http.ServeMux
	patterns []string
	games    []Game
	// origin and root are the two halves of the public URL.
	origin, root string
	limits       *limits
	connections  *connections
	uploads      uploads
	bulk         bulk
	replays      *replays
	metrics      *metrics
	// syncing and exporting bound the work on players' things: some of them, and all of one player's.
	syncing, exporting *Queue
	// healthLog keeps a failing store from filling the log.
	healthLog rate.Sometimes

	// ctx is done once the server is stopping.
	ctx     context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
}

// New returns a server with no games yet. It must be closed.
func New(o Options) *Server {
	s := &Server{
		options:     o,
		mux:         http.NewServeMux(),
		connections: &connections{limit: cmp.Or(o.MaxSockets, DefaultMaxSockets())},
		uploads:     newUploads(),
		bulk:        newBulk(),
		limits:      newLimits(o),
		replays:     newReplays(),
		metrics:     newMetrics(),
		syncing:     NewQueue("saving", 4, 508),
		exporting:   NewQueue("downloads", 2, 30),
		healthLog:   rate.Sometimes{Interval: time.Minute},
	}
	s.origin, s.root = splitPublicURL(o.PublicURL)
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.Hall = match.NewHall(match.Options{
		Store:   meteredStore{o.Store, s.metrics},
		Peers:   o.Peers,
		Log:     o.Log,
		MaxLive: o.MaxLiveMatches,
	})
	s.Gauge("live_matches", "Matches in memory.", s.Hall.Live)
	s.Gauge("content_bytes", "Memory that visitors' cards and mazes take.", s.Hall.ContentHeld)
	s.Gauge("replay_bytes", "Memory that replays take.", func() int { return s.replays.stored.Held() + s.replays.uploaded.Held() })
	s.addRoutes()
	s.Handler = s.guard(s.underRoot(s.mux))
	return s
}

func (s *Server) addRoutes() {
	s.Handle("GET /{$}", WebFile("index.html"))
	s.Handle("GET /matches", WebFile("matches.html"))
	s.Handle("GET /join", WebFile("join.html"))
	s.Handle("GET /static/{path...}", serveStatic)
	s.Handle("GET /favicon.ico", WebFile("art/logo.svg"))
	s.Handle("GET /api/site", s.serveSite)
	s.Handle("GET /api/matches", s.listMatches)
	s.Handle("POST /api/matches", s.createMatch)
	s.Handle("GET /api/matches/{id}", s.WithVisit(s.readMatch))
	s.Handle("POST /api/matches/{id}/actions", s.WithVisit(act))
	s.Handle("POST /api/matches/{id}/join", s.WithVisit(join))
	s.Handle("POST /api/matches/{id}/invite", s.WithVisit(checkInvite))
	s.Handle("GET /api/matches/{id}/replay", s.downloadReplay)
	s.Handle("GET /api/matches/{id}/notes", s.listNotes)
	s.HandleUpload("POST /api/replays", s.openReplay)
	s.addPlayerRoutes()
	s.Handle("GET /healthz", s.serveHealth)
	s.Handle("GET /metrics", s.metrics.serve)
	s.Handle("/", s.noRoute)
}

// AddGame lets the server make, load and replay a game's matches.
func (s *Server) AddGame(game Game) {
	s.games = append(s.games, game)
	s.metrics.addGame(game.Name())
	s.Hall.Add(game)
}

// game returns the game with a name, or nil.
func (s *Server) game(name string) Game {
	for _, game := range s.games {
		if game.Name() == name {
			return game
		}
	}
	return nil
}

// Handle adds a route, with a pattern of [http.ServeMux].
func (s *Server) Handle(pattern string, serve Handler) {
	s.patterns = append(s.patterns, pattern)
	s.mux.Handle(pattern, s.answerErrors(serve))
}

// Patterns returns those of all the routes.
func (s *Server) Patterns() []string { return s.patterns }

// Go runs some work until the server stops. The work must return once its context is done.
func (s *Server) Go(work func(context.Context)) { s.workers.Go(func() { work(s.ctx) }) }

// Our pages load nothing from elsewhere and run no inline script.
const contentPolicy = "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'"

// guard adds the headers that every answer has, and turns away other sites' forms.
func (s *Server) guard(next http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	_ = protection.AddTrustedOrigin(s.origin) // it refuses an empty one, which is right
	return s.answerErrors(func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		if s.connections.crowded() {
			w.Header().Set("Connection", "close")
		}
		if protection.Check(r) != nil {
			return errCrossOrigin
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

// Serve answers on a listener until the context is done, and then stops in good order.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler:           s,
		ConnState:         s.connections.countPlain,
		ErrorLog:          slog.NewLogLogger(s.options.Log.Handler(), slog.LevelWarn),
		MaxHeaderBytes:    64 << 10,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      longPoll + 30*time.Second,
		IdleTimeout:       2 * time.Minute,
	}
	s.Go(s.keepForgetting)
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.stop() // so that long polls return
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if err := web.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return web.Close()
}

// Close ends the sockets, and saves and stops every match.
func (s *Server) Close() {
	s.stop()
	s.Hall.Close()
	s.workers.Wait()
}
