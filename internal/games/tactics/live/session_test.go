package live

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"gamehall/chance"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/tactics"
)

func TestACardGameRebuiltFromItsLogEqualsTheLiveOneAfterEveryInput(t *testing.T) {
	n, decks := newNode(t), tactics.Builtin().Decks()
	for seed := range uint64(8) {
		m := n.start(seed, play.Options{Decks: [2]string{decks[seed%4].ID, decks[seed/2].ID}, Opponent: []string{"random", "normal"}[seed%2]})
		dice := chance.Number(seed).Dice()
		for u := m.latest.Load(); ; u = u.next.Load() {
			live, stored := u.game.State, n.Stored(m.match)
			if !live.Over() {
				stored.Records = stored.Records[:u.seq()] // the bot may be further on
			}
			if twin, err := rebuild(live.Cards(), stored); err != nil || twin.State != live {
				t.Fatalf("seed %d differs after %d actions: %v", seed, u.seq(), err)
			}
			if live.Over() {
				expect.Equal(t, "the last record", stored.Records[len(stored.Records)-1].Kind, record.Result)
				break
			}
			if legal := live.KnownTo(tactics.Player1).Legal(nil); len(legal) > 0 {
				expect.NoError(t, m.Act(t.Context(), 1, new(u.seq()), legal[dice.Roll(len(legal))].String()))
			}
			m.match.Await(t.Context(), 0, u.seq())
		}
	}
}

func TestStaleAndRepeatedActions(t *testing.T) {
	n := newNode(t)
	m := n.start(1, play.Options{Opponent: play.Human})
	for _, try := range []struct {
		seat, seq int
		action    string
		want      error
		seqAfter  int
	}{
		{1, 0, "move b3 c3", nil, 1},
		{1, 0, "move b3 c3", nil, 1},
		{1, 0, "end", match.ErrStale, 1},
		{2, 0, "move b3 c3", match.ErrStale, 1},
		{1, 7, "end", match.ErrStale, 1},
		{1, -1, "end", match.ErrStale, 1},
		{2, 0, "concede", nil, 2},
		{2, 0, "concede", nil, 2},
	} {
		expect.Equal(t, try.action, m.Act(t.Context(), try.seat, &try.seq, try.action), try.want)
		expect.Equal(t, "the seq", m.Snapshot(0).Seq, try.seqAfter)
	}
}

func TestAnActionThatCannotBeSavedChangesNothing(t *testing.T) {
	n := newNode(t)
	m := n.start(1, play.Options{Opponent: play.Human})
	before := m.latest.Load()
	n.Memory.SetFaults(halltest.DiskFull)
	expect.Equal(t, "the refusal", errors.Is(act(t, m, 1, "end"), match.ErrUnsaved), true)
	expect.Equal(t, "the moment", m.latest.Load(), before)
	n.Memory.SetFaults(halltest.Faults{})
	expect.NoError(t, m.Act(t.Context(), 1, new(0), "end"))
}

func TestAPanicStopsOneMatchWhichThenLoadsAgain(t *testing.T) {
	n := newNode(t)
	broken, other := n.start(1, play.Options{Opponent: play.Human}), n.start(2, play.Options{Opponent: play.Human})
	expect.NoError(t, act(t, broken, 1, "end"))
	n.Memory.SetFaults(halltest.Faults{BeforeAppend: func() error { panic("a bug") }})
	expect.Equal(t, "the answer", act(t, broken, 2, "end"), match.ErrStopped)
	n.Memory.SetFaults(halltest.Faults{})
	expect.NoError(t, act(t, other, 1, "end"))
	expect.NoError(t, n.reopen(broken).Act(t.Context(), 2, new(1), "end"))
}

func TestADamagedLogIsRefused(t *testing.T) {
	for _, bad := range []record.Record{
		{Seq: 1, Kind: record.Action, Seat: 1, Text: "move a1 a2"},
		{Seq: 2, Kind: record.Action, Seat: 1, Text: "end"},
		{Seq: 1, Kind: record.Result, Text: `{"winner":1}`},
	} {
		n := newNode(t)
		m := n.start(1, play.Options{Opponent: play.Human})
		expect.NoError(t, n.Memory.Append(t.Context(), m.match.Header.ID, bad))
		if _, _, err := n.another().Hall.Open(t.Context(), m.match.Header.ID); !errors.Is(err, match.ErrDamaged) {
			t.Errorf("with %+v, opening gave %v", bad, err)
		}
	}
}

func TestTheWriterThatLosesCatchesUp(t *testing.T) {
	n := newNode(t)
	here := n.start(1, play.Options{Opponent: play.Human})
	expect.NoError(t, n.another().reopen(here).Act(t.Context(), 1, new(0), "end"))
	expect.Equal(t, "the loser's answer", here.Act(t.Context(), 1, new(0), "move b3 c3"), match.ErrStale)
	expect.Equal(t, "the seq on opening again", n.reopen(here).Snapshot(0).Seq, 1)
}

func TestAnIdleMatchLeavesMemoryAndTheBotGoesOnWhenItReturns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t)
		id := n.create(1, play.Options{Opponent: "normal"})
		_, release, err := n.Hall.Open(t.Context(), id)
		expect.NoError(t, err)
		halltest.Pass(time.Hour)
		expect.Equal(t, "the live matches while one is held", n.Hall.Live(), 1)
		release()
		halltest.Pass(match.IdleTime + time.Second)
		expect.Equal(t, "the live matches", n.Hall.Live(), 0)

		expect.NoError(t, n.Memory.Append(t.Context(), id, record.Record{Seq: 1, Kind: record.Action, Seat: 1, Text: "end"}))
		m := n.open(id)
		synctest.Wait()
		expect.Equal(t, "the round", m.Snapshot(1).View.(tactics.View).Round, 2)
		expect.Equal(t, "the seat of the second record", n.Stored(m.match).Records[1].Seat, 2)
	})
}

func TestTheTurnTimerStartsWithTheGuestAndSurvivesARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t)
		m := n.start(1, play.Options{Opponent: play.Human, TurnSeconds: 60})
		seqAfter := func(seconds time.Duration) int {
			halltest.Pass(seconds * time.Second)
			return m.Snapshot(0).Seq
		}
		expect.Equal(t, "the seq with no guest", seqAfter(600), 0)
		_, err := n.Join(m.match, "Bo")
		expect.NoError(t, err)
		expect.Equal(t, "the seq after 59 seconds", seqAfter(59), 0)
		expect.NoError(t, act(t, m, 1, "move b3 c3"))
		expect.Equal(t, "the seq after 60", seqAfter(1), 2)

		seqAfter(40)
		n.Close()
		n = n.another()
		m = n.reopen(m)
		expect.Equal(t, "the seq 59 seconds into the next turn", seqAfter(19), 2)
		expect.Equal(t, "the seq a second later", seqAfter(1), 3)

		n.Close()
		halltest.Pass(time.Hour)
		m = n.another().reopen(m)
		expect.Equal(t, "the seq after an hour away, which costs one turn", m.Snapshot(0).Seq, 4)
	})
}

func TestOnlyPlayCountsTowardsACardGames24Hours(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t)
		m := n.start(1, play.Options{Opponent: play.Human})
		halltest.Pass(72 * time.Hour)
		expect.NoError(t, act(t, m, 1, "end"))
		expect.Equal(t, "the winner after a long break", stateOf(m).Winner(), tactics.Nobody)
		expect.NoError(t, m.match.Do(func() error { m.clock.played = maxPlay; return nil }))
		halltest.Pass(time.Second)
		expect.NoError(t, act(t, m, 2, "move h3 g3"))
		expect.Equal(t, "the winner", stateOf(m).Winner(), tactics.Player1)
	})
}

func TestBusyBotsHoldUpOnlyTheirOwnKind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t)
		n.fillBotSlots("normal")
		waiting, other := n.start(1, play.Options{Opponent: "normal"}), n.start(1, play.Options{Opponent: "random"})
		expect.NoError(t, act(t, waiting, 1, "end"))
		expect.NoError(t, act(t, other, 1, "end"))
		synctest.Wait()
		expect.Equal(t, "the round against another bot", stateOf(other).Round(), 2)
		expect.Equal(t, "the round while every slot is taken", stateOf(waiting).Round(), 1)
		n.host.botSlots[botKind{name: "normal"}].Release(1)
		synctest.Wait()
		expect.Equal(t, "the round once one is free", stateOf(waiting).Round(), 2)
	})
}
