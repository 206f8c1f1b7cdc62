package store

import (
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gamehall/chance"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var sample = Match{
	Header: Header{ID: "m", Game: "tactics", Rules: 1, Content: "hash", Seed: chance.Number(7), Options: "{}", Created: time.UnixMilli(1234)},
	Seats:  []Seat{{1, "Ada'); --", "token", ""}, {2, "", "", "invite"}},
}

func withSample(t *testing.T, folder string) *SQLite {
	t.Helper()
	s, err := OpenSQLite(t.Context(), folder)
	must(t, err)
	must(t, s.Create(t.Context(), sample.Header, sample.Seats, []byte("cards")))
	return s
}

func TestAMatchComesBackWholeAfterReopening(t *testing.T) {
	folder, want := filepath.Join(t.TempDir(), "my games #1 100%"), sample
	want.Records = []Record{{1, Action, 1, 0, "end"}, {2, Key, 0, 101, "up"}}
	s := withSample(t, folder)
	must(t, s.Append(t.Context(), "m", want.Records...))
	must(t, s.Close())
	if stored, _ := filepath.Glob(filepath.Join(folder, "gamehall.db")); len(stored) != 1 {
		t.Error("the database is not in its folder")
	}

	s, err := OpenSQLite(t.Context(), folder)
	must(t, err)
	defer s.Close()
	if got, err := s.Load(t.Context(), "m"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("loaded %+v, %v", got, err)
	}
	if got, err := s.Content(t.Context(), "hash"); err != nil || string(got) != "cards" {
		t.Errorf("the content is %q, %v", got, err)
	}
	if _, err := s.Load(t.Context(), "other"); !errors.Is(err, ErrNotFound) {
		t.Errorf("an unknown match gives %v", err)
	}
}

func TestOfRivalAppendsOneWinsAndTheRestWriteNothing(t *testing.T) {
	s := withSample(t, t.TempDir())
	defer s.Close()
	var winners atomic.Int32
	var rivals sync.WaitGroup
	for i := range 20 {
		rivals.Go(func() {
			if err := s.Append(t.Context(), "m", Record{Seq: 2 + i}, Record{Seq: 1}); err == nil {
				winners.Add(1)
			} else if !errors.Is(err, ErrConflict) {
				t.Error(err)
			}
		})
	}
	rivals.Wait()
	if m, err := s.Load(t.Context(), "m"); err != nil || winners.Load() != 1 || len(m.Records) != 2 {
		t.Errorf("%d winners left %+v, %v", winners.Load(), m.Records, err)
	}
}

func TestASeatIsTakenOnceAndOnlyByItsInvite(t *testing.T) {
	s := withSample(t, t.TempDir())
	defer s.Close()
	for i, try := range []struct {
		invite string
		want   error
	}{{"wrong", ErrNotFound}, {"invite", nil}, {"invite", ErrNotFound}} {
		if err := s.TakeSeat(t.Context(), "m", Seat{2, "Bo", "second", try.invite}); !errors.Is(err, try.want) {
			t.Errorf("try %d gave %v, want %v", i, err, try.want)
		}
	}
}

func TestADatabaseFromANewerVersionIsRefused(t *testing.T) {
	folder := t.TempDir()
	s := withSample(t, folder)
	_, err := s.db.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
	must(t, errors.Join(err, s.Close()))
	if _, err := OpenSQLite(t.Context(), folder); err == nil || !strings.Contains(err.Error(), "a newer gamehall wrote it") {
		t.Errorf("opening it gave %v", err)
	}
}
