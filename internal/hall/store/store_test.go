package store

import (
	"errors"
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gamehall/chance"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/pgtest"

	"gamehall/internal/hall/record"
)

var sample = record.Match{
	Header: record.Header{ID: "m", Game: "tactics", Rules: 1, Content: "hash", Seed: chance.Number(7), Options: "{}", Created: time.UnixMilli(1234)},
	Seats:  []record.Seat{{Number: 1, Name: "Ada'); --", TokenHash: "token", Taken: time.UnixMilli(1234)}, {Number: 2, InviteHash: "invite"}},
}

// The suite is what every store must pass. Each test gets one that holds the
// sample, and a way to close it and open it again.
var suite = map[string]func(t *testing.T, s Store, reopen func() Store){
	"a match comes back whole":                                   comesBackWhole,
	"of rival appends one wins":                                  oneRivalWins,
	"a write that fails takes no other with it":                  failsAlone,
	"a seat is taken once, and only by its invite":               seatIsTakenOnce,
	"scores are listed and old matches are forgotten":            listsAndForgets,
	"things are kept, and of rival changes one wins":             keepsThings,
	"things stay within their size, and come in pages":           boundsThings,
	"keys are removed, and players and deleted things forgotten": forgetsPlayers,
	"any text may be asked for":                                  findsNothingOdd,
}

func passSuite(t *testing.T, place func(*testing.T) string, open func(*testing.T, string) (Store, error)) {
	for name, test := range suite {
		t.Run(name, func(t *testing.T) {
			where := place(t)
			s, err := open(t, where)
			expect.NoError(t, err)
			defer func() { expect.NoError(t, s.Close()) }()
			expect.NoError(t, errors.Join(s.Health(t.Context()), s.Create(t.Context(), sample.Header, sample.Seats, []byte("cards"))))
			test(t, s, func() Store {
				expect.NoError(t, s.Close())
				s, err = open(t, where)
				expect.NoError(t, err)
				return s
			})
		})
	}
}

func TestSQLite(t *testing.T) {
	passSuite(t, (*testing.T).TempDir, func(t *testing.T, folder string) (Store, error) { return OpenSQLite(t.Context(), folder) })
}

func testPostgresPassesTheSuite(t *testing.T, server *pgtest.Server) {
	passSuite(t, func(*testing.T) string { return server.NewDatabase() },
		func(t *testing.T, url string) (Store, error) { return OpenPostgres(t.Context(), url) })
}

var sampleRecords = []record.Record{
	{Seq: 1, Kind: record.Action, Seat: 1, Text: "end", Time: time.UnixMilli(2345)},
	{Seq: 2, Kind: record.Key, Frame: 101, Text: `"é\`, Time: time.UnixMilli(1798197358000)},
}

func guest(invite string) record.Seat {
	return record.Seat{Number: 2, Name: "Bo", TokenHash: "second", InviteHash: invite, Taken: time.Now()}
}

func comesBackWhole(t *testing.T, s Store, reopen func() Store) {
	want := sample
	want.Records = sampleRecords
	expect.NoError(t, s.Append(t.Context(), "m", want.Records...))
	s = reopen()
	if got, err := s.Load(t.Context(), "m"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("loaded %+v, %v", got, err)
	}
	if seats, records, err := s.Since(t.Context(), "m", 1); err != nil || !reflect.DeepEqual(seats, want.Seats) || !reflect.DeepEqual(records, want.Records[1:]) {
		t.Errorf("since the first record there are %+v, %+v, %v", seats, records, err)
	}
	if got, err := s.Content(t.Context(), "hash"); err != nil || string(got) != "cards" {
		t.Errorf("the content is %q, %v", got, err)
	}
}

// race has rivals append logs of different lengths through some stores, and checks that just one log is kept.
func race(t *testing.T, stores ...Store) {
	var winners, length atomic.Int32
	var rivals sync.WaitGroup
	for i := range 20 {
		rivals.Go(func() {
			records := make([]record.Record, 1+i)
			for j := range records {
				records[j].Seq = 1 + j
			}
			if err := stores[i%len(stores)].Append(t.Context(), "m", records...); err == nil {
				winners.Add(1)
				length.Store(int32(len(records)))
			} else if !errors.Is(err, ErrConflict) {
				t.Error(err)
			}
		})
	}
	rivals.Wait()
	if m, err := stores[0].Load(t.Context(), "m"); err != nil || winners.Load() != 1 || len(m.Records) != int(length.Load()) {
		t.Errorf("%d winners left %+v, %v", winners.Load(), m.Records, err)
	}
}

func oneRivalWins(t *testing.T, s Store, _ func() Store) { race(t, s) }

func failsAlone(t *testing.T, s Store, _ func() Store) {
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			for range 25 {
				if s.Append(t.Context(), "gone", record.Record{Seq: 1}) == nil || s.Create(t.Context(), sample.Header, nil, []byte("cards")) == nil {
					t.Error("a bad write was kept")
				}
			}
		})
	}
	defer writers.Wait()
	for seq := 1; seq <= 50; seq++ {
		expect.NoError(t, s.Append(t.Context(), "m", record.Record{Seq: seq}))
	}
	if m, err := s.Load(t.Context(), "m"); err != nil || len(m.Records) != 50 {
		t.Errorf("%d records were kept, %v", len(m.Records), err)
	}
}

func findsNothingOdd(t *testing.T, s Store, _ func() Store) {
	for _, id := range []string{"other", "", "M", "m\x00", "\xff", "' OR 1=1 --"} {
		if _, err := s.Load(t.Context(), id); !errors.Is(err, ErrNotFound) {
			t.Errorf("loading %q gives %v", id, err)
		}
		if found, err := s.Summaries(t.Context(), []string{id, "m"}); err != nil || len(found) != 1 {
			t.Errorf("listing %q gives %v, %v", id, found, err)
		}
	}
	if found, err := s.Summaries(t.Context(), nil); err != nil || len(found) != 0 {
		t.Errorf("listing nothing gives %v, %v", found, err)
	}
}

func seatIsTakenOnce(t *testing.T, s Store, _ func() Store) {
	for i, try := range []struct {
		invite string
		want   error
	}{{"wrong", ErrNotFound}, {"invite", nil}, {"invite", ErrNotFound}} {
		if err := s.TakeSeat(t.Context(), "m", guest(try.invite)); !errors.Is(err, try.want) {
			t.Errorf("try %d gave %v, want %v", i, err, try.want)
		}
	}
}

func listsAndForgets(t *testing.T, s Store, _ func() Store) {
	for i := range 120 {
		header := sample.Header
		header.ID, header.Content = fmt.Sprint(i), fmt.Sprint("maze", i%2)
		score := &i
		if i == 118 {
			score = nil
		}
		expect.NoError(t, s.Create(t.Context(), header, sample.Seats, []byte("maze")))
		expect.NoError(t, s.Append(t.Context(), header.ID, record.Record{Seq: 1, Kind: record.Result, Text: fmt.Sprintf(`{"score":%d}`, i), Score: score, Time: time.UnixMilli(int64(2000 + i))}))
	}
	best, err := s.HighScores(t.Context(), "maze0", 2)
	if err != nil || len(best) != 2 || best[0].ID != "116" || best[1].Result != `{"score":114}` || best[0].Names[0] != sample.Seats[0].Name {
		t.Errorf("the best are %+v, %v", best, err)
	}
	expect.NoError(t, s.Keep(t.Context(), record.Content{Hash: "linked", Data: []byte("maze")}))
	defer func() {
		_, early := s.Content(t.Context(), "linked")
		_, _ = s.Forget(t.Context(), time.Now().Add(time.Hour))
		if _, late := s.Content(t.Context(), "linked"); early != nil || late == nil {
			t.Errorf("content with only a link gave %v while it was new, and %v once it was old", early, late)
		}
	}()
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
