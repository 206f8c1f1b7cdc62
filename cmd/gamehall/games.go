package main

import (
	"context"
	"fmt"

	pacmanhost "gamehall/internal/games/pacman/host"
	pacmanplay "gamehall/internal/games/pacman/play"
	tacticshost "gamehall/internal/games/tactics/host"
	tacticsplay "gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
)

// gameOptions are what each game is served with.
type gameOptions struct {
	tactics tacticshost.Options
	pacMan  pacmanhost.Options
}

// mountGames adds every game to a server. The server itself knows none of them.
func mountGames(s *server.Server, o gameOptions) error {
	if _, err := tacticshost.Mount(s, o.tactics); err != nil {
		return err
	}
	_, err := pacmanhost.Mount(s, o.pacMan)
	return err
}

// playReplay has a replay file's own game play it through.
func playReplay(ctx context.Context, file *record.File) (record.Replay, error) {
	switch file.Game {
	case tacticsplay.Name:
		return tacticsplay.NewReplay(ctx, file)
	case pacmanplay.Name:
		return pacmanplay.NewReplay(ctx, file)
	default:
		return nil, fmt.Errorf("unknown game %.40q", file.Game)
	}
}
