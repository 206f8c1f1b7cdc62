package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/pgtest"
)

func TestPostgresAsItIsHosted(t *testing.T) {
	server := pgtest.Start(t)
	for name, reach := range map[string]func(url string) string{
		"session mode":     func(url string) string { return server.Pooled(url, "session", 60) },
		"transaction mode": func(url string) string { return server.Pooled(url, "transaction", 3) },
		"exec":             func(url string) string { return server.Pooled(url, "transaction", 3) + "&default_query_exec_mode=exec" },
		"simple protocol":  func(url string) string { return url + "&default_query_exec_mode=simple_protocol" },
	} {
		t.Run(name, func(t *testing.T) {
			direct := server.NewDatabase()
			url := reach(direct)
			nodes := make([]Store, 4)
			var starting sync.WaitGroup
			for i := range nodes {
				starting.Go(func() { nodes[i] = node(t, url) })
			}
			starting.Wait()
			if t.Failed() {
				return
			}
			first := nodes[0].(*Postgres)
			expect.NoError(t, first.Create(t.Context(), sample.Header, sample.Seats, []byte("cards")))
			race(t, nodes...)
			heads, err := first.Heads(t.Context(), []string{"m"})
			expect.Equal(t, "the heads", fmt.Sprint(len(heads), err), "1 <nil>")
			expect.NoError(t, errors.Join(first.Share(t.Context(), "a", []byte("file"), 2), first.Health(t.Context())))
			locks, err := list(t.Context(), node(t, direct).tables, column[int], `SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'`)
			expect.Equal(t, "the locks that are left", fmt.Sprint(locks, err), "[0] <nil>")
			// The server's default is off, and a pooler's other clients must still have that.
			setting, err := list(t.Context(), first.tables, column[string], `SHOW synchronous_commit`)
			expect.Equal(t, "the setting that is left", fmt.Sprint(setting, err), "[off] <nil>")
		})
	}

	t.Run("notices", func(t *testing.T) {
		direct := server.NewDatabase()
		expect.NoError(t, node(t, server.Pooled(direct, "session", 20)).ListenAt(t.Context(), ""))
		p := node(t, server.Pooled(direct, "transaction", 3))
		expect.Equal(t, "the error in transaction mode", p.ListenAt(t.Context(), ""), errNoticesLost)
		expect.NoError(t, p.ListenAt(t.Context(), direct))
		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		defer stop()
		go func() {
			for ; ctx.Err() == nil; <-time.After(20 * time.Millisecond) {
				_ = p.Relay(ctx, Notice{Match: "m"})
			}
		}()
		p.Listen(ctx, func(Notice) { stop() })
		expect.Equal(t, "why listening ended", ctx.Err(), context.Canceled)
	})

	t.Run("waits end with a message", func(t *testing.T) {
		direct := server.NewDatabase()
		_, err := OpenPostgres(t.Context(), server.Pooled(direct, "transaction", 1))
		expect.Equal(t, "naming the small pool", strings.Contains(fmt.Sprint(err), "must have at least two"), true)
		tx, err := node(t, direct).pool.Begin(t.Context())
		expect.NoError(t, err)
		_, err = tx.Exec(t.Context(), lockMigrations)
		expect.NoError(t, err)
		defer func(usual time.Duration) { migrationWait = usual }(migrationWait)
		migrationWait = time.Second / 5
		_, err = OpenPostgres(t.Context(), direct)
		expect.Equal(t, "naming the other node", strings.Contains(fmt.Sprint(err), "another node has been migrating"), true)
		expect.NoError(t, tx.Rollback(t.Context()))
	})
}
