package server

import (
	"context"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"gamehall/internal/hall/record"
)

// How much a [replayCache] keeps.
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

// A replayCache keeps the replays that were used most recently.
type replayCache struct {
	mu     sync.Mutex
	recent *simplelru.LRU[string, *checkedReplay]
	size   int
}

func newReplayCache() *replayCache {
	c := new(replayCache)
	c.recent, _ = simplelru.NewLRU(keptReplays, c.evicted) // fails only for a size under 1
	return c
}

func (c *replayCache) get(id string) (*checkedReplay, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.recent.Get(id)
}

// add keeps a replay. It returns the one to use, which is another if two were checked at once.
func (c *replayCache) add(id string, replay *checkedReplay) *checkedReplay {
	c.mu.Lock()
	defer c.mu.Unlock()
	if earlier, ok := c.recent.Get(id); ok {
		return earlier
	}
	replay.kept, replay.drop = context.WithCancel(context.Background())
	c.recent.Add(id, replay)
	c.size += replay.size
	for c.size > keptReplayBytes && c.recent.Len() > 1 {
		c.recent.RemoveOldest()
	}
	return replay
}

// evicted lets the viewers of an ordinary replay go on watching. Those of a large one
// are cut off, or open sockets could keep any number of them in memory.
func (c *replayCache) evicted(_ string, replay *checkedReplay) {
	c.size -= replay.size
	if replay.size > smallUpload {
		replay.drop()
	}
}
