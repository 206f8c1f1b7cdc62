package match

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"gamehall/internal/store"
	"gamehall/pacman"
	"gamehall/tactics"
)

// idleTime is how long a match that nobody holds stays in memory.
const idleTime = 30 * time.Second

// A Hall is all the live matches of one process.
type Hall struct {
	store   store.Store
	log     *slog.Logger
	maxLive int
	// process names this process in its claims.
	process string
	// parsed holds content by its hash.
	parsed  *lru.Cache[string, any]
	studies map[string]study

	mu     sync.Mutex
	live   map[string]*booking
	closed bool
	actors sync.WaitGroup
}

// A booking is a match that is loading or live, and those who hold it.
type booking struct {
	loaded, left chan struct{}
	match        Match
	actor        *actor
	err          error

	// Guarded by the hall's mutex.
	holders int
	idle    *time.Timer
}

// NewHall returns a hall that refuses new matches while maxLive are in memory.
func NewHall(st store.Store, maxLive int, log *slog.Logger) *Hall {
	const cached = 64
	parsed, _ := lru.New[string, any](cached) // fails only for a size under 1
	return &Hall{store: st, log: log, maxLive: maxLive, process: rand.Text()[:8], parsed: parsed, studies: newStudies(), live: map[string]*booking{}}
}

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
		select {
		case <-b.actor.stopping:
			<-b.left // its last records must be stored before they are read
		default:
			return b.match, release, nil
		}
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
		b = &booking{loaded: make(chan struct{}), left: make(chan struct{})}
		h.live[id] = b
		h.actors.Go(func() { h.host(id, b) })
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

// host is a match's goroutine, from loading it to its leaving memory.
func (h *Hall) host(id string, b *booking) {
	var game rules
	game, b.err = h.load(id, b)
	if b.err != nil && !errors.Is(b.err, store.ErrNotFound) {
		h.log.Error("cannot load", "match", id, "cause", b.err)
	}
	if b.err == nil {
		b.actor.run(game, sync.OnceFunc(func() { close(b.loaded) }))
	} else {
		close(b.loaded)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.live, id)
	close(b.left)
}

func (h *Hall) load(id string, b *booking) (game rules, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", ErrDamaged, cause)
		}
	}()
	stored, err := h.store.Load(context.Background(), id)
	if err != nil {
		return nil, err
	}
	b.actor = newActor(h.store, stored, h.log)
	var live interface {
		Match
		rules
	}
	switch stored.Game {
	case TacticsGame:
		var cards *tactics.CardSet
		if cards, err = content(h, stored.Content, tactics.UnmarshalCardSet); err == nil {
			live, err = newTactics(b.actor, cards, stored, h.studies)
		}
	case PacManGame:
		var setup *pacman.Setup
		if setup, err = content(h, stored.Content, pacman.UnmarshalSetup); err == nil {
			live, err = newPacMan(b.actor, setup, stored, h.process)
		}
	default:
		err = fmt.Errorf("unknown game %q", stored.Game)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %v", ErrDamaged, err) //nolint:errorlint // a refusal in the log is not the caller's
	}
	b.match = live
	return live, nil
}

func content[T any](h *Hall, hash string, parse func([]byte) (T, error)) (value T, err error) {
	cached, _ := h.parsed.Get(hash)
	if value, ok := cached.(T); ok {
		return value, nil
	}
	data, err := h.store.Content(context.Background(), hash)
	if err != nil {
		return value, err
	}
	if value, err = parse(data); err == nil {
		h.parsed.Add(hash, value)
	}
	return value, err
}

// Close stops every match in good order, and waits for them.
func (h *Hall) Close() {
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
}
