package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"gamehall/internal/hall/record"
)

// Postgres is a [Store] that any number of nodes share, and their [Peers].
type Postgres struct {
	tables
	pool *pgxpool.Pool
	// Appends are grouped because PostgreSQL commits only one transaction that notifies at a time.
	writer *committer[appendRequest]
	// timedOutAt is when an append last got no answer, or nil.
	timedOutAt atomic.Pointer[time.Time]
}

// OpenPostgres connects to the database at a postgres:// URL, and migrates it.
// Its errors never hold the password.
func OpenPostgres(ctx context.Context, url string) (*Postgres, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, errors.New("the database's URL cannot be read; it is like postgres://user@host:5432/name, with a password's special characters percent-encoded")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = connections
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, queryTimeout)
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		// Whatever the server's defaults, a commit is on disk, and a lost race is no error.
		_, err := conn.Exec(ctx, `SET default_transaction_isolation = 'read committed';
			SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`)
		return err
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, err
	}
	p := &Postgres{pool: pool}
	p.tables = tables{stdlib.OpenDBFromPool(pool), p.transact, new(damage)}
	p.writer = newCommitter(p.commit)
	if err := p.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the database: %w", err), p.Close())
	}
	return p, nil
}

// connect returns a connection outside the pool, for what belongs to a session.
func (p *Postgres) connect(ctx context.Context) (conn *pgx.Conn, disconnect func(), err error) {
	conn, err = pgx.ConnectConfig(ctx, p.pool.Config().ConnConfig)
	return conn, func() { _ = conn.Close(ctx) }, err // the socket closes whatever Close returns
}

// migrate lets in one node at a time, so those that start together migrate once.
func (p *Postgres) migrate(ctx context.Context) error {
	conn, disconnect, err := p.connect(ctx)
	if err != nil {
		return err
	}
	defer disconnect() // which unlocks
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock(hashtext('gamehall migrations'))`); err != nil {
		return err
	}
	return migrate(ctx, p.db, goose.DialectPostgres, "postgres")
}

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
	tx, err := p.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after Commit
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
