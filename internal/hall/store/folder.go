package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// FileName is the database's name in a data folder.
const FileName = "gamehall.db"

// OpenSQLite opens the store in a folder, making both if need be. Only one
// process may have it open: a second would not hear of the first's moves.
func OpenSQLite(ctx context.Context, folder string) (*SQLite, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data folder: %w", err)
	}
	// The system lets go of the lock when the process ends, however it does.
	lock := flock.New(filepath.Join(folder, "gamehall.lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot write to the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("another gamehall is using the data folder %s", folder)
	}
	s, err := openLocked(ctx, folder, lock)
	if meansDamage(err) {
		err = fmt.Errorf("it is damaged, so restore a backup into an empty folder: %w", err)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", filepath.Join(folder, FileName), err), lock.Unlock())
	}
	return s, nil
}

func openLocked(ctx context.Context, folder string, lock *flock.Flock) (*SQLite, error) {
	db, err := connect(folder, "_txlock=immediate&_pragma=synchronous(FULL)&_pragma=foreign_keys(ON)")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	s, err := newSQLite(ctx, db, lock)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

func connect(folder, options string) (*sql.DB, error) {
	// The path is escaped because a folder's name may hold a ? or a #.
	return sql.Open("sqlite", "file:"+url.PathEscape(filepath.Join(folder, FileName))+"?_pragma=busy_timeout(5000)&"+options)
}

func checkFolder(folder string) error {
	if _, err := os.Stat(filepath.Join(folder, FileName)); err != nil {
		return fmt.Errorf("there is no database to copy: %w", err)
	}
	return nil
}
