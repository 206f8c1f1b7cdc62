package halltest

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
)

// Memory is as much of a store as live matches use, held in memory. It is their [store.Peers] too.
type Memory struct {
	store.Store
	store.Peers

	mu        sync.Mutex
	matches   map[string]record.Match
	contents  map[string][]byte
	listeners []func(store.Notice)
	faults    Faults
	// invites are those of the matches that a [Node] made, by id.
	invites sync.Map
}

// Faults are what goes wrong with a [Memory].
type Faults struct {
	// BeforeAppend is called first. If it gives an error, nothing is kept.
	BeforeAppend func() error
	// AfterAppend is what an append returns although it was kept.
	AfterAppend error
	// LoseNotices makes every notice go missing.
	LoseNotices bool
}

// DiskFull refuses every append.
var DiskFull = Faults{BeforeAppend: func() error { return errors.New("the disk is full") }}

// NewMemory returns an empty store with no faults.
func NewMemory() *Memory {
	return &Memory{matches: map[string]record.Match{}, contents: map[string][]byte{}}
}

// SetFaults replaces what goes wrong.
func (m *Memory) SetFaults(faults Faults) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.faults = faults
}

// Create implements [store.Store].
func (m *Memory) Create(_ context.Context, header record.Header, seats []record.Seat, content []byte) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.matches[header.ID] = record.Match{Header: header, Seats: seats}
	m.contents[header.Content] = content
	return nil
}

// Append implements [store.Store].
func (m *Memory) Append(_ context.Context, id string, records ...record.Record) error {
	m.mu.Lock()
	faults := m.faults
	m.mu.Unlock()
	if faults.BeforeAppend != nil {
		if err := faults.BeforeAppend(); err != nil {
			return err
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	stored := m.matches[id]
	if records[0].Seq <= len(stored.Records) {
		return store.ErrConflict
	}
	stored.Records = slices.Concat(stored.Records, records)
	m.matches[id] = stored
	m.notify(store.Notice{Match: id, Seq: len(stored.Records)})
	return faults.AfterAppend
}

// TakeSeat implements [store.Store], and takes any invite.
func (m *Memory) TakeSeat(_ context.Context, id string, seat record.Seat) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	stored := m.matches[id]
	stored.Seats = []record.Seat{stored.Seats[0], seat}
	m.matches[id] = stored
	m.notify(store.Notice{Match: id, Seated: 2})
	return nil
}

// Load implements [store.Store].
func (m *Memory) Load(_ context.Context, id string) (record.Match, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	stored, ok := m.matches[id]
	if !ok {
		return stored, store.ErrNotFound
	}
	return stored, nil
}

// Since implements [store.Store].
func (m *Memory) Since(ctx context.Context, id string, seq int) ([]record.Seat, []record.Record, error) {
	stored, err := m.Load(ctx, id)
	return stored.Seats, stored.Records[seq:], err
}

// Content implements [store.Store].
func (m *Memory) Content(_ context.Context, hash string) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.contents[hash], nil
}

// Listen implements [store.Peers]. It returns at once, and goes on passing notices.
func (m *Memory) Listen(_ context.Context, onNotice func(store.Notice)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.listeners = append(m.listeners, onNotice)
}

// Relay implements [store.Peers].
func (m *Memory) Relay(_ context.Context, notice store.Notice) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.notify(notice)
	return nil
}

// Heads implements [store.Peers].
func (m *Memory) Heads(_ context.Context, ids []string) ([]store.Notice, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var heads []store.Notice
	for _, id := range ids {
		stored := m.matches[id]
		heads = append(heads, store.Notice{Match: id, Seq: len(stored.Records), Seated: record.Seated(stored.Seats)})
	}
	return heads, nil
}

func (m *Memory) notify(notice store.Notice) {
	if m.faults.LoseNotices {
		return
	}
	for _, onNotice := range m.listeners {
		onNotice(notice)
	}
}

// ForgetDeleted implements [store.Players]. A Memory has no players, and so nothing to forget.
func (*Memory) ForgetDeleted(context.Context, time.Time) error { return nil }

// ForgetPlayers implements [store.Players].
func (*Memory) ForgetPlayers(context.Context, time.Time) error { return nil }
