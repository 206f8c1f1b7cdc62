package store

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"gamehall/internal/hall/record"
	"gamehall/internal/testkit/expect"
)

func withSample(t *testing.T, folder string) *SQLite {
	t.Helper()
	s, err := OpenSQLite(t.Context(), folder)
	expect.NoError(t, err)
	expect.NoError(t, s.Create(t.Context(), sample.Header, sample.Seats, []byte("cards")))
	return s
}

func TestAFoldersNameMayHoldAnything(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "my games #1 100%")
	expect.NoError(t, withSample(t, folder).Close())
	expect.NoError(t, checkFolder(folder))
}

func TestADatabaseFromANewerVersionIsRefused(t *testing.T) {
	folder := t.TempDir()
	s := withSample(t, folder)
	_, err := s.db.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
	expect.NoError(t, errors.Join(err, s.Close()))
	before, err := os.ReadFile(filepath.Join(folder, FileName))
	expect.NoError(t, err)
	if _, err := OpenSQLite(t.Context(), folder); err == nil || !strings.Contains(err.Error(), "a newer gamehall wrote it") {
		t.Errorf("opening it gave %v", err)
	}
	if after, _ := os.ReadFile(filepath.Join(folder, FileName)); !bytes.Equal(before, after) {
		t.Error("the database was changed")
	}
}

func TestASecondOpenerIsRefusedButMayTakeABackup(t *testing.T) {
	folder, restored := t.TempDir(), t.TempDir()
	s := withSample(t, folder)
	defer s.Close()
	if _, err := OpenSQLite(t.Context(), folder); err == nil || !strings.Contains(err.Error(), "another gamehall is using") {
		t.Errorf("opening it again gave %v", err)
	}
	expect.NoError(t, Backup(t.Context(), folder, filepath.Join(restored, FileName)))
	if Backup(t.Context(), folder, filepath.Join(restored, FileName)) == nil {
		t.Error("a backup overwrote a file")
	}
	copied, err := OpenSQLite(t.Context(), restored)
	expect.NoError(t, err)
	defer copied.Close()
	if got, err := copied.Load(t.Context(), "m"); err != nil || !reflect.DeepEqual(got, sample) {
		t.Errorf("the backup has %+v, %v", got, err)
	}
}

func TestAReadOnlyOrFullDatabaseRefusesWritesAndRecovers(t *testing.T) {
	for fault, mend := range map[string]string{"query_only = ON": "query_only = OFF", "max_page_count = 1": "max_page_count = 100000"} {
		s := withSample(t, t.TempDir())
		s.db.SetMaxOpenConns(1) // so that the pragma reaches the writer
		big := record.Record{Seq: 1, Text: strings.Repeat("x", 1<<16)}
		for _, pragma := range []string{fault, mend} {
			_, err := s.db.ExecContext(t.Context(), "PRAGMA "+pragma)
			expect.NoError(t, err)
			if pragma == fault && (s.Append(t.Context(), "m", big) == nil || s.Health(t.Context()) == nil) {
				t.Errorf("with %s, the store seems well", fault)
			}
		}
		expect.NoError(t, errors.Join(s.Health(t.Context()), s.Append(t.Context(), "m", big), s.Close()))
	}
}

func TestABackupIsWholeAndPrivateOrNotThere(t *testing.T) {
	folder, backups := t.TempDir(), t.TempDir()
	s, err := OpenSQLite(t.Context(), folder)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	to := filepath.Join(backups, "copy.db")
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	if Backup(interrupted, folder, to) == nil || Backup(t.Context(), folder, "") == nil {
		t.Error("an interrupted backup, or one with no name, was said to be written")
	}
	if left, _ := os.ReadDir(backups); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
	if err := Backup(t.Context(), folder, to); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(to); runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("the backup's mode is %v", info.Mode())
	}
}

func TestHighScoresAreReadStraightFromTheirIndex(t *testing.T) {
	s, err := OpenSQLite(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	detail := func(text *string) []any { return []any{new(int), new(int), new(int), text} }
	steps, err := list(t.Context(), s.tables, detail, "EXPLAIN QUERY PLAN "+selectHighScores, "hash", 10)
	if plan := strings.Join(steps, "; "); err != nil || !strings.Contains(plan, "matches_by_score (content=? AND score>?)") || strings.Contains(plan, "TEMP") {
		t.Errorf("the plan is %s (%v)", plan, err)
	}
}
