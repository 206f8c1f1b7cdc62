package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

// migrate applies a folder of migrations. It writes nothing to a database that is newer than they are.
func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect, folder string) error {
	files, _ := fs.Sub(migrations, "migrations/"+folder) // fails only for a malformed path
	provider, err := goose.NewProvider(dialect, db, files)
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
