package live

import (
	"context"
	"errors"
	"flag"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/halltest"
	"gamehall/pacman"
)

func TestMain(m *testing.M) {
	// The command line may still choose others.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("test.parallel", "4") // the parallel tests wait for games that run in real time
	os.Exit(m.Run())
}

const maxRunning = 4

// A node is a server with Pac-Man, and no network.
type node struct {
	*halltest.Node
	host *Host
}

// unplanned is a host with no routes, whose matches the tests make themselves.
type unplanned struct{ *Host }

func (unplanned) Plan(context.Context, server.CreateRequest) (match.Plan, error) {
	return match.Plan{}, errors.ErrUnsupported
}

func mountOn(n *halltest.Node) node {
	host := NewHost(n.Server, maxRunning)
	n.AddGame(unplanned{host})
	return node{n, host}
}

func newNode(t *testing.T) node { return mountOn(halltest.NewNode(t, halltest.NewMemory(), false)) }

// another returns a second process on the same store.
func (n node) another() node { return mountOn(halltest.NewNode(n.T, n.Memory, false)) }

func (n node) startWith(setup *pacman.Setup, options play.Options) *session {
	id := n.Create(match.Plan{Game: play.Name, Rules: pacman.RulesVersion, Options: options}, setup, 1)
	return n.Open(id).Session.(*session)
}

func (n node) start(setup *pacman.Setup) *session { return n.startWith(setup, play.Options{}) }

func (n node) reopen(s *session) *session { return n.Open(s.match.Header.ID).Session.(*session) }

func frames(n int) { halltest.Pass(time.Duration(n) * frameTime) }

func shown(s *session) *view.Moment { return new(s.screen.moment()) }

func frameOf(s *session) int { return shown(s).State.FrameNumber() }

// A testLink answers at once, unless it is cut.
type testLink struct{ cut, waiting atomic.Bool }

func (l *testLink) Ask() { l.waiting.Store(l.cut.Load()) }

func (l *testLink) Answered() bool { return !l.waiting.Load() || !l.cut.Load() }

func livePlayer() *player { return &player{link: new(testLink)} }
