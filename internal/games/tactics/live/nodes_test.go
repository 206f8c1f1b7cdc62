package live

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/tactics"
)

func TestEveryNodeShowsEveryActionAndATimerFiresOnce(t *testing.T) {
	halltest.OnThreeNodes(t, mountOn, func(t *testing.T, nodes [3]node, noticesLost bool) {
		host := nodes[0].start(1, play.Options{Opponent: play.Human, TurnSeconds: 60})
		guest, spectator := nodes[1].reopen(host), nodes[2].reopen(host)
		shown := spectator.latest.Load()
		token, err := nodes[1].Join(guest.match, "Bo")
		expect.NoError(t, errors.Join(err, host.Act(t.Context(), 1, new(0), "move b3 c3"), host.Act(t.Context(), 1, new(1), "end")))
		synctest.Wait()
		if noticesLost {
			expect.Equal(t, "the seq before the node looks", spectator.Snapshot(0).Seq, 0)
			halltest.Pass(match.PollEvery)
		}
		var seqs []int
		for ; shown != spectator.latest.Load(); shown = shown.next.Load() {
			seqs = append(seqs, shown.next.Load().seq())
		}
		expect.Equal(t, "the spectator's actions", fmt.Sprint(slices.DeleteFunc(seqs, func(seq int) bool { return seq == 0 })), "[1 2]")
		seat, _ := host.match.SeatOf(token)
		expect.Equal(t, "the guest, to the host", fmt.Sprint(seat, host.match.Names()[1], host.latest.Load().waiting), "2Bofalse")

		halltest.Pass(3*time.Minute + 30*time.Second)
		expect.Equal(t, "the records after three more turns", len(nodes[0].Stored(host.match).Records), 2+3*2) // each has its remark
		expect.Equal(t, "the seqs", [3]int{host.Snapshot(0).Seq, guest.Snapshot(0).Seq, spectator.Snapshot(0).Seq}, [3]int{5, 5, 5})
	})
}

func TestANodeThatIsBehindJudgesAnActionOnThePresentBoard(t *testing.T) {
	halltest.OnThreeNodes(t, mountOn, func(t *testing.T, nodes [3]node, _ bool) {
		one := nodes[0].start(1, play.Options{Opponent: play.Human})
		two, three := nodes[1].reopen(one), nodes[2].reopen(one)
		expect.NoError(t, one.Act(t.Context(), 1, new(0), "end"))
		expect.Equal(t, "a repeat", two.Act(t.Context(), 1, new(0), "end"), nil)
		expect.Equal(t, "the next action", three.Act(t.Context(), 2, new(1), "end"), nil)
		expect.Equal(t, "a rival action", one.Act(t.Context(), 2, new(1), "move h3 g3"), match.ErrStale)
		expect.Equal(t, "the seq for a new visitor", nodes[1].reopen(one).Snapshot(0).Seq, 2)
		expect.Equal(t, "the records", len(nodes[0].Stored(one.match).Records), 2)
	})
}

func TestABotsTurnIsPlayedOnceEvenIfItsNodeStops(t *testing.T) {
	halltest.OnThreeNodes(t, mountOn, func(t *testing.T, nodes [3]node, _ bool) {
		alone := newNode(t).start(1, play.Options{Opponent: "normal"})
		shared := nodes[0].start(1, play.Options{Opponent: "normal"})
		copies := []*Session{nodes[1].reopen(shared), nodes[2].reopen(shared)}
		nodes[0].fillBotSlots("normal") // so that it stops before it has thought
		expect.NoError(t, errors.Join(act(t, alone, 1, "end"), act(t, shared, 1, "end")))
		nodes[0].Close()
		halltest.Pass(time.Minute)
		for _, m := range copies {
			expect.Equal(t, "the round", m.Snapshot(1).View.(tactics.View).Round, 2)
			expect.Equal(t, "the actions", fmt.Sprint(m.past.Moves), fmt.Sprint(alone.past.Moves))
		}
	})
}

func TestAnActionThatWasKeptThoughItsSaveFailedIsNotTakenTwice(t *testing.T) {
	n := newNode(t)
	m := n.start(1, play.Options{Opponent: play.Human})
	n.Memory.SetFaults(halltest.Faults{AfterAppend: errors.New("the connection broke")})
	expect.Equal(t, "being refused", errors.Is(m.Act(t.Context(), 1, new(0), "end"), match.ErrUnsaved), true)
	expect.NoError(t, m.Act(t.Context(), 1, new(0), "end"))
	expect.Equal(t, "the seq and records", [2]int{m.Snapshot(0).Seq, len(n.Stored(m.match).Records)}, [2]int{1, 1})
}

func TestPresenceCrossesNodes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		memory := halltest.NewMemory()
		newNode := func() node { return mountOn(halltest.NewNode(t, memory, true)) }
		first, second, third := newNode(), newNode(), newNode()
		synctest.Wait()
		ada := first.start(1, play.Options{Opponent: play.Human})
		ada.countConnection(1, 1)
		bob, spectator := second.reopen(ada), third.reopen(ada)
		expect := func(want [2]bool, sessions ...*Session) {
			t.Helper()
			synctest.Wait()
			for _, s := range sessions {
				expect.Equal(t, "who is here", s.presence.anywhere(), want)
			}
		}
		bob.countConnection(2, 1)
		expect([2]bool{true, true}, ada, bob, spectator)
		ada.countConnection(1, -1)
		expect([2]bool{false, true}, ada, bob, spectator)
		second.Close() // with Bob still counted
		ada.countConnection(1, 1)
		expect([2]bool{true, false}, ada, spectator)
	})
}

func TestAMatchIsReplacedOnOneNodeAsItsHostMovesOnAnother(t *testing.T) {
	halltest.OnThreeNodes(t, mountOn, func(t *testing.T, nodes [3]node, _ bool) {
		host := nodes[0].start(1, play.Options{Opponent: play.Human})
		guest := nodes[1].reopen(host)
		expect.NoError(t, errors.Join(act(t, host, 1, "move b3 c3"), guest.Replace("next")))
		halltest.Pass(match.PollEvery)
		for _, s := range []*Session{host, guest, nodes[2].reopen(host)} {
			expect.Equal(t, "the game", fmt.Sprint(s.Game().Result(), s.Game().Seq, len(s.past.Moves)), `{"winner":0,"ending":"replaced","round":1,"replacedBy":"next"}2 2`)
		}
	})
}
