package match

import (
	"container/list"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"gamehall/internal/hall/store"
)

// IdleTime is how long a match that nobody has open stays in memory.
const IdleTime = 30 * time.Second

// Options are what a hall runs with.
type Options struct {
	Store store.Store
	// Peers is nil if this node has the store to itself.
	Peers store.Peers
	Log   *slog.Logger
	// MaxLive is how many matches may be in memory. Idle ones leave to make room.
	MaxLive int
}

// A Hall is all the matches that one process has in memory.
type Hall struct {
	Options
	// Process names this process in the claims that it writes.
	Process string

	games    map[string]Game
	contents *contents
	// failureLog keeps a failing store from filling the log.
	failureLog rate.Sometimes
	// stopListening ends the goroutines that listen to other nodes.
	stopListening context.CancelFunc
	// running counts those goroutines, and the matches in memory.
	running sync.WaitGroup

	mu      sync.Mutex
	entries map[string]*entry
	// idle has the entries that nobody has open, with the one that has been so for longest in front.
	idle   list.List
	closed bool
}

// An entry is a match that is loading or loaded, and who has it open.
type entry struct {
	// loaded is closed once match or err has been set.
	loaded chan struct{}
	match  *Match
	err    error

	// The hall's mutex guards these.
	users       int
	idlePlace   *list.Element // nil unless it is among the idle
	idleTimer   *time.Timer
	isForgotten bool
}

// ready returns the match, or nil if it is still loading or has failed to.
func (e *entry) ready() *Match {
	select {
	case <-e.loaded:
		if e.err != nil {
			return nil
		}
		return e.match
	default:
		return nil
	}
}

// NewHall returns a hall, which must be closed.
func NewHall(o Options) *Hall {
	h := &Hall{
		Options:    o,
		Process:    rand.Text()[:8],
		games:      map[string]Game{},
		entries:    map[string]*entry{},
		failureLog: rate.Sometimes{First: 10, Interval: time.Second},
	}
	h.contents = newContents(h)
	h.listenToPeers()
	return h
}

// Add lets the hall load a game's matches. Call it before any match is opened.
func (h *Hall) Add(game Game) { h.games[game.Name()] = game }

// Live returns how many matches are in memory.
func (h *Hall) Live() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.entries)
}

// Open returns a match, loading it if need be. It stays in memory until release is called.
func (h *Hall) Open(ctx context.Context, id string) (m *Match, release func(), err error) {
	// The second try is for a match that was caught as it stopped. One that stops each time is broken.
	for range 2 {
		e, err := h.useOrMakeRoom(ctx, id)
		if err != nil {
			return nil, nil, err
		}
		release := sync.OnceFunc(func() { h.release(e) })
		select {
		case <-e.loaded:
		case <-ctx.Done():
			release()
			return nil, nil, ctx.Err()
		}
		if e.err != nil {
			return nil, nil, e.err
		}
		h.refresh(ctx, e.match)
		if !e.match.Stopped() {
			return e.match, release, nil
		}
		<-e.match.unloaded // its last records must be stored before they are read
	}
	return nil, nil, ErrStopped
}

// use counts one more user of a match, and starts loading it for the first. If there is
// no room for that, it returns instead an idle match that is leaving to make some.
func (h *Hall) use(id string) (e *entry, leaving *Match, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return nil, nil, ErrStopped
	}
	e = h.entries[id]
	if e == nil && len(h.entries) >= h.MaxLive {
		leaving, err = h.evict()
		return nil, leaving, err
	}
	if e == nil {
		e = &entry{loaded: make(chan struct{})}
		h.entries[id] = e
		h.running.Add(1)
		go h.fill(id, e)
	}
	e.users++
	h.leaveIdle(e)
	return e, nil, nil
}

// release counts one user fewer. When the last has gone, the match has [IdleTime] left.
func (h *Hall) release(e *entry) {
	h.mu.Lock()
	defer h.mu.Unlock()
	e.users--
	if e.users > 0 || e.isForgotten {
		return
	}
	if e.idleTimer != nil {
		e.idleTimer.Stop()
	}
	e.idlePlace = h.idle.PushBack(e)
	e.idleTimer = time.AfterFunc(IdleTime, func() { h.stopIfIdle(e) })
}

func (h *Hall) stopIfIdle(e *entry) {
	<-e.loaded
	h.mu.Lock()
	defer h.mu.Unlock()
	if e.users == 0 && e.err == nil {
		e.match.stop()
	}
}

// fill brings an entry's match into memory.
func (h *Hall) fill(id string, e *entry) {
	defer close(e.loaded)
	e.match, e.err = h.load(id)
	if e.err != nil {
		if !errors.Is(e.err, store.ErrNotFound) && !errors.Is(e.err, ErrFull) {
			h.logFailure("cannot load", "match", id, "cause", e.err)
		}
		h.forget(id)
		return
	}
	e.match.listenToPeers()
	// Whatever fell due while the match was away happens before anyone sees it. If
	// this fails, the match has stopped, and Open finds that out.
	_ = e.match.Do(func() error { return e.match.Session.Follow(nil) })
}

// load rebuilds a match from the store.
func (h *Hall) load(id string) (m *Match, err error) {
	var loading *Match
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged(cause)
		}
		if err != nil && loading != nil {
			loading.cancel() // which lets go of its content
		}
	}()
	stored, err := h.Store.Load(context.Background(), id)
	if err != nil {
		return nil, err
	}
	game, ok := h.games[stored.Game]
	if !ok {
		return nil, damaged(fmt.Sprintf("unknown game %q", stored.Game))
	}
	if err := stored.CheckNumbering(); err != nil {
		return nil, damaged(err)
	}
	m = newMatch(h, stored)
	loading = m
	m.Session, err = game.Load(m, stored)
	if err != nil && !IsPassing(err) && !errors.Is(err, ErrNewer) {
		return nil, damaged(err)
	}
	return m, err
}

// damaged keeps only the words of the cause, so that nobody takes a refusal in the
// log for a refusal of their own action.
func damaged(cause any) error { return fmt.Errorf("%w: %v", ErrDamaged, cause) }

func (h *Hall) forget(id string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	e := h.entries[id]
	if e.idleTimer != nil {
		e.idleTimer.Stop() // or it would keep the match in memory a while longer
	}
	e.isForgotten = true
	h.leaveIdle(e)
	delete(h.entries, id)
	h.running.Done()
}

func (h *Hall) logFailure(message string, args ...any) {
	h.failureLog.Do(func() { h.Log.Error(message, args...) })
}

// Close saves and stops every match, and waits for them.
func (h *Hall) Close() {
	h.stopListening()
	h.mu.Lock()
	h.closed = true
	for _, e := range h.entries {
		go func() {
			<-e.loaded
			if e.err == nil {
				e.match.stop()
			}
		}()
	}
	h.mu.Unlock()
	h.running.Wait()
}
