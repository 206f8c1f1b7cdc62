package host

import (
	"fmt"
	"math"
	"reflect"
	"testing"
	"testing/synctest"

	"gamehall/internal/games/pacman/mazetest"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/halltest"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/server"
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
			halltest.Equal(t, "the spectator's frame", frameOf(watched), before)
			halltest.Equal(t, "being a second behind", math.Abs(pacman.Seconds(frameOf(first)-before)-1) < 0.1, true)
			frames(1)
		}
		reached := frameOf(first)
		second.sit(livePlayer())
		halltest.Equal(t, "losing under a second", reached-frameOf(second) < 29, true)
		halltest.Must(t, second.Resume())
		frames(90)
		halltest.Equal(t, "the running copies", running(nodes), [3]int{0, 1, 0})
		halltest.Equal(t, "going on", frameOf(second) > reached, true)

		halltest.Must(t, watched.Pause())
		halltest.Pass(2 * match.PollEvery)
		halltest.Equal(t, "the running copies when paused", running(nodes), [3]int{})
		logged, err := play.Load(junction(t), nodes[0].Stored(first.match))
		halltest.Must(t, err)
		for _, m := range []*session{first, second, watched} {
			now := shown(m)
			halltest.Equal(t, "what a node shows", fmt.Sprint(reflect.DeepEqual(now.State.View(), logged.View()), now.Status), fmt.Sprint(true, view.Status{Paused: true}))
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
		halltest.Must(t, steered.Press(t.Context(), nextFrame, command.MoveDown))
		frames(300)
		ended := shown(other)
		halltest.Equal(t, "the end", fmt.Sprint(ended.State.Phase(), ended.State.FrameNumber(), ended.Status), fmt.Sprint(pacman.Won, frameOf(played), view.Status{}))
		halltest.Equal(t, "the running copies", running(nodes), [3]int{})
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
		_, err := n.host.Plan(t.Context(), server.DefaultRequest(play.Name, nil))
		halltest.Equal(t, "the refusal", fmt.Sprint(err), "the server is at its limit of 4 running games of Pac-Man")
		halltest.Equal(t, "the first game's frame", frameOf(games[0]), 50)
		halltest.Equal(t, "the late game", fmt.Sprint(frameOf(late), shown(late).Status.Trouble), "0"+noRoom)

		halltest.Must(t, games[0].Pause())
		frames(50)
		halltest.Must(t, games[0].Resume())
		halltest.Equal(t, "the late game starting", frameOf(late) > 0, true)
		halltest.Equal(t, "the running games", n.host.Running(), 5)
	})
}
