package live

import (
	"context"
	"slices"
	"sync"
	"time"

	"gamehall/pacman"
)

const (
	frameTime = pacman.FrameMillis * time.Millisecond
	// maxCatchUp is how many missed beats are made up for. A longer stall, as when
	// the machine sleeps, is skipped.
	maxCatchUp = 8
	// gamesPerClock are few enough to be played in a small part of a frame's time.
	gamesPerClock = 256
)

// A clock gives a beat to each of its games, once in every frame's time. That costs
// far less than a timer for each game, and lets their saves share a write to the disk.
type clock struct {
	// size counts its games, and joining are those that have had no beat yet.
	size    int
	joining []*follower
}

// clocks are as many as the games need, so that the work spreads over the cores.
type clocks struct {
	// start runs a clock's goroutine.
	start func(func(context.Context))

	// mu guards all, and each clock in it.
	mu  sync.Mutex
	all []*clock
}

// add puts a game on the first clock that has room.
func (cs *clocks) add(game *follower) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	i := slices.IndexFunc(cs.all, func(c *clock) bool { return c.size < gamesPerClock })
	if i < 0 {
		i = len(cs.all)
		c := new(clock)
		cs.all = append(cs.all, c)
		cs.start(func(ctx context.Context) { cs.run(ctx, c) })
	}
	cs.all[i].size++
	cs.all[i].joining = append(cs.all[i].joining, game)
}

// run beats until the clock has no games left, or the server stops.
func (cs *clocks) run(ctx context.Context, c *clock) {
	var games []*follower
	due := time.Now()
	for beat := 1; ; beat++ {
		due = due.Add(frameTime)
		if time.Since(due) > maxCatchUp*frameTime {
			due = time.Now()
		}
		select {
		case <-time.After(time.Until(due)):
		case <-ctx.Done():
			return
		}
		games = cs.admit(c, games)
		if len(games) == 0 {
			return
		}
		games = slices.DeleteFunc(games, func(game *follower) bool { return !game.beat(beat) })
	}
}

// admit adds the games that are joining a clock, and retires a clock that has none.
func (cs *clocks) admit(c *clock, games []*follower) []*follower {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	games = append(games, c.joining...)
	c.joining = nil
	c.size = len(games)
	if c.size == 0 {
		cs.all = slices.DeleteFunc(cs.all, func(other *clock) bool { return other == c })
	}
	return games
}
