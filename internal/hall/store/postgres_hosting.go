package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
)

// A hosted database is often behind a pooler, such as PgBouncer. In transaction mode that gives each
// transaction to any of its own connections. So nothing here may outlive a transaction: no setting,
// no lock, and no prepared statement. Only listening for notices needs a session.

// isPooled reports whether a connection goes through a pooler, which makes up the id of the server's process.
func isPooled(ctx context.Context, conn *pgx.Conn) (bool, error) {
	var process uint32
	err := conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeSimpleProtocol).Scan(&process)
	return process != conn.PgConn().PID(), err
}

// suitPooler stops a config from preparing statements, if its connections are pooled and its URL does not say otherwise.
func suitPooler(ctx context.Context, config *pgx.ConnConfig) (pooled bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, config.ConnectTimeout+queryTimeout)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return false, err
	}
	defer func() { _ = conn.Close(ctx) }() // the socket closes whatever Close returns
	pooled, err = isPooled(ctx, conn)
	if pooled && !strings.Contains(config.ConnString(), "default_query_exec_mode") {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return pooled, err
}

// migrationWait is how long a node waits for another to migrate. Tests shorten it.
var migrationWait = 20 * time.Second

const lockMigrations = `SELECT pg_try_advisory_xact_lock(hashtext('gamehall migrates'))`

// migrate lets in one node at a time, so those that start together migrate once.
func (p *Postgres) migrate(ctx context.Context) error {
	conn, err := pgx.ConnectConfig(ctx, p.pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }() // the socket closes whatever Close returns
	// Waiting inside a transaction would keep one of a pooler's connections from the node that has the lock.
	for deadline := time.Now().Add(migrationWait); time.Now().Before(deadline); {
		if migrated, err := p.migrateIfFree(ctx, conn); migrated || err != nil {
			return err
		}
		<-time.After(50 * time.Millisecond)
	}
	return fmt.Errorf("another node has been migrating it for %v; start this one when that has finished, or stop that one if it hangs", migrationWait)
}

func (p *Postgres) migrateIfFree(ctx context.Context, conn *pgx.Conn) (migrated bool, err error) {
	brief, cancel := context.WithTimeout(ctx, queryTimeout)
	defer cancel()
	tx, err := conn.Begin(brief)
	if err != nil {
		return false, err
	}
	defer func() { _ = tx.Rollback(ctx) }() // which unlocks, as losing the connection does
	var isFree bool
	if err := tx.QueryRow(brief, lockMigrations).Scan(&isFree); err != nil || !isFree {
		return false, err
	}
	if err := p.pool.Ping(brief); err != nil {
		return false, fmt.Errorf("it gives no second connection; a pooler's pool must have at least two: %w", err)
	}
	return true, migrate(ctx, p.db, goose.DialectPostgres, "postgres")
}

var errNoticesLost = errors.New("the database's notices do not reach this node. That happens behind a pooler in transaction mode, such as PgBouncer " +
	"with pool_mode = transaction. Give --database-direct the address of the same database with no pooler, or with one in session mode")

// ListenAt says where to listen for notices, and checks that they arrive there. An empty URL is for the
// database's own. Call it before [Postgres.Listen].
func (p *Postgres) ListenAt(ctx context.Context, url string) error {
	if url == "" && !p.pooled {
		return nil
	}
	if url != "" {
		config, err := parseURL(url)
		if err != nil {
			return err
		}
		p.listenAt = config.ConnConfig
	}
	ctx, cancel := context.WithTimeout(ctx, 2*queryTimeout)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, p.listenAt)
	if err != nil {
		return fmt.Errorf("cannot listen for the database's notices: %w", err)
	}
	defer func() { _ = conn.Close(ctx) }() // the socket closes whatever Close returns
	// A pooler may go on listening after this node has gone, so the trial has a channel of its own.
	trial := channel + "_" + strings.ToLower(rand.Text())
	if _, err := conn.Exec(ctx, `LISTEN `+trial); err != nil {
		return fmt.Errorf("cannot listen for the database's notices: %w", err)
	}
	if err := p.exec(ctx, `NOTIFY `+trial); err != nil {
		return err
	}
	waiting, stop := context.WithTimeout(ctx, queryTimeout)
	defer stop()
	if _, err := conn.WaitForNotification(waiting); err != nil {
		return errNoticesLost
	}
	return nil
}
