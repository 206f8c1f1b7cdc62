package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup copies a data folder's database to a new file, as of one moment. A server
// may be using it meanwhile. The file gets its name only once it is whole, and only its
// owner may read it.
func Backup(ctx context.Context, folder, to string) error {
	if to == "" {
		return errors.New("the backup needs a file name")
	}
	if err := checkFolder(folder); err != nil {
		return err
	}
	if _, err := os.Lstat(to); err == nil {
		return fmt.Errorf("%s is there already, and is left as it is", to)
	}
	if err := writeBackup(ctx, folder, to); err != nil {
		return fmt.Errorf("no backup was written to %s: %w", to, err)
	}
	return nil
}

func writeBackup(ctx context.Context, folder, to string) error {
	// SQLite would take a relative name that starts with "file:" for a URL.
	to, err := filepath.Abs(to)
	if err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(to), "gamehall-backup-*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())              // which fails, harmlessly, once it has been renamed
	defer os.Remove(partial.Name() + "-journal") // SQLite leaves one behind if the disk is full
	err = copyDatabase(ctx, folder, partial.Name())
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), to)
}

func copyDatabase(ctx context.Context, folder, to string) error {
	db, err := connect(folder, "mode=ro")
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO ?`, to)
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return errors.Join(err, db.Close())
}
