package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

//go:embed migrations
var migrations embed.FS

// SQLite is a [Store] in one file of a data folder.
type SQLite struct {
	db     *sql.DB
	writer *committer
}

// OpenSQLite opens the store in a folder, making both if need be.
func OpenSQLite(ctx context.Context, folder string) (*SQLite, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w", err)
	}
	path := filepath.Join(folder, "gamehall.db")
	// The path is escaped because a folder's name may hold a ? or a #.
	db, err := sql.Open("sqlite", "file:"+url.PathEscape(path)+
		"?_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=foreign_keys(ON)")
	if err != nil {
		return nil, err
	}
	const connections = 8
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	if err := migrate(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", path, err), db.Close())
	}
	return &SQLite{db, newCommitter(db)}, nil
}

func migrate(ctx context.Context, db *sql.DB) error {
	files, _ := fs.Sub(migrations, "migrations") // fails only for a malformed path
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files)
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return fmt.Errorf("a newer gamehall wrote it (format %d; this one reads up to %d)", current, known)
	}
	_, err = provider.Up(ctx)
	return err
}

// Close waits for the write under way.
func (s *SQLite) Close() error {
	s.writer.stop()
	return s.db.Close()
}

// Create implements [Store].
func (s *SQLite) Create(ctx context.Context, h Header, seats []Seat, content []byte) error {
	return s.writer.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `INSERT INTO contents VALUES (?, ?) ON CONFLICT DO NOTHING`, h.Content, content); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?)`,
			h.ID, h.Game, h.Rules, h.Content, h.Seed.String(), h.Options, h.Created.UnixMilli()); err != nil {
			return err
		}
		for _, seat := range seats {
			if _, err := tx.ExecContext(ctx, `INSERT INTO seats VALUES (?, ?, ?, ?, ?)`,
				h.ID, seat.Number, seat.Name, seat.TokenHash, seat.InviteHash); err != nil {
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
			if err := changeOne(ctx, tx, ErrConflict, `INSERT INTO records VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`,
				match, r.Seq, r.Kind, r.Seat, r.Frame, r.Text); err != nil {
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
			`UPDATE seats SET token_hash = ?, name = ? WHERE match_id = ? AND number = ? AND invite_hash = ? AND token_hash = ''`,
			seat.TokenHash, seat.Name, match, seat.Number, seat.InviteHash)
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
	var created int64
	err := s.db.QueryRowContext(ctx, `SELECT game, rules, content, seed, options, created FROM matches WHERE id = ?`, id).
		Scan(&m.Game, &m.Rules, &m.Content, &seed, &m.Options, &created)
	if errors.Is(err, sql.ErrNoRows) {
		return Match{}, ErrNotFound
	} else if err != nil {
		return Match{}, err
	}
	m.Created = time.UnixMilli(created)
	if err := m.Seed.UnmarshalText(seed); err != nil {
		return Match{}, err
	}
	m.Seats, err = list(ctx, s.db, `SELECT number, name, token_hash, invite_hash FROM seats WHERE match_id = ? ORDER BY number`, id,
		func(s *Seat) []any { return []any{&s.Number, &s.Name, &s.TokenHash, &s.InviteHash} })
	if err != nil {
		return Match{}, err
	}
	m.Records, err = list(ctx, s.db, `SELECT seq, kind, seat, frame, text FROM records WHERE match_id = ? ORDER BY seq`, id,
		func(r *Record) []any { return []any{&r.Seq, &r.Kind, &r.Seat, &r.Frame, &r.Text} })
	return m, err
}

func list[T any](ctx context.Context, db *sql.DB, query, id string, columns func(*T) []any) (items []T, err error) {
	rows, err := db.QueryContext(ctx, query, id)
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
