package match

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"gamehall/internal/hall/store"
)

// idleTime is how long a match that nobody holds stays in memory.
const idleTime = 30 * time.Second

// Options are what a hall runs with.
type Options struct {
	Store store.Store
	// Peers is nil if this node has the store to itself.
	Peers store.Peers
	Log   *slog.Logger
	// New matches are refused while MaxLive are in memory, and new games of Pac-Man while MaxRunning run.
	MaxLive, MaxRunning int
}

// A Hall is all the live matches of one process.
type Hall struct {
	Options
	// process names this process in its claims.
	process string
	// parsed holds content by its hash.
	parsed  *lru.Cache[string, any]
	studies map[string]study
	// running counts the games of Pac-Man whose frames this node is playing.
	running    atomic.Int64
	metronomes metronomes
	// complaints keeps a failing store from filling the log.
	complaints  rate.Sometimes
	stopHearing func()

	mu     sync.Mutex
	live   map[string]*booking
	closed bool
	actors sync.WaitGroup
}

// A booking is a match that is loading or live, and those who hold it.
type booking struct {
	// The rest may be read once loaded is closed.
	loaded chan struct{}
	match  Match
	actor  *actor
	err    error

	// Guarded by the hall's mutex.
	holders int
	idle    *time.Timer
}

// NewHall returns a hall, which must be closed.
func NewHall(o Options) *Hall {
	const cached = 64
	parsed, _ := lru.New[string, any](cached) // fails only for a size under 1
	h := &Hall{
		Options: o, process: rand.Text()[:8], parsed: parsed, studies: newStudies(), live: map[string]*booking{},
		complaints: rate.Sometimes{First: 10, Interval: time.Second},
	}
	h.stopHearing = h.hearPeers()
	return h
}

// Running returns how many games of Pac-Man this node is playing.
func (h *Hall) Running() int { return int(h.running.Load()) }

// Live returns how many matches are in memory.
func (h *Hall) Live() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.live)
}

// Open returns a match, loading it if need be. It stays live until release is called.
func (h *Hall) Open(ctx context.Context, id string) (m Match, release func(), err error) {
	// A second try is for a match caught as it stops; one that stops each time is broken.
	for range 2 {
		b, err := h.hold(id)
		if err != nil {
			return nil, nil, err
		}
		release := sync.OnceFunc(func() { h.release(b) })
		select {
		case <-b.loaded:
		case <-ctx.Done():
			release()
			return nil, nil, ctx.Err()
		}
		if b.err != nil {
			return nil, nil, b.err
		}
		if h.refresh(ctx, b.actor); !b.actor.Stopped() {
			return b.match, release, nil
		}
		<-b.actor.stopped // its last records must be stored before they are read
	}
	return nil, nil, ErrStopped
}

func (h *Hall) hold(id string) (*booking, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return nil, ErrStopped
	}
	b := h.live[id]
	if b == nil {
		b = &booking{loaded: make(chan struct{})}
		h.live[id] = b
		h.actors.Add(1)
		go h.host(id, b)
	}
	b.holders++
	return b, nil
}

func (h *Hall) release(b *booking) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if b.holders--; b.holders > 0 {
		return
	}
	if b.idle != nil {
		b.idle.Stop()
	}
	b.idle = time.AfterFunc(idleTime, func() {
		<-b.loaded
		h.mu.Lock()
		defer h.mu.Unlock()
		if b.holders == 0 && b.err == nil {
			b.actor.stop()
		}
	})
}

// host brings a match into memory.
func (h *Hall) host(id string, b *booking) {
	defer close(b.loaded)
	if b.err = h.load(id, b); b.err != nil {
		if !errors.Is(b.err, store.ErrNotFound) {
			h.complaints.Do(func() { h.Log.Error("cannot load", "match", id, "cause", b.err) })
		}
		h.forget(id)
		return
	}
	// Whatever fell due while the match was away happens before anyone sees it.
	b.actor.perform(b.actor.game.wake)
}

func (h *Hall) forget(id string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.live, id)
	h.actors.Done()
}

// Close stops every match in good order, and waits for them.
func (h *Hall) Close() {
	h.stopHearing()
	h.mu.Lock()
	h.closed = true
	for _, b := range h.live {
		go func() {
			if <-b.loaded; b.err == nil {
				b.actor.stop()
			}
		}()
	}
	h.mu.Unlock()
	h.actors.Wait()
	h.metronomes.running.Wait()
}
