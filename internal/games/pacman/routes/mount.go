// Package routes adds Pac-Man to a server. It plans new matches, which package live then plays,
// and answers the lobby and the maze editor.
package routes

import (
	"gamehall/internal/bots/hosted"
	"gamehall/internal/games/pacman/episode"
	"gamehall/internal/games/pacman/live"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/server"
	"gamehall/pacman"
)

// Options are what Pac-Man is served with.
type Options struct {
	// Config is the user's setup, which becomes the default maze, or nil.
	Config *pacman.Setup
	// New games are refused while MaxRunning are running.
	MaxRunning int
}

// A site is Pac-Man's part of a server. It is a [server.Game].
type site struct {
	*live.Host
	server *server.Server
	// mazes are those that the lobby offers.
	mazes []*maze
	// judging lets one verdict run at a time, to leave the cores to live games.
	judging *server.Queue
}

// Mount adds Pac-Man to a server, and returns what bots need in order to play it there.
func Mount(s *server.Server, o Options) (*hosted.Game, error) {
	mazes, err := newMazes(o.Config)
	if err != nil {
		return nil, err
	}
	h := &site{Host: live.NewHost(s, o.MaxRunning), server: s, mazes: mazes, judging: server.NewQueue("verdicts", 1, 15)}
	for _, m := range mazes {
		h.Setups.Own(m.parsed)
	}
	s.AddGame(h)

	newMatch := server.DefaultRequest(play.Name, nil)
	s.HandlePage("GET /pacman", server.MatchPage{NewMatch: newMatch, Fields: []string{"maze", "title"}, Serve: server.WebFile("pacman.html")})
	s.HandleSocket("GET /pacmanws", newMatch, live.Connect)
	s.Handle("GET /pacman/font.ttf", serveFont)
	s.Handle("GET /pacman/sprites.png", serveSheet)
	s.Handle("GET /pacman/sprites.json", serveSheetIndex)
	s.Handle("GET /pacman/mazes/{name}/picture.png", h.serveMazePicture)
	s.Handle("GET /api/mazes", h.listMazes)
	s.Handle("GET /api/scores", h.listScores)
	s.HandleUpload("POST /api/uploads/pacman", h.upload)
	s.HandleUpload("POST /api/mazes", h.keepMaze)
	h.addEditorRoutes()
	return &hosted.Game{Game: episode.Game, Choose: h.chooseForBots, Open: h.Open}, nil
}
