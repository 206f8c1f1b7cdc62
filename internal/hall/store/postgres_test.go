package store

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/pgtest"

	"gamehall/internal/hall/record"
)

func node(t *testing.T, url string) *Postgres {
	t.Helper()
	p, err := OpenPostgres(t.Context(), url)
	expect.NoError(t, err)
	t.Cleanup(func() { expect.NoError(t, p.Close()) })
	return p
}

// These share one server, because making one takes longer than most of them do.
func TestPostgres(t *testing.T) {
	server := pgtest.Start(t)
	for name, test := range map[string]func(*testing.T, *pgtest.Server){
		"PostgresOfFormat1KeepsItsHighScores":                    testPostgresOfFormat1KeepsItsHighScores,
		"NodesThatStartTogetherMigrateOnceAndOneOfThemWinsARace": testNodesThatStartTogetherMigrateOnceAndOneOfThemWinsARace,
		"ANodeHearsAnotherBeforeAndAfterACrash":                  testANodeHearsAnotherBeforeAndAfterACrash,
		"OnlyTheNewestSharedFilesAreKept":                        testOnlyTheNewestSharedFilesAreKept,
		"AFolderIsCopiedWholeAndOnlyOnce":                        testAFolderIsCopiedWholeAndOnlyOnce,
		"AnErrorNeverHoldsThePassword":                           testAnErrorNeverHoldsThePassword,
		"PostgresPassesTheSuite":                                 testPostgresPassesTheSuite,
	} {
		t.Run(name, func(t *testing.T) { test(t, server) })
	}
}

func testNodesThatStartTogetherMigrateOnceAndOneOfThemWinsARace(t *testing.T, server *pgtest.Server) {
	url, nodes := server.NewDatabase(), make([]Store, 5)
	var starting sync.WaitGroup
	for i := range nodes {
		starting.Go(func() { nodes[i] = node(t, url) })
	}
	starting.Wait()
	if t.Failed() {
		return
	}
	first := nodes[0].(*Postgres)
	if applied, err := list(t.Context(), first.tables, column[int], `SELECT version_id FROM goose_db_version ORDER BY id`); err != nil || fmt.Sprint(applied) != "[0 1 2 3 4 5]" {
		t.Errorf("the migrations applied are %v, %v", applied, err)
	}
	expect.NoError(t, first.Create(t.Context(), sample.Header, sample.Seats, []byte("cards")))
	race(t, nodes...)

	expect.NoError(t, first.exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`))
	if _, err := OpenPostgres(t.Context(), url); err == nil || !strings.Contains(err.Error(), "a newer gamehall wrote it") {
		t.Errorf("opening a newer database gave %v", err)
	}
}

func testANodeHearsAnotherBeforeAndAfterACrash(t *testing.T, server *pgtest.Server) {
	url := server.NewDatabase()
	writer, reader, heard := node(t, url), node(t, url), make(chan Notice, 1000)
	ctx, stop := context.WithCancel(t.Context())
	var listening sync.WaitGroup
	defer listening.Wait()
	defer stop()
	listening.Go(func() { reader.Listen(ctx, func(n Notice) { heard <- n }) })
	// hear relays until it gets through, as the listener may not be connected yet.
	hear := func(want Notice, relay bool) {
		t.Helper()
		for range 600 {
			if relay {
				_ = writer.Relay(ctx, want)
			}
			select {
			case got := <-heard:
				if got.Match == want.Match && got.Seq == want.Seq && got.Seated == want.Seated && got.Input == want.Input {
					if len(got.Records) != want.Seq {
						t.Errorf("the notice of %d records has %v", want.Seq, got.Records)
					}
					return
				}
			case <-time.After(50 * time.Millisecond):
			}
		}
		t.Fatalf("%+v was never heard", want)
	}
	hear(Notice{Match: "m", Input: "up"}, true)
	expect.NoError(t, writer.Create(ctx, sample.Header, sample.Seats, []byte("cards")))
	expect.NoError(t, writer.TakeSeat(ctx, "m", guest("invite")))
	hear(Notice{Match: "m", Seated: 2}, false)
	expect.NoError(t, writer.Append(ctx, "m", sampleRecords...))
	hear(Notice{Match: "m", Seq: 2}, false)

	server.Crash()
	if _, err := reader.Load(ctx, "m"); !errors.Is(err, ErrUnavailable) || reader.Health(ctx) == nil || writer.Append(ctx, "m", record.Record{Seq: 3}) == nil {
		t.Errorf("the database seems well; loading gives %v", err)
	}
	server.Resume()
	hear(Notice{Match: "m", Input: "down"}, true)
	if heads, err := writer.Heads(ctx, []string{"other", "\xff", "m"}); err != nil || !reflect.DeepEqual(heads, []Notice{{Match: "m", Seq: 2, Seated: 2}}) {
		t.Errorf("the heads are %+v, %v", heads, err)
	}
}

func testOnlyTheNewestSharedFilesAreKept(t *testing.T, server *pgtest.Server) {
	p := node(t, server.NewDatabase())
	for _, id := range []string{"a", "b", "c"} {
		expect.NoError(t, p.Share(t.Context(), id, []byte("file "+id), 2))
	}
	_, gone := p.Shared(t.Context(), "a")
	if kept, err := p.Shared(t.Context(), "b"); err != nil || string(kept) != "file b" || !errors.Is(gone, ErrNotFound) {
		t.Errorf("b is %q, %v, and a gives %v", kept, err, gone)
	}
}

func testAFolderIsCopiedWholeAndOnlyOnce(t *testing.T, server *pgtest.Server) {
	p, folder, want := node(t, server.NewDatabase()), t.TempDir(), sample
	want.Records = append(slices.Clone(sampleRecords), record.Record{Seq: 3, Kind: record.Result, Text: `{"score":70}`})
	s := withSample(t, folder)
	scored := slices.Clone(want.Records)
	scored[2].Score = new(70)
	expect.NoError(t, s.Append(t.Context(), "m", scored...))
	expect.NoError(t, s.AddKey(t.Context(), "ada", "key"))
	save(t, s, plenty, edit("maze", "a 1", "", "1"))
	for path, reason := range map[string]string{folder: "another gamehall is using", t.TempDir(): "there is no database to copy"} {
		if _, _, err := p.CopyFolder(t.Context(), path); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
	expect.NoError(t, s.Close())
	for before := range int64(2) {
		if copied, skipped, err := p.CopyFolder(t.Context(), folder); err != nil || copied != 1-before || skipped != before {
			t.Errorf("%d were copied and %d skipped, %v", copied, skipped, err)
		}
	}
	if got, err := p.Load(t.Context(), "m"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("loaded %+v, %v", got, err)
	}
	key, err := p.FindKey(t.Context(), "key")
	expect.NoError(t, err)
	expect.Equal(t, "a player's things", since(t, p, key.Player, 0, plenty), "maze=1")
	content, err := p.Content(t.Context(), "hash")
	expect.NoError(t, err)
	if best, err := p.HighScores(t.Context(), "hash", 5); err != nil || len(best) != 1 || string(content) != "cards" {
		t.Errorf("the content is %q, and its scores %+v, %v", content, best, err)
	}
}

func testAnErrorNeverHoldsThePassword(t *testing.T, server *pgtest.Server) {
	absent := strings.Replace(server.NewDatabase(), "/test", "/absent", 1)
	for _, url := range []string{strings.Replace(absent, "@", ":hunter2@", 1), "postgres://me:hunter2%zz@127.0.0.1:no/x", absent + "&password=hunter2&connect_timeout=x"} {
		if _, err := OpenPostgres(t.Context(), url); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the error is %v", err)
		}
	}
}
