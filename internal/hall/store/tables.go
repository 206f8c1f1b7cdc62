package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"gamehall/internal/hall/record"
)

const (
	// queryTimeout is how long a database may take to answer. It lets a visitor be told within five seconds.
	queryTimeout = 3500 * time.Millisecond
	// connections is how many a node's queries share.
	connections = 8
)

// tables are the part of a [Store] whose SQL is the same in every database.
type tables struct {
	db *sql.DB
	// write makes a change in a transaction.
	write  func(context.Context, change) error
	damage *damage
}

// A change returns [ErrConflict] or [ErrNotFound] only if it has written nothing that matters.
type change func(context.Context, *sql.Tx) error

// A storedTime is a time as it is stored: Unix milliseconds, or 0 for none.
type storedTime time.Time

func (m storedTime) millis() int64 {
	if time.Time(m).IsZero() {
		return 0
	}
	return time.Time(m).UnixMilli()
}

// Value implements [driver.Valuer].
func (m storedTime) Value() (driver.Value, error) { return m.millis(), nil }

// Scan implements [sql.Scanner].
func (m *storedTime) Scan(value any) error {
	millis, ok := value.(int64)
	if !ok {
		return fmt.Errorf("%v is not a time", value)
	}
	*m = storedTime{}
	if millis != 0 {
		*m = storedTime(time.UnixMilli(millis))
	}
	return nil
}

// Create implements [Store].
func (t tables) Create(ctx context.Context, h record.Header, seats []record.Seat, content []byte) error {
	return t.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `INSERT INTO contents VALUES ($1, $2, 0) ON CONFLICT DO NOTHING`, h.Content, content); err != nil {
			return err
		}
		n, err := changed(tx.ExecContext(ctx, `INSERT INTO matches VALUES ($1, $2, $3, $4, $5, $6, $7, NULL, NULL) ON CONFLICT DO NOTHING`,
			h.ID, h.Game, h.Rules, h.Content, h.Seed.String(), h.Options, storedTime(h.Created)))
		if err != nil {
			return err
		}
		if n == 0 {
			return ErrConflict
		}
		for _, seat := range seats {
			if _, err := tx.ExecContext(ctx, `INSERT INTO seats VALUES ($1, $2, $3, $4, $5, $6)`,
				h.ID, seat.Number, seat.Name, seat.TokenHash, seat.InviteHash, storedTime(seat.Taken)); err != nil {
				return err
			}
		}
		return nil
	})
}

// TakeSeat implements [Store].
func (t tables) TakeSeat(ctx context.Context, match string, seat record.Seat) error {
	return t.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		n, err := changed(tx.ExecContext(ctx,
			`UPDATE seats SET token_hash = $1, name = $2, taken = $3 WHERE match_id = $4 AND number = $5 AND invite_hash = $6 AND token_hash = ''`,
			seat.TokenHash, seat.Name, storedTime(seat.Taken), match, seat.Number, seat.InviteHash))
		if err == nil && n == 0 {
			return ErrNotFound
		}
		return err
	})
}

// changed returns how many rows a statement changed.
func changed(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// ending returns what a match's row copies from its result, if the records end with one.
func ending(records []record.Record) (result *string, score *int) {
	last := records[len(records)-1]
	if last.Kind != record.Result {
		return nil, nil
	}
	return &last.Text, last.Score
}

// Load implements [Store].
func (t tables) Load(ctx context.Context, id string) (record.Match, error) {
	var seed []byte
	columns := func(h *record.Header) []any {
		return []any{&h.ID, &h.Game, &h.Rules, &h.Content, &seed, &h.Options, (*storedTime)(&h.Created)}
	}
	header, err := one(list(ctx, t, columns, `SELECT id, game, rules, content, seed, options, created FROM matches WHERE id = $1`, id))
	if err != nil {
		return record.Match{}, err
	}
	if err := header.Seed.UnmarshalText(seed); err != nil {
		return record.Match{}, err
	}
	seats, records, err := t.Since(ctx, id, 0)
	return record.Match{Header: header, Seats: seats, Records: records}, err
}

// Since implements [Store].
func (t tables) Since(ctx context.Context, match string, seq int) ([]record.Seat, []record.Record, error) {
	// The records come first, so that whoever made one is among the seats.
	records, err := list(ctx, t, func(r *record.Record) []any {
		return []any{&r.Seq, &r.Kind, &r.Seat, &r.Frame, &r.Text, (*storedTime)(&r.Time)}
	}, `SELECT seq, kind, seat, frame, text, time FROM records WHERE match_id = $1 AND seq > $2 ORDER BY seq`, match, seq)
	if err != nil {
		return nil, nil, err
	}
	seats, err := list(ctx, t, func(s *record.Seat) []any {
		return []any{&s.Number, &s.Name, &s.TokenHash, &s.InviteHash, (*storedTime)(&s.Taken)}
	}, `SELECT number, name, token_hash, invite_hash, taken FROM seats WHERE match_id = $1 ORDER BY number`, match)
	if err == nil && len(seats) == 0 {
		err = ErrNotFound
	}
	return seats, records, err
}

// Keep implements [Store].
func (t tables) Keep(ctx context.Context, content record.Content) error {
	return t.damage.explain(t.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO contents VALUES ($1, $2, $3) ON CONFLICT (hash) DO UPDATE SET uploaded = $3`,
			content.Hash, content.Data, storedTime(time.Now()))
		return err
	}))
}

// Content implements [Store].
func (t tables) Content(ctx context.Context, hash string) ([]byte, error) {
	return one(list(ctx, t, column[[]byte], `SELECT data FROM contents WHERE hash = $1`, hash))
}

// list returns a query's rows, each scanned into the columns of a T.
func list[T any](ctx context.Context, t tables, columns func(*T) []any, query string, args ...any) (items []T, err error) {
	if slices.ContainsFunc(args, unstorable) {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	rows, err := t.db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, t.damage.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		var item T
		if err := rows.Scan(columns(&item)...); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, t.damage.explain(rows.Err())
}

// unstorable reports whether a value is text that PostgreSQL refuses even to look for.
func unstorable(value any) bool {
	text, _ := value.(string)
	return !utf8.ValidString(text) || strings.Contains(text, "\x00")
}

func column[T any](item *T) []any { return []any{item} }

func one[T any](items []T, err error) (item T, _ error) {
	if err != nil {
		return item, err
	}
	if len(items) == 0 {
		return item, ErrNotFound
	}
	return items[0], nil
}
