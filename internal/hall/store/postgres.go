package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"

	"gamehall/internal/hall/record"
)

// Postgres is a [Store] that any number of nodes share, and their [Peers].
type Postgres struct {
	tables
	pool *pgxpool.Pool
	// pooled is set if a pooler stands in between. Notices may then be heard elsewhere, at listenAt.
	pooled   bool
	listenAt *pgx.ConnConfig
	// Appends are grouped because PostgreSQL commits only one transaction that notifies at a time.
	writer *committer[appendRequest]
	// timedOutAt is when an append last got no answer, or nil.
	timedOutAt atomic.Pointer[time.Time]
}

// OpenPostgres connects to the database at a postgres:// URL, and migrates it.
// Its errors never hold the password.
func OpenPostgres(ctx context.Context, url string) (*Postgres, error) {
	config, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	pooled, err := suitPooler(ctx, config.ConnConfig)
	if err != nil {
		return nil, fmt.Errorf("cannot open the database: %w", err)
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, err
	}
	p := &Postgres{pool: pool, pooled: pooled, listenAt: config.ConnConfig}
	p.tables = tables{stdlib.OpenDBFromPool(pool), p.transact, new(damage)}
	p.writer = newCommitter(p.commit)
	if err := p.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the database: %w", err), p.Close())
	}
	return p, nil
}

func parseURL(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, errors.New("the database's URL cannot be read; it is like postgres://user@host:5432/name, with a password's special characters percent-encoded")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = connections
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, queryTimeout)
	return config, nil
}

// Whatever the server's defaults, a lost race is no error, and a commit is on disk. Each
// transaction says so for itself, as a pooler may give the next one another connection.
const (
	beginWriting = `BEGIN ISOLATION LEVEL READ COMMITTED`
	waitForDisk  = `SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'`
)

// Close waits for the write under way.
func (p *Postgres) Close() error {
	p.writer.stop()
	defer p.pool.Close()
	return p.db.Close()
}

// Health implements [Store] with a write that changes nothing, which a standby refuses.
func (p *Postgres) Health(ctx context.Context) error {
	return cmp.Or(p.damage.seen(), p.exec(ctx, `DELETE FROM contents WHERE hash = ''`))
}

func (p *Postgres) exec(ctx context.Context, statement string, args ...any) error {
	ctx, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	_, err := p.pool.Exec(ctx, statement, args...)
	return p.damage.explain(err)
}

// transact goes on if its caller gives up, so as not to leave the outcome in doubt.
func (p *Postgres) transact(ctx context.Context, write change) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), queryTimeout)
	defer cancel()
	tx, err := p.db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit
	if _, err := tx.ExecContext(ctx, waitForDisk); err != nil {
		return err
	}
	if err := write(ctx, tx); err != nil {
		return err
	}
	return tx.Commit()
}

// TakeSeat implements [Store].
func (p *Postgres) TakeSeat(ctx context.Context, match string, seat record.Seat) error {
	err := p.tables.TakeSeat(ctx, match, seat)
	if err == nil {
		_ = p.Relay(ctx, Notice{Match: match, Seated: seat.Number}) // a notice may be missed
	}
	return err
}
