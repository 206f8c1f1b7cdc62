// Package live is a game of Pac-Man in progress.
//
// A [screen] sends frames to whoever is watching. A [follower] shows a log on a screen at the
// game's own speed, which is all that an outside bot's game needs. A [session] adds what a
// person needs: frames that run on a clock, late keys and pauses. A [pilot] presses a
// session's keys for a built-in bot.
package live

import (
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"

	"gamehall/internal/bots"
	"gamehall/internal/games/pacman/episode"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/pacman"
)

// A Host holds what one server's games of Pac-Man share.
type Host struct {
	// Setups finds stored mazes by their hash.
	Setups *match.Contents[*pacman.Setup]

	process string
	clocks  clocks
	// running counts the games whose frames this node is playing.
	running    atomic.Int64
	maxRunning int
}

// NewHost returns the host of a server's games. It starts no more while maxRunning are running.
func NewHost(s *server.Server, maxRunning int) *Host {
	h := &Host{
		Setups:     match.NewContents(s.Hall, pacman.UnmarshalSetup, (*pacman.Setup).Size),
		process:    s.Hall.Process,
		clocks:     clocks{start: s.Go},
		maxRunning: maxRunning,
	}
	s.Gauge("running_pacman_games", "Games whose frames this node is playing.", h.Running)
	return h
}

// Name implements [server.Game].
func (*Host) Name() string { return play.Name }

// Replay implements [server.Game].
func (h *Host) Replay(ctx context.Context, file *record.File) (record.Replay, error) {
	setup, err := h.Setups.Read(ctx, file.Content)
	if err != nil {
		return nil, err
	}
	return play.ReplayWith(ctx, file, setup)
}

// Describe implements [server.Game].
func (*Host) Describe(m store.Summary) map[string]any { return map[string]any{"config": m.Content} }

// Running returns how many games this node is playing.
func (h *Host) Running() int { return int(h.running.Load()) }

func (h *Host) errTooManyRunning() error {
	return fmt.Errorf("%w of %d running games of Pac-Man", match.ErrFull, h.maxRunning)
}

// CheckRoom returns an error if no new game may start.
func (h *Host) CheckRoom() error {
	if h.Running() >= h.maxRunning {
		return h.errTooManyRunning()
	}
	return nil
}

// Load implements [server.Game].
func (h *Host) Load(m *match.Match, stored record.Match) (match.Session, error) {
	setup, err := h.Setups.Get(m.Context(), stored.Content)
	if err != nil {
		return nil, err
	}
	f := &follower{host: h, match: m, seq: len(stored.Records)}
	if err := json.Unmarshal([]byte(stored.Options), &f.options); err != nil {
		return nil, err
	}
	f.saved, f.loggedKeys, err = play.Load(setup.Value, stored)
	if err != nil {
		return nil, err
	}
	f.timeline.start(f.saved)
	if f.options.Bot == play.Program {
		return newBotGame(f), nil
	}
	return newSession(f)
}

// Open is Pac-Man's [hosted.Game.Open].
func (h *Host) Open(ctx context.Context, header record.Header) (*bots.Setup, error) {
	maze, err := h.Setups.Get(ctx, header.Content)
	if err != nil {
		return nil, err
	}
	return episode.Choice{Maze: maze.Value, Content: maze.Content, Rules: header.Rules}.Setup()
}
