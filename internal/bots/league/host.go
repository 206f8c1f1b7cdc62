package league

import (
	"runtime"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"gamehall/internal/bots/hosted"
	"gamehall/internal/hall/server"
)

// Name is what stands for the game in a league's header.
const Name = "league"

// DefaultMaxOnline is how many bots may be connected to one node.
const DefaultMaxOnline = 1000

// questionsPerCore is how many questions a second all leagues together may ask, for each core.
// It leaves most of the processor to people's games.
const questionsPerCore = 750

// UsualAwayLimit is long enough for a bot to notice a silent network, and connect again.
const UsualAwayLimit = 15 * time.Second

// Limits apply to all the leagues of a server.
type Limits struct {
	// Online is how many bots may be connected at once.
	Online int
	// Away is how long a game waits for a bot to connect again.
	Away time.Duration
}

// A Host is the leagues' part of a server. It is a [match.Game].
type Host struct {
	server *server.Server
	games  []*hosted.Game
	limits Limits
	// places are for the bots that are connected.
	places *semaphore.Weighted
	// questions and thinking bound the work for students' bots, and for yardsticks.
	questions          *rate.Limiter
	questionsPerSecond int
	thinking           *semaphore.Weighted
}

// Mount adds leagues of some games to a server.
func Mount(s *server.Server, limits Limits, games ...*hosted.Game) {
	cores := runtime.GOMAXPROCS(0)
	h := &Host{
		server:             s,
		games:              games,
		limits:             limits,
		places:             semaphore.NewWeighted(int64(limits.Online)),
		questionsPerSecond: questionsPerCore * cores,
		thinking:           semaphore.NewWeighted(int64(max(cores/2, 1))),
	}
	// A burst of a few milliseconds' worth makes up for a timer that is late.
	h.questions = rate.NewLimiter(rate.Limit(h.questionsPerSecond), 10*cores)
	s.Hall.Add(h)
	s.Handle("GET /leagues", server.WebFile("leagues.html"))
	s.Handle("GET /league", server.WebFile("league.html"))
	s.HandleSocket("GET /leaguews", server.DefaultRequest(Name, nil), h.connect)
	s.Handle("GET /api/leagues", h.listGames)
	s.Handle("POST /api/leagues", h.create)
	s.Handle("GET /api/leagues/{id}", h.withLeague(serveStandings))
	s.Handle("GET /api/leagues/{id}/standings.csv", h.withLeague(serveCSV))
	s.Handle("GET /api/leagues/{id}/bot", h.withLeague(serveBot))
	s.Handle("POST /api/leagues/{id}/challenges", h.withLeague(challenge))
	s.Handle("POST /api/leagues/{id}/remove", h.withLeague(removeBot))
	s.Handle("POST /api/leagues/{id}/close", h.withLeague(closeLeague))
}

// Name implements [match.Game].
func (*Host) Name() string { return Name }

// gameNamed returns nil if there is none.
func (h *Host) gameNamed(name string) *hosted.Game {
	for _, game := range h.games {
		if game.Name == name {
			return game
		}
	}
	return nil
}
