package main

import (
	"context"
	"fmt"

	pacmanhost "gamehall/internal/games/pacman/host"
	pacmanplay "gamehall/internal/games/pacman/play"
	tacticshost "gamehall/internal/games/tactics/host"
	tacticsplay "gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/driver"
	"gamehall/internal/hall/league"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
)

// gameOptions are what each game is served with.
type gameOptions struct {
	tactics tacticshost.Options
	pacMan  pacmanhost.Options
	// maxLeagueBots is how many may be connected.
	maxLeagueBots int
}

// mountGames adds every game to a server, and returns them by name. The server itself knows none of them.
func mountGames(s *server.Server, o gameOptions) (map[string]driver.Game, error) {
	cardGame, err := tacticshost.Mount(s, o.tactics)
	if err != nil {
		return nil, err
	}
	pacMan, err := pacmanhost.Mount(s, o.pacMan)
	if err != nil {
		return nil, err
	}
	league.Mount(s, league.Limits{Online: o.maxLeagueBots, Away: league.UsualAwayLimit}, cardGame, pacMan)
	return map[string]driver.Game{cardGame.Name(): cardGame, pacMan.Name(): pacMan}, nil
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
