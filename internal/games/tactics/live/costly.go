package live

import (
	"context"

	"gamehall/internal/bots"
	"gamehall/internal/games/tactics/episode"
	"gamehall/internal/games/tactics/play"
	"gamehall/tactics"
)

// runRules runs a task that plays moves of a game. Costly games take turns at it, so
// that any number of them leave a core to the rest.
func (h *Host) runRules(ctx context.Context, costly bool, task func() error) error {
	if !costly {
		return task()
	}
	if err := h.costlySlot.Acquire(ctx, 1); err != nil {
		return err
	}
	defer h.costlySlot.Release(1)
	return task()
}

// After is [play.Replay.After], which waits its turn if the game is costly.
func (h *Host) After(ctx context.Context, replay *play.Replay, seq int) (state *tactics.State, events []tactics.Event, err error) {
	err = h.runRules(ctx, replay.Costly(), func() error {
		state, events = replay.After(seq)
		return nil
	})
	return state, events, err
}

// A politeEpisode is one that bots play on a server. It too waits its turn once it is costly.
type politeEpisode struct {
	*episode.Episode
	host *Host
	ctx  context.Context
}

// Take implements [bots.Episode].
func (e politeEpisode) Take(seat int, action bots.Action) error {
	return e.host.runRules(e.ctx, e.Costly(), func() error { return e.Episode.Take(seat, action) })
}
