package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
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
	Seats:  []Seat{{1, "Ada'); --", "token", "", time.UnixMilli(1234)}, {Number: 2, InviteHash: "invite"}},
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
	want.Records = []Record{{1, Action, 1, 0, "end", time.UnixMilli(2345)}, {2, Key, 0, 101, "up", time.UnixMilli(3456)}}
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
		if err := s.TakeSeat(t.Context(), "m", Seat{2, "Bo", "second", try.invite, time.Now()}); !errors.Is(err, try.want) {
			t.Errorf("try %d gave %v, want %v", i, err, try.want)
		}
	}
}

func TestADatabaseFromANewerVersionIsRefused(t *testing.T) {
	folder := t.TempDir()
	s := withSample(t, folder)
	_, err := s.db.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
	must(t, errors.Join(err, s.Close()))
	before, err := os.ReadFile(filepath.Join(folder, FileName))
	must(t, err)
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
	must(t, Backup(t.Context(), folder, filepath.Join(restored, FileName)))
	if Backup(t.Context(), folder, filepath.Join(restored, FileName)) == nil {
		t.Error("a backup overwrote a file")
	}
	copied, err := OpenSQLite(t.Context(), restored)
	must(t, err)
	defer copied.Close()
	if got, err := copied.Load(t.Context(), "m"); err != nil || !reflect.DeepEqual(got, sample) {
		t.Errorf("the backup has %+v, %v", got, err)
	}
}

func TestAReadOnlyOrFullDatabaseRefusesWritesAndRecovers(t *testing.T) {
	for fault, mend := range map[string]string{"query_only = ON": "query_only = OFF", "max_page_count = 1": "max_page_count = 100000"} {
		s := withSample(t, t.TempDir())
		s.db.SetMaxOpenConns(1) // so that the pragma reaches the writer
		big := Record{Seq: 1, Text: strings.Repeat("x", 1<<16)}
		for _, pragma := range []string{fault, mend} {
			_, err := s.db.ExecContext(t.Context(), "PRAGMA "+pragma)
			must(t, err)
			if pragma == fault && (s.Append(t.Context(), "m", big) == nil || s.Health(t.Context()) == nil) {
				t.Errorf("with %s, the store seems well", fault)
			}
		}
		must(t, errors.Join(s.Health(t.Context()), s.Append(t.Context(), "m", big), s.Close()))
	}
}

func TestScoresAreListedForTheirContentAndOldMatchesForgotten(t *testing.T) {
	s := withSample(t, t.TempDir())
	defer s.Close()
	for i := range 120 {
		header := sample.Header
		header.ID, header.Content = fmt.Sprint(i), fmt.Sprint("maze", i%2)
		if i == 118 {
			header.Options = `{"bot":"autopilot"}`
		}
		must(t, s.Create(t.Context(), header, sample.Seats, []byte("maze")))
		must(t, s.Append(t.Context(), header.ID, Record{Seq: 1, Kind: Result, Text: fmt.Sprintf(`{"score":%d}`, i), Time: time.UnixMilli(int64(2000 + i))}))
	}
	best, err := s.HighScores(t.Context(), "maze0", 2)
	if err != nil || len(best) != 2 || best[0].ID != "116" || best[1].Result != `{"score":114}` || best[0].Names[0] != sample.Seats[0].Name {
		t.Errorf("the best are %+v, %v", best, err)
	}
	if n, err := s.Forget(t.Context(), time.UnixMilli(2119)); err != nil || n != 120 {
		t.Errorf("%d were forgotten, %v", n, err)
	}
	if left, err := s.Summaries(t.Context(), []string{"m", "118", "119"}); err != nil || len(left) != 1 || left[0].ID != "119" {
		t.Errorf("%+v are left, %v", left, err)
	}
	if _, err := s.Content(t.Context(), "maze0"); err == nil {
		t.Error("content that no match uses was kept")
	}
}
