// Nim is gamehall with a third game in it, to show what a game must supply. It gets a page,
// storage, replays, the arena, the desk and leagues. "Add a game" in docs/architecture.md
// walks through it.
package main

import (
	"context"
	"embed"
	"net/http"
	"os"

	"gamehall/internal/bots"
	"gamehall/internal/bots/hosted"
	"gamehall/internal/cli"
	pacmanwiring "gamehall/internal/games/pacman/wiring"
	tacticswiring "gamehall/internal/games/tactics/wiring"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
)

func main() {
	game := &cli.Game{
		Game: nim, Mount: mount, Replay: host{}.Replay, Setup: newSetup, DefaultBots: nim.BotNames(),
		Greeting: "Nim is at /nim",
	}
	pacMan, ghosts := pacmanwiring.Games()
	os.Exit(cli.Run("", []*cli.Game{pacMan, ghosts, tacticswiring.Game(), game}))
}

// mount adds Nim to a server, and returns what bots need in order to play it there.
func mount(s *server.Server) (*hosted.Game, error) {
	setup, err := newSetup()
	if err != nil {
		return nil, err
	}
	s.AddGame(host{setup.Content})
	newMatch := server.DefaultRequest(nim.Name, nil)
	s.HandlePage("GET /nim", server.MatchPage{NewMatch: newMatch, Serve: serveFile("nim.html")})
	s.Handle("GET /nim.js", serveFile("nim.js"))
	s.Handle("GET /status.js", serveFile("status.js"))
	s.HandleSocket("GET /nimws", newMatch, connect)
	return &hosted.Game{
		Game: nim,
		Choose: func(context.Context, server.CreateRequest) (*bots.Setup, string, error) {
			return setup, "21 stones", nil
		},
		Open: func(context.Context, record.Header) (*bots.Setup, error) { return setup, nil },
	}, nil
}

//go:embed nim.html nim.js status.js
var files embed.FS

func serveFile(name string) server.Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		data, err := files.ReadFile(name)
		if err == nil {
			server.ServeBytes(w, r, name, data)
		}
		return err
	}
}
