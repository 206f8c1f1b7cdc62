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

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

//go:embed migrations
var migrations embed.FS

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
	if locked, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot write to the data folder: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("another gamehall is using the data folder %s", folder)
	}
	db, err := connect(folder, "_txlock=immediate&_pragma=synchronous(FULL)&_pragma=foreign_keys(ON)")
	if err == nil {
		if err = migrate(ctx, db); err != nil {
			err = errors.Join(err, db.Close())
		}
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open %s: %w", filepath.Join(folder, FileName), err), lock.Unlock())
	}
	const connections = 8
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return &SQLite{db, newCommitter(db), lock}, nil
}

func connect(folder, options string) (*sql.DB, error) {
	// The path is escaped because a folder's name may hold a ? or a #.
	return sql.Open("sqlite", "file:"+url.PathEscape(filepath.Join(folder, FileName))+"?_pragma=busy_timeout(5000)&"+options)
}

// migrate writes nothing to a database that it does not know.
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
	if _, err = db.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err == nil {
		_, err = provider.Up(ctx)
	}
	return err
}

// Backup copies a data folder's database to a new file, as of one moment. A
// server may be using it meanwhile.
func Backup(ctx context.Context, folder, to string) error {
	if _, err := os.Stat(filepath.Join(folder, FileName)); err != nil {
		return fmt.Errorf("there is no database to copy: %w", err)
	}
	if _, err := os.Stat(to); err == nil {
		return fmt.Errorf("%s is there already, and is left as it is", to)
	}
	db, err := connect(folder, "mode=ro")
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, to)
	return errors.Join(err, db.Close())
}
