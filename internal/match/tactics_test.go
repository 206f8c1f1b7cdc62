package match

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"gamehall/chance"
	"gamehall/internal/hall/store"
	"gamehall/tactics"
)

func TestACardGameRebuiltFromItsLogEqualsTheLiveOneAfterEveryInput(t *testing.T) {
	r, decks := newRig(t), tactics.Builtin().Decks()
	for seed := range uint64(8) {
		m := r.tactics(seed, TacticsOptions{Decks: [2]string{decks[seed%4].ID, decks[seed/2].ID}, Opponent: []string{"random", "normal"}[seed%2]})
		dice := chance.Number(seed).Dice()
		for u := m.Latest(); ; u = u.Next() {
			live, stored := u.Moment.state, r.stored(m)
			if !live.Over() {
				stored.Records = stored.Records[:u.Moment.Seq] // the bot may be further on
			}
			if twin, _, err := ReplayTactics(live.Cards(), stored); err != nil || twin != live {
				t.Fatalf("seed %d differs after %d actions: %v", seed, u.Moment.Seq, err)
			}
			if live.Over() {
				equal(t, "the last record", stored.Records[len(stored.Records)-1].Kind, store.Result)
				break
			}
			if legal := live.KnownTo(tactics.Player1).Legal(nil); len(legal) > 0 {
				r.must(m.Act(t.Context(), 1, &u.Moment.Seq, legal[dice.Roll(len(legal))].String()))
			}
			m.Await(t.Context(), u.Moment.Seq)
		}
	}
}

func TestStaleAndRepeatedActions(t *testing.T) {
	r := newRig(t)
	m := r.tactics(1, TacticsOptions{Opponent: Human})
	for _, try := range []struct {
		seat, seq int
		action    string
		want      error
		seqAfter  int
	}{
		{1, 0, "move b3 c3", nil, 1},
		{1, 0, "move b3 c3", nil, 1},
		{1, 0, "end", ErrStale, 1},
		{2, 0, "move b3 c3", ErrStale, 1},
		{1, 7, "end", ErrStale, 1},
		{1, -1, "end", ErrStale, 1},
		{2, 0, "concede", nil, 2},
		{2, 0, "concede", nil, 2},
	} {
		equal(t, try.action, m.Act(t.Context(), try.seat, &try.seq, try.action), try.want)
		equal(t, "the seq", m.Snapshot(0).Seq, try.seqAfter)
	}
}

func TestAnActionThatCannotBeSavedChangesNothing(t *testing.T) {
	r := newRig(t)
	m := r.tactics(1, TacticsOptions{Opponent: Human})
	before := m.Latest()
	r.disk.failWith(diskFull)
	equal(t, "the refusal", errors.Is(m.Act(t.Context(), 1, nil, "end"), ErrUnsaved), true)
	equal(t, "the moment", m.Latest(), before)
	r.disk.failWith(nil)
	r.must(m.Act(t.Context(), 1, new(0), "end"))
}

func TestAPanicStopsOneMatchWhichThenLoadsAgain(t *testing.T) {
	r := newRig(t)
	broken, other := r.tactics(1, TacticsOptions{Opponent: Human}), r.tactics(2, TacticsOptions{Opponent: Human})
	r.must(broken.Act(t.Context(), 1, nil, "end"))
	r.disk.failWith(func() error { panic("a bug") })
	equal(t, "the answer", broken.Act(t.Context(), 2, nil, "end"), ErrStopped)
	<-broken.stopped
	r.disk.failWith(nil)
	r.must(other.Act(t.Context(), 1, nil, "end"))
	r.must(r.open(Ticket{ID: broken.ID()}, nil).Act(t.Context(), 2, new(1), "end"))
}

func TestADamagedLogIsRefused(t *testing.T) {
	for _, record := range []store.Record{
		{Seq: 1, Kind: store.Action, Seat: 1, Text: "move a1 a2"},
		{Seq: 2, Kind: store.Action, Seat: 1, Text: "end"},
		{Seq: 1, Kind: store.Result, Text: `{"winner":1}`},
	} {
		r := newRig(t)
		m := r.tactics(1, TacticsOptions{Opponent: Human})
		r.must(r.disk.Append(t.Context(), m.ID(), record))
		if _, _, err := r.second().Open(t.Context(), m.ID()); !errors.Is(err, ErrDamaged) {
			t.Errorf("with %+v, opening gave %v", record, err)
		}
	}
}

func TestTheWriterThatLosesCatchesUp(t *testing.T) {
	r := newRig(t)
	here := r.tactics(1, TacticsOptions{Opponent: Human})
	r.must(r.second().open(Ticket{ID: here.ID()}, nil).Act(t.Context(), 1, new(0), "end"))
	equal(t, "the loser's answer", here.Act(t.Context(), 1, new(0), "move b3 c3"), ErrStale)
	equal(t, "the seq on opening again", r.open(Ticket{ID: here.ID()}, nil).Snapshot(0).Seq, 1)
}

func TestAnIdleMatchLeavesMemoryAndTheBotGoesOnWhenItReturns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		ticket, err := r.CreateTactics(t.Context(), r.order(tactics.Builtin(), 1), TacticsOptions{Opponent: "normal"})
		r.must(err)
		_, release, err := r.Open(t.Context(), ticket.ID)
		r.must(err)
		time.Sleep(time.Hour)
		equal(t, "the live matches while one is held", r.Live(), 1)
		release()
		time.Sleep(idleTime + time.Second)
		equal(t, "the live matches", r.Live(), 0)

		r.must(r.disk.Append(t.Context(), ticket.ID, store.Record{Seq: 1, Kind: store.Action, Seat: 1, Text: "end"}))
		m := r.open(ticket, nil)
		synctest.Wait()
		equal(t, "the round", m.Snapshot(1).View.(tactics.View).Round, 2)
		equal(t, "the seat of the second record", r.stored(m).Records[1].Seat, 2)
	})
}

func TestTheTurnTimerStartsWithTheGuestAndSurvivesARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		m := r.tactics(1, TacticsOptions{Opponent: Human, TurnSeconds: 60})
		seqAfter := func(seconds time.Duration) int {
			time.Sleep(seconds * time.Second)
			synctest.Wait()
			return m.Snapshot(0).Seq
		}
		equal(t, "the seq with no guest", seqAfter(600), 0)
		_, err := m.Join(t.Context(), "invite", "Bo")
		r.must(err)
		equal(t, "the seq after 59 seconds", seqAfter(59), 0)
		r.must(m.Act(t.Context(), 1, nil, "move b3 c3"))
		equal(t, "the seq after 60", seqAfter(1), 2)

		seqAfter(40)
		r.Close()
		r = r.second()
		m = r.open(Ticket{ID: m.ID()}, nil).(*Tactics)
		equal(t, "the seq 59 seconds into the next turn", seqAfter(19), 2)
		equal(t, "the seq a second later", seqAfter(1), 3)

		r.Close()
		time.Sleep(time.Hour)
		m = r.second().open(Ticket{ID: m.ID()}, nil).(*Tactics)
		equal(t, "the seq after an hour away, which costs one turn", m.Snapshot(0).Seq, 4)
	})
}

func TestOnlyPlayCountsTowardsACardGames24Hours(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		m := r.tactics(1, TacticsOptions{Opponent: Human})
		time.Sleep(72 * time.Hour)
		r.must(m.Act(t.Context(), 1, nil, "end"))
		equal(t, "the winner after a long break", m.Latest().Moment.state.Winner(), tactics.Nobody)
		r.must(m.do(func() error { m.clock.played = maxPlay; return nil }))
		time.Sleep(time.Second)
		r.must(m.Act(t.Context(), 2, nil, "move h3 g3"))
		equal(t, "the winner", m.Latest().Moment.state.Winner(), tactics.Player1)
	})
}

func TestBusyBotsHoldUpOnlyTheirOwnKind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		desks := r.studies["normal"]
		for range cap(desks) {
			desks <- struct{}{}
		}
		waiting, other := r.tactics(1, TacticsOptions{Opponent: "normal"}), r.tactics(1, TacticsOptions{Opponent: "random"})
		r.must(waiting.Act(t.Context(), 1, nil, "end"))
		r.must(other.Act(t.Context(), 1, nil, "end"))
		synctest.Wait()
		equal(t, "the round against another bot", other.Latest().Moment.state.Round(), 2)
		equal(t, "the round while every desk is taken", waiting.Latest().Moment.state.Round(), 1)
		<-desks
		synctest.Wait()
		equal(t, "the round once one is free", waiting.Latest().Moment.state.Round(), 2)
	})
}
