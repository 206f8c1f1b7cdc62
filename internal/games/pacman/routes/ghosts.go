package routes

import (
	"context"
	"encoding/json"

	"gamehall/internal/bots"
	"gamehall/internal/bots/hosted"
	"gamehall/internal/games/pacman/episode"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
)

// Ghosts returns what bots need in order to play the ghosts, on a server where Pac-Man is mounted.
func Ghosts(pacMan *hosted.Game) *hosted.Game {
	choose := func(ctx context.Context, request server.CreateRequest) (*bots.Setup, string, error) {
		var wanted struct {
			PacMan string `json:"pacman"`
		}
		if err := request.Decode(&wanted); err != nil {
			return nil, "", err
		}
		setup, about, err := pacMan.Choose(ctx, request)
		if err != nil {
			return nil, "", err
		}
		setup, err = episode.GhostsOf(setup, wanted.PacMan)
		if err != nil {
			return nil, "", server.BadRequest("%v", err)
		}
		return setup, about + ". Pac-Man: " + string(setup.House), nil
	}
	open := func(ctx context.Context, header record.Header) (*bots.Setup, error) {
		setup, err := pacMan.Open(ctx, header)
		if err != nil {
			return nil, err
		}
		var options play.Options
		_ = json.Unmarshal([]byte(header.Options), &options) // without them he is the default
		return episode.GhostsOf(setup, options.PacMan)
	}
	return &hosted.Game{Game: episode.Ghosts, Choose: choose, Open: open}
}
