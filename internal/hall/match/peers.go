package match

import (
	"context"
	"maps"
	"slices"
	"time"

	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
)

const (
	// PollEvery is how often a node compares its matches with their logs, in case it missed a notice.
	PollEvery = 2 * time.Second
	// refreshTimeout is short, because the visitor's action may have to wait for the store too.
	refreshTimeout = time.Second
	// maxNotices is how many notices may wait for one match. The rest are missed.
	maxNotices = 8
)

// Shared reports whether other nodes may have the match too.
func (m *Match) Shared() bool { return m.hall.Peers != nil }

// Relay sends an input to every node that has the match, and stores nothing.
func (m *Match) Relay(ctx context.Context, input string) error {
	return m.hall.Peers.Relay(ctx, store.Notice{Match: m.Header.ID, Input: input})
}

// OnRelay sets the task that takes each input from [Match.Relay]. Call it from [Game.Load].
func (m *Match) OnRelay(task func(input string)) { m.onRelay = task }

// listenToPeers acts on the notices for this match, until it stops.
func (m *Match) listenToPeers() {
	if !m.Shared() {
		return
	}
	m.notices = make(chan store.Notice, maxNotices)
	go func() {
		for {
			select {
			case notice := <-m.notices:
				m.takeNotice(notice)
			case <-m.ctx.Done():
				return
			}
		}
	}()
}

// takeNotice follows the log if a notice says that it has grown. A notice that this
// node sent says nothing new, and so costs nothing.
func (m *Match) takeNotice(notice store.Notice) {
	// If reading fails, the hall's next poll brings the notice again.
	_ = m.Do(func() error {
		if notice.Input != "" && m.onRelay != nil {
			m.onRelay(notice.Input)
		}
		seats := m.seats.get()
		// With a seat still empty here, the records may be those of someone who has just taken it.
		comesNext := len(notice.Records) > 0 && notice.Records[0].Seq == m.logged+1 && record.Seated(seats) == len(seats)
		switch {
		case comesNext:
			return m.follow(notice.Records)
		case notice.Seq > m.logged || notice.Seated > record.Seated(seats):
			return m.CatchUp()
		default:
			return nil
		}
	})
}

// listenToPeers keeps the matches in memory up to date with other nodes' writes.
func (h *Hall) listenToPeers() {
	var ctx context.Context
	ctx, h.stopListening = context.WithCancel(context.Background())
	if h.Peers != nil {
		h.running.Go(func() { h.Peers.Listen(ctx, h.deliver) })
		h.running.Go(func() { h.poll(ctx) })
	}
}

// deliver passes a notice to its match, if that is in memory. It never waits.
func (h *Hall) deliver(notice store.Notice) {
	m := h.loadedMatch(notice.Match)
	if m == nil {
		return
	}
	select {
	case m.notices <- notice:
	default:
	}
}

// loadedMatch returns nil for a match that is still loading, because Open will
// bring that one up to date.
func (h *Hall) loadedMatch(id string) *Match {
	h.mu.Lock()
	defer h.mu.Unlock()
	e := h.entries[id]
	if e == nil {
		return nil
	}
	return e.ready()
}

func (h *Hall) poll(ctx context.Context) {
	const idsPerQuery = 1000
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(PollEvery):
		}
		for ids := range slices.Chunk(h.liveIDs(), idsPerQuery) {
			heads, _ := h.Peers.Heads(ctx, ids) // if the store is down, a later poll will do
			for _, head := range heads {
				h.deliver(head)
			}
		}
	}
}

func (h *Hall) liveIDs() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Keys(h.entries))
}

// refresh makes sure that a visitor sees whatever any node has acknowledged. If
// the store is down, the match is shown as it was.
func (h *Hall) refresh(ctx context.Context, m *Match) {
	if h.Peers == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, refreshTimeout)
	defer cancel()
	heads, _ := h.Peers.Heads(ctx, []string{m.Header.ID})
	for _, head := range heads {
		m.takeNotice(head)
	}
}
