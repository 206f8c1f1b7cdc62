package live

import (
	"context"
	"errors"
	"testing"

	"gamehall/internal/games/tactics/play"
	"gamehall/internal/games/tactics/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
	"gamehall/tactics"
)

// A node is a server with the card game, and no network.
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
	host := NewHost(n.Server, view.NewOwnArt(""), nil)
	n.AddGame(unplanned{host})
	return node{n, host}
}

func newNode(t *testing.T) node { return mountOn(halltest.NewNode(t, halltest.NewMemory(), false)) }

// another returns a second process on the same store.
func (n node) another() node { return mountOn(halltest.NewNode(n.T, n.Memory, false)) }

func (n node) create(seed uint64, options play.Options) string {
	plan := match.Plan{Game: play.Name, Rules: tactics.RulesVersion, Options: options, Invite: options.Opponent == play.Human}
	return n.Create(plan, tactics.Builtin(), seed)
}

func (n node) open(id string) *Session { return n.Open(id).Session.(*Session) }

func (n node) start(seed uint64, options play.Options) *Session {
	return n.open(n.create(seed, options))
}

func (n node) reopen(s *Session) *Session { return n.open(s.match.Header.ID) }

// fillBotSlots keeps every bot with a name from thinking.
func (n node) fillBotSlots(name string) {
	expect.NoError(n.T, n.host.botSlots[botKind{name: name}].Acquire(n.T.Context(), slotsForEachBot()))
}

// act takes an action on the present board.
func act(t *testing.T, s *Session, seat int, action string) error {
	return s.Act(t.Context(), seat, new(s.latest.Load().seq()), action)
}

func stateOf(s *Session) *tactics.State { return &s.latest.Load().game.State }

// rebuild plays a stored match's records.
func rebuild(cards *tactics.CardSet, stored record.Match) (play.Game, error) {
	game, _, err := play.Open(cards, stored.Header)
	for _, r := range stored.Records {
		err = errors.Join(err, game.Follow(r, nil))
	}
	return game, err
}
