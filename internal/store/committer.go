package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync/atomic"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// A committer is the one writer. Whatever arrives while the disk is syncing
// goes into the next transaction together, so many writes share each sync.
type committer struct {
	db             *sql.DB
	writes         chan *write
	stopping, done chan struct{}
	// failing is whether the last group could not be committed.
	failing atomic.Bool
}

type write struct {
	change func(context.Context, *sql.Tx) error
	err    error
	done   chan struct{}
}

const maxGroup = 512

var errClosed = errors.New("the store is closed")

func newCommitter(db *sql.DB) *committer {
	c := &committer{db: db, writes: make(chan *write), stopping: make(chan struct{}), done: make(chan struct{})}
	go c.run()
	return c
}

func (c *committer) stop() {
	close(c.stopping)
	<-c.done
}

// write heeds the context only until its turn comes: after that the caller must
// learn whether the change was kept.
func (c *committer) write(ctx context.Context, change func(context.Context, *sql.Tx) error) error {
	w := &write{change: change, done: make(chan struct{})}
	select {
	case c.writes <- w:
		<-w.done
		return w.err
	case <-ctx.Done():
		return ctx.Err()
	case <-c.stopping:
		return errClosed
	}
}

func (c *committer) run() {
	defer close(c.done)
	for {
		select {
		case <-c.stopping:
			return
		case first := <-c.writes:
			group := c.gather(first)
			err := c.commit(context.Background(), group)
			c.failing.Store(err != nil)
			for _, w := range group {
				if w.err == nil {
					w.err = err
				}
				close(w.done)
			}
		}
	}
}

func (c *committer) gather(first *write) []*write {
	group := []*write{first}
	for len(group) < maxGroup {
		select {
		case w := <-c.writes:
			group = append(group, w)
		default:
			return group
		}
	}
	return group
}

// commit gives each write a savepoint, so that one which fails takes no other with it.
func (c *committer) commit(ctx context.Context, group []*write) error {
	tx, err := c.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit
	for _, w := range group {
		if _, err := tx.ExecContext(ctx, `SAVEPOINT write`); err != nil {
			return err
		}
		finish := `RELEASE write`
		if w.err = w.change(ctx, tx); w.err != nil {
			finish = `ROLLBACK TO write; RELEASE write`
		}
		if diskFault(w.err) {
			return w.err
		}
		if _, err := tx.ExecContext(ctx, finish); err != nil {
			return err
		}
	}
	return tx.Commit()
}

// diskFault reports whether an error is the disk's doing, and not one write's.
func diskFault(err error) bool {
	fault, ok := errors.AsType[*sqlite.Error](err)
	const primaryCode = 0xff
	return ok && slices.Contains([]int{codes.SQLITE_FULL, codes.SQLITE_READONLY, codes.SQLITE_IOERR}, fault.Code()&primaryCode)
}
