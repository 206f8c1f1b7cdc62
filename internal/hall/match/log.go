package match

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
)

// RetryEvery is how often a game tries again to go on by itself, while it cannot be saved.
const RetryEvery = time.Second

// Logged returns how many records the log has. Call it inside a task.
func (m *Match) Logged() int { return m.logged }

// Append gives records their seq and time, and stores all of them or none. If
// another node wrote first, the session follows what that node wrote, and the error
// is [ErrStale]. Call it inside a task.
func (m *Match) Append(records ...record.Record) error {
	if m.panicked.Load() {
		return ErrStopped
	}
	stamp(records, m.logged+1)
	err := m.hall.Store.Append(context.Background(), m.Header.ID, records...)
	if errors.Is(err, store.ErrConflict) {
		return m.followWinner()
	}
	if err != nil {
		m.hall.logFailure("cannot save", "match", m.Header.ID, "cause", err)
		return fmt.Errorf("%w: %w", ErrUnsaved, err)
	}
	m.logged += len(records)
	if last := records[len(records)-1]; last.Kind == record.Result {
		m.hall.Log.Info("a match ended", "match", m.Header.ID, "game", m.Header.Game, "result", last.Text)
	}
	return nil
}

// Commit is [Match.Append] for records that the session has yet to follow. Call it inside a task.
func (m *Match) Commit(records ...record.Record) error {
	if err := m.Append(records...); err != nil {
		return err
	}
	return m.tellSession(records)
}

// RecordsAfter returns those that this node has followed after a seq. Call it outside a task.
func (m *Match) RecordsAfter(ctx context.Context, seq int) ([]record.Record, error) {
	var count int
	err := m.Do(func() error {
		count = m.logged - seq
		return nil
	})
	if err != nil || count == 0 {
		return nil, err
	}
	_, records, err := m.hall.Store.Since(ctx, m.Header.ID, seq)
	return records[:min(count, len(records))], err
}

// stamp numbers some records from a seq, and gives them the present time.
func stamp(records []record.Record, first int) {
	now := time.Now()
	for i := range records {
		records[i].Seq = first + i
		records[i].Time = now
	}
}

// followWinner reads the records of the node that won a race to the log.
func (m *Match) followWinner() error {
	before := m.logged
	if err := m.CatchUp(); err != nil {
		return err
	}
	if m.logged == before { // the match has been deleted, so there was no winner
		return ErrStopped
	}
	return ErrStale
}

// CatchUp reads what other nodes have done to the match, and has the session
// follow it. Call it inside a task.
func (m *Match) CatchUp() error {
	seats, records, err := m.hall.Store.Since(context.Background(), m.Header.ID, m.logged)
	if err != nil {
		return err
	}
	joined := m.seats.update(seats)
	if !joined && len(records) == 0 {
		return nil
	}
	return m.follow(records)
}

func (m *Match) follow(records []record.Record) error {
	m.logged += len(records)
	return m.tellSession(records)
}

func (m *Match) tellSession(records []record.Record) error {
	defer m.Changed()
	if err := m.Session.Follow(records); err != nil {
		// Opening the match again will report it as damaged.
		m.Log().Error("cannot follow the log", "cause", err)
		m.stop()
		return ErrStopped
	}
	return nil
}
