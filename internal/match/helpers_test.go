package match

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"log/slog"
	"os"
	"slices"
	"sync"
	"testing"

	"gamehall/chance"
	"gamehall/internal/hall/store"
	"gamehall/pacman"
	"gamehall/tactics"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	os.Exit(m.Run())
}

// A memory is a store that can be made to fail.
type memory struct {
	store.Store
	mu       sync.Mutex
	matches  map[string]store.Match
	contents map[string][]byte
	onAppend func() error
	// peers is nil unless the halls hear of each other.
	peers store.Peers
	// afterAppend is what an append returns although it was kept.
	afterAppend error
	listeners   []func(store.Notice)
	// mute makes every notice go missing.
	mute bool
}

func (m *memory) Create(_ context.Context, h store.Header, seats []store.Seat, content []byte) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.matches[h.ID], m.contents[h.Content] = store.Match{Header: h, Seats: seats}, content
	return nil
}

func (m *memory) Append(_ context.Context, id string, records ...store.Record) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	stored := m.matches[id]
	if m.onAppend != nil {
		return m.onAppend()
	}
	if records[0].Seq <= len(stored.Records) {
		return store.ErrConflict
	}
	stored.Records = slices.Concat(stored.Records, records)
	m.matches[id] = stored
	m.tell(store.Notice{Match: id, Seq: len(stored.Records)})
	return m.afterAppend
}

func (m *memory) TakeSeat(_ context.Context, id string, seat store.Seat) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	stored := m.matches[id]
	stored.Seats = []store.Seat{stored.Seats[0], seat}
	m.matches[id] = stored
	m.tell(store.Notice{Match: id, Seated: 2})
	return nil
}

func (m *memory) Load(_ context.Context, id string) (store.Match, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if stored, ok := m.matches[id]; ok {
		return stored, nil
	}
	return store.Match{}, store.ErrNotFound
}

func (m *memory) Since(ctx context.Context, id string, seq int) ([]store.Seat, []store.Record, error) {
	stored, err := m.Load(ctx, id)
	return stored.Seats, stored.Records[seq:], err
}

func (m *memory) Content(_ context.Context, hash string) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.contents[hash], nil
}

func (m *memory) failWith(onAppend func() error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.onAppend = onAppend
}

func diskFull() error { return errors.New("the disk is full") }

type rig struct {
	*Hall
	t    *testing.T
	disk *memory
}

func newRig(t *testing.T) *rig {
	return (&rig{t: t, disk: &memory{matches: map[string]store.Match{}, contents: map[string][]byte{}}}).second()
}

// second returns another process's hall on the same store.
func (r *rig) second() *rig {
	hall := NewHall(Options{Store: r.disk, Peers: r.disk.peers, Log: slog.New(slog.DiscardHandler), MaxLive: 1000, MaxRunning: 4})
	r.t.Cleanup(hall.Close)
	return &rig{hall, r.t, r.disk}
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) order(content json.Marshaler, seed uint64) Order {
	prepared, err := NewContent(content)
	r.must(err)
	return Order{Content: prepared, Seed: new(chance.Number(seed))}
}

func (r *rig) open(ticket Ticket, err error) Match {
	r.t.Helper()
	r.must(err)
	m, _, err := r.Open(r.t.Context(), ticket.ID)
	r.must(err)
	return m
}

func (r *rig) tactics(seed uint64, options TacticsOptions) *Tactics {
	return r.open(r.CreateTactics(r.t.Context(), r.order(tactics.Builtin(), seed), options)).(*Tactics)
}

func (r *rig) pacMan(setup *pacman.Setup) *PacMan {
	return r.open(r.CreatePacMan(r.t.Context(), r.order(setup, 1), PacManOptions{})).(*PacMan)
}

func (r *rig) stored(m Match) store.Match {
	stored, err := r.disk.Load(r.t.Context(), m.ID())
	r.must(err)
	return stored
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
