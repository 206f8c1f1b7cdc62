package live

import (
	"fmt"
	"math"
	"reflect"
	"testing"
	"testing/synctest"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/internal/testkit/mazetest"
	"gamehall/pacman"
	"gamehall/pacman/command"
)

func running(nodes [3]node) [3]int {
	return [3]int{nodes[0].host.Running(), nodes[1].host.Running(), nodes[2].host.Running()}
}

func TestPacManMovesToItsPlayersNodeAndTheOthersFollow(t *testing.T) {
	halltest.OnThreeNodes(t, mountOn, func(t *testing.T, nodes [3]node, noticesLost bool) {
		first := nodes[0].start(junction(t))
		second, watched := nodes[1].reopen(first), nodes[2].reopen(first)
		first.sit(livePlayer()) // and never leaves, like a connection that died silently
		frames(120)
		for before := frameOf(watched); !noticesLost && before < 150; before++ {
			expect.Equal(t, "the spectator's frame", frameOf(watched), before)
			expect.Equal(t, "being a second behind", math.Abs(pacman.Seconds(frameOf(first)-before)-1) < 0.1, true)
			frames(1)
		}
		reached := frameOf(first)
		second.sit(livePlayer())
		expect.Equal(t, "losing under a second", reached-frameOf(second) < 29, true)
		expect.NoError(t, second.Resume())
		frames(90)
		expect.Equal(t, "the running copies", running(nodes), [3]int{0, 1, 0})
		expect.Equal(t, "going on", frameOf(second) > reached, true)

		expect.NoError(t, watched.Pause())
		halltest.Pass(2 * match.PollEvery)
		expect.Equal(t, "the running copies when paused", running(nodes), [3]int{})
		logged, _, err := play.Load(junction(t), nodes[0].Stored(first.match))
		expect.NoError(t, err)
		for _, m := range []*session{first, second, watched} {
			now := shown(m)
			expect.Equal(t, "what a node shows", fmt.Sprint(reflect.DeepEqual(now.State.View(), logged.View()), now.Status), fmt.Sprint(true, view.Status{Paused: true}))
		}
	})
}

func TestAKeySentToAnotherNodeSteersAndEveryNodeSeesTheEnd(t *testing.T) {
	halltest.OnThreeNodes(t, mountOn, func(t *testing.T, nodes [3]node, noticesLost bool) {
		played := nodes[0].start(junction(t))
		other := nodes[1].reopen(played)
		played.sit(livePlayer())
		frames(50)
		steered := map[bool]*session{false: other, true: played}[noticesLost]
		expect.NoError(t, steered.Press(t.Context(), nextFrame, command.MoveDown))
		frames(300)
		ended := shown(other)
		expect.Equal(t, "the end", fmt.Sprint(ended.State.Phase(), ended.State.FrameNumber(), ended.Status), fmt.Sprint(pacman.Won, frameOf(played), view.Status{}))
		expect.Equal(t, "the running copies", running(nodes), [3]int{})
	})
}

func TestPastItsLimitAHallRefusesNewGamesAndKeepsTheRunningOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := newNode(t)
		setup := mazetest.Setup(t, mazetest.Config(1, mazetest.Level{PacMan: 4}), mazetest.Map("#p .#"))
		games := make([]*session, maxRunning+1)
		for i := range games {
			games[i] = n.start(setup)
		}
		for _, m := range games {
			m.sit(livePlayer())
		}
		frames(50)
		late := games[maxRunning]
		err := n.host.CheckRoom()
		expect.Equal(t, "the refusal", fmt.Sprint(err), "the server is at its limit of 4 running games of Pac-Man")
		expect.Equal(t, "the first game's frame", frameOf(games[0]), 50)
		expect.Equal(t, "the late game", fmt.Sprint(frameOf(late), shown(late).Status.Trouble), "0"+noRoom)

		expect.NoError(t, games[0].Pause())
		frames(50)
		expect.NoError(t, games[0].Resume())
		expect.Equal(t, "the late game starting", frameOf(late) > 0, true)
		expect.Equal(t, "the running games", n.host.Running(), 5)
	})
}
