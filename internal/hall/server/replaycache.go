package server

import (
	"context"

	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
)

// How much a cache of replays keeps.
const (
	keptReplays     = 32
	keptReplayBytes = 64 << 20
)

// A checkedReplay has been played through, and is ready to watch.
type checkedReplay struct {
	game   string
	replay record.Replay
	// upload is the file as it came, or nil for a stored match.
	upload []byte
	notes  []note
	// size is roughly the memory that it takes.
	size int
	// kept is done when its viewers must let go of it.
	kept context.Context
	drop context.CancelFunc
}

func newReplayCache() *match.Cache[*checkedReplay] {
	return &match.Cache[*checkedReplay]{
		What: "replays", Bytes: keptReplayBytes, Most: keptReplays,
		Size: func(r *checkedReplay) int { return r.size },
		Left: (*checkedReplay).leave,
	}
}

// leave lets the viewers of an ordinary replay go on watching. Those of a larger one
// are cut off, or open sockets could keep any number of them in memory.
func (r *checkedReplay) leave() {
	if r.size > match.LargeFile {
		r.drop()
	}
}
