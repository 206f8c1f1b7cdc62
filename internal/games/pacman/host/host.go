// Package host serves Pac-Man in the hall. It has the live game with its frame
// clock and late keys, and Pac-Man's routes and socket.
package host

import (
	"context"
	"fmt"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/pacman"
)

// Options are what Pac-Man is served with.
type Options struct {
	// Config is the user's setup, which becomes the default maze, or nil.
	Config *pacman.Setup
	// New games are refused while MaxRunning are running.
	MaxRunning int
}

// A Host is Pac-Man's part of a server. It is a [server.Game].
type Host struct {
	server *server.Server
	// mazes are those that the lobby offers, and setups finds any by its hash.
	mazes     []*maze
	setups    *match.Contents[*pacman.Setup]
	sceneries *lru.Cache[*pacman.Maze, *view.Scenery]
	clocks    clocks
	// judging lets one verdict run at a time, to leave the cores to live games.
	judging *server.Queue
	// running counts the games whose frames this node is playing.
	running    atomic.Int64
	maxRunning int
}

// Mount adds Pac-Man to a server.
func Mount(s *server.Server, o Options) (*Host, error) {
	mazes, err := newMazes(o.Config)
	if err != nil {
		return nil, err
	}
	const keptSceneries = 64
	sceneries, _ := lru.New[*pacman.Maze, *view.Scenery](keptSceneries) // fails only for a size under 1
	h := &Host{
		server:     s,
		mazes:      mazes,
		setups:     match.NewContents(s.Hall, pacman.UnmarshalSetup),
		sceneries:  sceneries,
		clocks:     clocks{start: s.Go},
		judging:    server.NewQueue("verdicts", 1, 15),
		maxRunning: o.MaxRunning,
	}
	s.AddGame(h)
	s.Gauge("running_pacman_games", "Games whose frames this node is playing.", h.Running)

	newMatch := server.DefaultRequest(play.Name, nil)
	s.HandlePage("GET /pacman", server.MatchPage{NewMatch: newMatch, Fields: []string{"maze", "title"}, Serve: server.WebFile("pacman.html")})
	s.HandleSocket("GET /pacmanws", newMatch, h.connect)
	s.Handle("GET /pacman/font.ttf", serveFont)
	s.Handle("GET /pacman/sprites.png", serveSheet)
	s.Handle("GET /pacman/sprites.json", serveSheetIndex)
	s.Handle("GET /pacman/mazes/{name}/picture.png", h.serveMazePicture)
	s.Handle("GET /api/mazes", h.listMazes)
	s.Handle("GET /api/scores", h.listScores)
	s.HandleUpload("POST /api/uploads/pacman", h.upload)
	s.HandleUpload("POST /api/mazes", h.keepMaze)
	h.addEditorRoutes()
	return h, nil
}

// Name implements [server.Game].
func (*Host) Name() string { return play.Name }

// Replay implements [server.Game].
func (*Host) Replay(ctx context.Context, file *record.File) (record.Replay, error) {
	return play.NewReplay(ctx, file)
}

// Describe implements [server.Game].
func (*Host) Describe(m store.Summary) map[string]any { return map[string]any{"config": m.Content} }

// Running returns how many games this node is playing.
func (h *Host) Running() int { return int(h.running.Load()) }

func (h *Host) errTooManyRunning() error {
	return fmt.Errorf("%w of %d running games of Pac-Man", match.ErrFull, h.maxRunning)
}

// sceneryOf describes a maze once for all of its games.
func (h *Host) sceneryOf(s *pacman.State) *view.Scenery {
	maze := s.Maze()
	scenery, ok := h.sceneries.Get(maze)
	if !ok {
		scenery = view.SceneryOf(maze)
		h.sceneries.Add(maze, scenery)
	}
	return scenery
}
