package store

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// damage remembers that a database's own files have been found broken. That does not
// mend itself, so the store stays unhealthy even while other queries work.
type damage struct{ found atomic.Pointer[error] }

// note returns an error as [ErrDamaged] if that is what it means, and else as it is.
func (d *damage) note(err error) error {
	if !meansDamage(err) {
		return err
	}
	err = fmt.Errorf("%w: %w", ErrDamaged, err)
	d.found.Store(&err)
	return err
}

// seen returns the damage that has been noted, or nil.
func (d *damage) seen() error {
	if err := d.found.Load(); err != nil {
		return *err
	}
	return nil
}

// explain gives the error of a query the kind that callers act on.
func (d *damage) explain(err error) error {
	if err == nil || meansDamage(err) {
		return d.note(err)
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

func meansDamage(err error) bool {
	if fault, ok := errors.AsType[*pgconn.PgError](err); ok {
		const dataCorrupted, indexCorrupted = "XX001", "XX002"
		return fault.Code == dataCorrupted || fault.Code == indexCorrupted
	}
	return hasSQLiteCode(err, codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB)
}

func hasSQLiteCode(err error, among ...int) bool {
	const primaryCode = 0xff
	fault, ok := errors.AsType[*sqlite.Error](err)
	return ok && slices.Contains(among, fault.Code()&primaryCode)
}
