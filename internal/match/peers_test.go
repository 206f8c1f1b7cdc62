package match

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"gamehall/internal/games/pacman/mazetest"
	"gamehall/internal/hall/store"
	"gamehall/pacman"
	"gamehall/pacman/command"
	"gamehall/tactics"
)

// gossip lets the halls on one memory hear of each other.
type gossip struct {
	store.Peers
	disk *memory
}

func (m *memory) tell(notice store.Notice) {
	for _, hear := range m.listeners {
		if !m.mute {
			hear(notice)
		}
	}
}

func (m *memory) set(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
}

func (g gossip) Listen(_ context.Context, hear func(store.Notice)) {
	g.disk.set(func() { g.disk.listeners = append(g.disk.listeners, hear) })
}

func (g gossip) Relay(_ context.Context, notice store.Notice) error {
	g.disk.set(func() { g.disk.tell(notice) })
	return nil
}

func (g gossip) Heads(ctx context.Context, ids []string) (heads []store.Notice, _ error) {
	for _, id := range ids {
		stored, _ := g.disk.Load(ctx, id)
		heads = append(heads, store.Notice{Match: id, Seq: len(stored.Records), Seated: countSeated(stored.Seats)})
	}
	return heads, nil
}

// onNodes runs a test with three nodes, once as their notices arrive and once as all go missing.
func onNodes(t *testing.T, test func(t *testing.T, nodes [3]*rig, mute bool)) {
	for _, mute := range []bool{false, true} {
		t.Run(fmt.Sprint("mute=", mute), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				r := newRig(t)
				r.disk.peers, r.disk.mute = gossip{disk: r.disk}, mute
				nodes := [3]*rig{r.second(), r.second(), r.second()}
				synctest.Wait()
				test(t, nodes, mute)
			})
		})
	}
}

func openOn[M Match](r *rig, m M) M { return r.open(Ticket{ID: m.ID()}, nil).(M) }

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func TestEveryNodeShowsEveryActionAndATimerFiresOnce(t *testing.T) {
	onNodes(t, func(t *testing.T, nodes [3]*rig, mute bool) {
		host := nodes[0].tactics(1, TacticsOptions{Opponent: Human, TurnSeconds: 60})
		guest, spectator := openOn(nodes[1], host), openOn(nodes[2], host)
		shown := spectator.Latest()
		token, err := guest.Join(t.Context(), "invite", "Bo")
		nodes[0].must(errors.Join(err, host.Act(t.Context(), 1, new(0), "move b3 c3"), host.Act(t.Context(), 1, new(1), "end")))
		if synctest.Wait(); mute {
			equal(t, "the seq before the node looks", spectator.Snapshot(0).Seq, 0)
			pass(lookEvery)
		}
		var seqs []int
		for ; shown != spectator.Latest(); shown = shown.Next() {
			seqs = append(seqs, shown.Next().Moment.Seq)
		}
		equal(t, "the spectator's actions", fmt.Sprint(slices.DeleteFunc(seqs, func(seq int) bool { return seq == 0 })), "[1 2]")
		seat, _ := host.SeatOf(token)
		equal(t, "the guest, to the host", fmt.Sprint(seat, host.Names()[1], host.Latest().Moment.Waiting), "2Bofalse")

		pass(3*time.Minute + 30*time.Second)
		equal(t, "the records after three more turns", len(nodes[0].stored(host).Records), 5)
		equal(t, "the seqs", [3]int{host.Snapshot(0).Seq, guest.Snapshot(0).Seq, spectator.Snapshot(0).Seq}, [3]int{5, 5, 5})
	})
}

func TestANodeThatIsBehindJudgesAnActionOnThePresentBoard(t *testing.T) {
	onNodes(t, func(t *testing.T, nodes [3]*rig, _ bool) {
		one := nodes[0].tactics(1, TacticsOptions{Opponent: Human})
		two, three := openOn(nodes[1], one), openOn(nodes[2], one)
		nodes[0].must(one.Act(t.Context(), 1, new(0), "end"))
		equal(t, "a repeat", two.Act(t.Context(), 1, new(0), "end"), nil)
		equal(t, "the next action", three.Act(t.Context(), 2, new(1), "end"), nil)
		equal(t, "a rival action", one.Act(t.Context(), 2, new(1), "move h3 g3"), ErrStale)
		equal(t, "the seq for a new visitor", openOn(nodes[1], one).Snapshot(0).Seq, 2)
		equal(t, "the records", len(nodes[0].stored(one).Records), 2)
	})
}

func TestABotsTurnIsPlayedOnceEvenIfItsNodeStops(t *testing.T) {
	onNodes(t, func(t *testing.T, nodes [3]*rig, _ bool) {
		alone := newRig(t).tactics(1, TacticsOptions{Opponent: "normal"})
		shared := nodes[0].tactics(1, TacticsOptions{Opponent: "normal"})
		copies := []*Tactics{openOn(nodes[1], shared), openOn(nodes[2], shared)}
		for range cap(nodes[0].studies["normal"]) {
			nodes[0].studies["normal"] <- struct{}{} // so that it stops before it has thought
		}
		nodes[0].must(errors.Join(alone.Act(t.Context(), 1, nil, "end"), shared.Act(t.Context(), 1, nil, "end")))
		nodes[0].Close()
		pass(time.Minute)
		for _, m := range copies {
			equal(t, "the round", m.Snapshot(1).View.(tactics.View).Round, 2)
			equal(t, "the actions", fmt.Sprint(m.history), fmt.Sprint(alone.history))
		}
	})
}

func TestAnActionThatWasKeptThoughItsSaveFailedIsNotTakenTwice(t *testing.T) {
	r := newRig(t)
	m := r.tactics(1, TacticsOptions{Opponent: Human})
	r.disk.set(func() { r.disk.afterAppend = errors.New("the connection broke") })
	equal(t, "being refused", errors.Is(m.Act(t.Context(), 1, new(0), "end"), ErrUnsaved), true)
	r.must(m.Act(t.Context(), 1, new(0), "end"))
	equal(t, "the seq and records", [2]int{m.Snapshot(0).Seq, len(r.stored(m).Records)}, [2]int{1, 1})
}

func running(nodes [3]*rig) [3]int {
	return [3]int{nodes[0].Running(), nodes[1].Running(), nodes[2].Running()}
}

func TestPacManMovesToItsPlayersNodeAndTheOthersFollow(t *testing.T) {
	onNodes(t, func(t *testing.T, nodes [3]*rig, mute bool) {
		first := nodes[0].pacMan(junction(t))
		second, watched := openOn(nodes[1], first), openOn(nodes[2], first)
		first.Sit() // and never leaves, like a connection that died silently
		frames(120)
		for before := frameOf(watched); !mute && before < 150; before++ {
			equal(t, "the spectator's frame", frameOf(watched), before)
			equal(t, "being a second behind", math.Abs(pacman.Seconds(frameOf(first)-before)-1) < 0.1, true)
			frames(1)
		}
		reached := frameOf(first)
		second.Sit()
		equal(t, "losing under a second", reached-frameOf(second) < 29, true)
		nodes[1].must(second.Resume())
		frames(90)
		equal(t, "the running copies", running(nodes), [3]int{0, 1, 0})
		equal(t, "going on", frameOf(second) > reached, true)

		nodes[2].must(watched.Pause())
		pass(2 * lookEvery)
		equal(t, "the running copies when paused", running(nodes), [3]int{})
		logged, err := ReplayPacMan(junction(t), nodes[0].stored(first))
		nodes[0].must(err)
		for _, m := range []*PacMan{first, second, watched} {
			now := m.Moment()
			equal(t, "what a node shows", fmt.Sprint(reflect.DeepEqual(now.State.View(), logged.View()), now.Status), fmt.Sprint(true, Status{Paused: true}))
		}
	})
}

func TestAKeySentToAnotherNodeSteersAndEveryNodeSeesTheEnd(t *testing.T) {
	onNodes(t, func(t *testing.T, nodes [3]*rig, mute bool) {
		played := nodes[0].pacMan(junction(t))
		other := openOn(nodes[1], played)
		played.Sit()
		frames(50)
		steered := map[bool]*PacMan{false: other, true: played}[mute]
		nodes[0].must(steered.Press(t.Context(), Now, command.MoveDown))
		frames(300)
		ended := other.Moment()
		equal(t, "the end", fmt.Sprint(ended.State.Phase(), ended.State.FrameNumber(), ended.Status), fmt.Sprint(pacman.Won, frameOf(played), Status{}))
		equal(t, "the running copies", running(nodes), [3]int{})
	})
}

func TestPastItsLimitAHallRefusesNewGamesAndKeepsTheRunningOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		setup := mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: 4}), mazetest.Map("#p .#"))
		games := make([]*PacMan, r.MaxRunning+1)
		for i := range games {
			games[i] = r.pacMan(setup)
		}
		for _, m := range games {
			m.Sit()
		}
		frames(50)
		late := games[r.MaxRunning]
		_, err := r.CreatePacMan(t.Context(), r.order(setup, 1), PacManOptions{})
		equal(t, "the refusal", fmt.Sprint(err), "the server is at its limit of 4 running games of Pac-Man")
		equal(t, "the first game's frame", frameOf(games[0]), 50)
		equal(t, "the late game", fmt.Sprint(frameOf(late), late.Moment().Status.Trouble), "0"+noRoom)

		r.must(games[0].Pause())
		frames(50)
		r.must(games[0].Resume())
		equal(t, "the late game starting", frameOf(late) > 0, true)
		equal(t, "the running games", r.Running(), 5)
	})
}
