package match

import (
	"context"
	"fmt"
)

func (h *Hall) errFull() error { return fmt.Errorf("%w of %d live matches", ErrFull, h.MaxLive) }

// full reports whether there is no room for another match, and none can be made.
func (h *Hall) full() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.entries) >= h.MaxLive && h.longestIdle() == nil
}

func (h *Hall) useOrMakeRoom(ctx context.Context, id string) (*entry, error) {
	for {
		e, leaving, err := h.use(id)
		if leaving == nil {
			return e, err
		}
		select {
		case <-leaving.unloaded:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// evict stops the match that has been idle for longest. It needs mu.
func (h *Hall) evict() (*Match, error) {
	m := h.longestIdle()
	if m == nil {
		return nil, h.errFull()
	}
	m.stop()
	return m, nil
}

// longestIdle returns nil if every match is in use. It needs mu.
func (h *Hall) longestIdle() *Match {
	for place := h.idle.Front(); place != nil; place = place.Next() {
		if m := place.Value.(*entry).ready(); m != nil && !m.running.Load() {
			return m
		}
	}
	return nil
}

// leaveIdle needs mu.
func (h *Hall) leaveIdle(e *entry) {
	if e.idlePlace != nil {
		h.idle.Remove(e.idlePlace)
		e.idlePlace = nil
	}
}

// SetRunning says whether the game is going on by itself. If so, it does not leave
// memory to make room, even between two requests of its player.
func (m *Match) SetRunning(running bool) { m.running.Store(running) }
