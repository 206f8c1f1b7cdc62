package store

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	codes "modernc.org/sqlite/lib"

	"gamehall/internal/hall/record"
)

// SQLite is a [Store] in one file of a data folder.
type SQLite struct {
	tables
	writer    *committer[change]
	addRecord *sql.Stmt
	// addRecordInTx is addRecord in the writer's present transaction.
	addRecordInTx *sql.Stmt
	lock          *flock.Flock
	// failing is whether the disk refused the last commit.
	failing atomic.Bool
}

func newSQLite(ctx context.Context, db *sql.DB, lock *flock.Flock) (*SQLite, error) {
	if err := migrate(ctx, db, goose.DialectSQLite3, "sqlite"); err != nil {
		return nil, err
	}
	if _, err := db.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
		return nil, err
	}
	addRecord, err := db.PrepareContext(ctx, `INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`)
	if err != nil {
		return nil, err
	}
	s := &SQLite{lock: lock, addRecord: addRecord}
	s.writer = newCommitter(s.commit)
	s.tables = tables{db, s.writer.write, new(damage)}
	return s, nil
}

// Close waits for the write under way.
func (s *SQLite) Close() error {
	s.writer.stop()
	return errors.Join(s.db.Close(), s.lock.Unlock())
}

// readEachTable reads a row of each table, and so finds one whose first page is broken.
const readEachTable = `SELECT count(*) FROM (SELECT length(data) FROM contents LIMIT 1)
	UNION ALL SELECT count(*) FROM (SELECT seed FROM matches NOT INDEXED LIMIT 1)
	UNION ALL SELECT count(*) FROM (SELECT name FROM seats NOT INDEXED LIMIT 1)
	UNION ALL SELECT count(*) FROM (SELECT text FROM records NOT INDEXED LIMIT 1)`

// Health implements [Store]. After a failed commit it tries a real write, so it
// sees a disk recover even if no player does anything.
func (s *SQLite) Health(ctx context.Context) error {
	if err := s.damage.seen(); err != nil {
		return err
	}
	if !s.failing.Load() {
		_, err := list(ctx, s.tables, column[int], readEachTable)
		return err
	}
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO contents VALUES ('', zeroblob(65536), 0); DELETE FROM contents WHERE hash = ''`)
		return err
	})
}

// Append implements [Store].
func (s *SQLite) Append(ctx context.Context, match string, records ...record.Record) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		for i, r := range records {
			n, err := changed(s.addRecordInTx.ExecContext(ctx, match, int64(r.Seq), string(r.Kind), int64(r.Seat), int64(r.Frame), r.Text, storedTime(r.Time).millis()))
			switch {
			case err != nil:
				return err
			case n == 0 && i == 0:
				return ErrConflict
			case n == 0:
				return errors.New("the log has a gap")
			}
		}
		result, score := ending(records)
		if result == nil {
			return nil
		}
		_, err := tx.ExecContext(ctx, `UPDATE matches SET result = ?, score = ? WHERE id = ?`, result, score, match)
		return err
	})
}

func (s *SQLite) commit(group []*job[change]) {
	err := s.damage.note(s.transact(context.Background(), group))
	s.failing.Store(diskFault(err))
	switch {
	case err == nil:
	case len(group) == 1 || diskFault(err):
		failAll(group, err)
	default:
		// One write is at fault, and must take no other with it. That is rare, and a savepoint for each would be slow.
		for i := range group {
			s.commit(group[i : i+1])
		}
	}
}

func (s *SQLite) transact(ctx context.Context, group []*job[change]) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit
	s.addRecordInTx = tx.StmtContext(ctx, s.addRecord)
	for _, j := range group {
		j.err = j.write(ctx, tx)
		if j.err != nil && !errors.Is(j.err, ErrConflict) && !errors.Is(j.err, ErrNotFound) {
			return j.err
		}
	}
	return tx.Commit()
}

// diskFault reports whether an error is the file's doing, and not one write's.
func diskFault(err error) bool {
	return hasSQLiteCode(err, codes.SQLITE_FULL, codes.SQLITE_READONLY, codes.SQLITE_IOERR, codes.SQLITE_BUSY, codes.SQLITE_CANTOPEN)
}
