package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"time"

	"github.com/gofrs/flock"
)

// SQLite is a [Store] in one file of a data folder.
type SQLite struct {
	db     *sql.DB
	writer *committer
	lock   *flock.Flock
}

// Close waits for the write under way.
func (s *SQLite) Close() error {
	s.writer.stop()
	return errors.Join(s.db.Close(), s.lock.Unlock())
}

// Health implements [Store]. After a failed commit it tries a real write, so it
// sees a disk recover even if no player does anything.
func (s *SQLite) Health(ctx context.Context) error {
	if !s.writer.failing.Load() {
		return s.db.PingContext(ctx)
	}
	return s.writer.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO contents VALUES ('', zeroblob(65536)); DELETE FROM contents WHERE hash = ''`)
		return err
	})
}

// A moment is a time as it is stored: Unix milliseconds, or 0 for none.
type moment time.Time

// Value implements [driver.Valuer].
func (m moment) Value() (driver.Value, error) {
	if time.Time(m).IsZero() {
		return int64(0), nil
	}
	return time.Time(m).UnixMilli(), nil
}

// Scan implements [sql.Scanner].
func (m *moment) Scan(value any) error {
	millis, ok := value.(int64)
	if !ok {
		return fmt.Errorf("%v is not a time", value)
	}
	if *m = (moment{}); millis != 0 {
		*m = moment(time.UnixMilli(millis))
	}
	return nil
}

// Create implements [Store].
func (s *SQLite) Create(ctx context.Context, h Header, seats []Seat, content []byte) error {
	return s.writer.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `INSERT INTO contents VALUES (?, ?) ON CONFLICT DO NOTHING`, h.Content, content); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, NULL, NULL)`,
			h.ID, h.Game, h.Rules, h.Content, h.Seed.String(), h.Options, moment(h.Created)); err != nil {
			return err
		}
		for _, seat := range seats {
			if _, err := tx.ExecContext(ctx, `INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)`,
				h.ID, seat.Number, seat.Name, seat.TokenHash, seat.InviteHash, moment(seat.Taken)); err != nil {
				return err
			}
		}
		return nil
	})
}

// Append implements [Store].
func (s *SQLite) Append(ctx context.Context, match string, records ...Record) error {
	return s.writer.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		for _, r := range records {
			if err := changeOne(ctx, tx, ErrConflict, `INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
				match, r.Seq, r.Kind, r.Seat, r.Frame, r.Text, moment(r.Time)); err != nil {
				return err
			}
			if r.Kind != Result {
				continue
			}
			if _, err := tx.ExecContext(ctx, `UPDATE matches SET result = ?1, score = json_extract(?1, '$.score') WHERE id = ?2`, r.Text, match); err != nil {
				return err
			}
		}
		return nil
	})
}

// TakeSeat implements [Store].
func (s *SQLite) TakeSeat(ctx context.Context, match string, seat Seat) error {
	return s.writer.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		return changeOne(ctx, tx, ErrNotFound,
			`UPDATE seats SET token_hash = ?, name = ?, taken = ? WHERE match_id = ? AND number = ? AND invite_hash = ? AND token_hash = ''`,
			seat.TokenHash, seat.Name, moment(seat.Taken), match, seat.Number, seat.InviteHash)
	})
}

// changeOne runs a statement, and returns ifNone if it changed no row.
func changeOne(ctx context.Context, tx *sql.Tx, ifNone error, statement string, args ...any) error {
	result, err := tx.ExecContext(ctx, statement, args...)
	if err != nil {
		return err
	}
	if n, err := result.RowsAffected(); err != nil || n > 0 {
		return err
	}
	return ifNone
}

// Load implements [Store].
func (s *SQLite) Load(ctx context.Context, id string) (Match, error) {
	m := Match{Header: Header{ID: id}}
	var seed []byte
	err := s.db.QueryRowContext(ctx, `SELECT game, rules, content, seed, options, created FROM matches WHERE id = ?`, id).
		Scan(&m.Game, &m.Rules, &m.Content, &seed, &m.Options, (*moment)(&m.Created))
	if errors.Is(err, sql.ErrNoRows) {
		return Match{}, ErrNotFound
	} else if err != nil {
		return Match{}, err
	}
	if err := m.Seed.UnmarshalText(seed); err != nil {
		return Match{}, err
	}
	m.Seats, err = list(ctx, s.db, func(s *Seat) []any {
		return []any{&s.Number, &s.Name, &s.TokenHash, &s.InviteHash, (*moment)(&s.Taken)}
	},
		`SELECT number, name, token_hash, invite_hash, taken FROM seats WHERE match_id = ? ORDER BY number`, id)
	if err != nil {
		return Match{}, err
	}
	m.Records, err = list(ctx, s.db, func(r *Record) []any { return []any{&r.Seq, &r.Kind, &r.Seat, &r.Frame, &r.Text, (*moment)(&r.Time)} },
		`SELECT seq, kind, seat, frame, text, time FROM records WHERE match_id = ? ORDER BY seq`, id)
	return m, err
}

func list[T any](ctx context.Context, db *sql.DB, columns func(*T) []any, query string, args ...any) (items []T, err error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var item T
		if err := rows.Scan(columns(&item)...); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}

// Content implements [Store].
func (s *SQLite) Content(ctx context.Context, hash string) (data []byte, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT data FROM contents WHERE hash = ?`, hash).Scan(&data)
	return data, err
}
