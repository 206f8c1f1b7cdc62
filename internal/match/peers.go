package match

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"gamehall/internal/hall/store"
)

const (
	// lookEvery is how often a node compares its matches with their logs, in case it missed a notice.
	lookEvery = 2 * time.Second
	// noticeRoom is how many notices may wait for one actor. The rest are missed.
	noticeRoom = 8
)

// hearPeers keeps the live matches up with other nodes' writes, until stop is called.
func (h *Hall) hearPeers() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var workers sync.WaitGroup
	if h.Peers != nil {
		workers.Go(func() { h.Peers.Listen(ctx, h.deliver) })
		workers.Go(func() { h.keepLooking(ctx) })
	}
	return func() {
		cancel()
		workers.Wait()
	}
}

func (h *Hall) deliver(notice store.Notice) {
	h.mu.Lock()
	b := h.live[notice.Match]
	if h.mu.Unlock(); b == nil {
		return
	}
	select {
	case <-b.loaded:
	default:
		return // Open catches up after loading
	}
	if b.err != nil {
		return
	}
	select {
	case b.actor.notices <- notice:
		b.actor.reader.Wake()
	default:
	}
}

func (h *Hall) keepLooking(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(lookEvery):
		}
		h.mu.Lock()
		ids := slices.Collect(maps.Keys(h.live))
		h.mu.Unlock()
		for some := range slices.Chunk(ids, 1000) {
			heads, _ := h.Peers.Heads(ctx, some) // if the store is down, a later look will do
			for _, head := range heads {
				h.deliver(head)
			}
		}
	}
}

// refresh makes sure that a visitor sees whatever any node has acknowledged. If
// the store is down, the match is shown as it was.
func (h *Hall) refresh(ctx context.Context, a *actor) {
	if h.Peers == nil {
		return
	}
	if heads, _ := h.Peers.Heads(ctx, []string{a.ID()}); len(heads) == 1 {
		a.perform(func() { a.heed(heads[0]) })
	}
}
