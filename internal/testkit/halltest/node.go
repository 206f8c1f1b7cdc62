package halltest

import (
	"fmt"
	"log/slog"
	"testing"
	"testing/synctest"

	"gamehall/chance"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/expect"
)

// A Node is a server on a [Memory]. It has no network, so it can run on a fake clock.
type Node struct {
	*server.Server
	T      *testing.T
	Memory *Memory
}

// NewNode returns a server with no games, which lasts until its test ends. If it is
// shared, it hears of other nodes' writes.
func NewNode(t *testing.T, memory *Memory, shared bool) *Node {
	options := server.Options{Store: memory, Log: slog.New(slog.DiscardHandler), MaxLiveMatches: 1000}
	if shared {
		options.Peers = memory
	}
	s := server.New(options)
	t.Cleanup(s.Close)
	return &Node{s, t, memory}
}

// Create stores a match with a seed and some content, and returns its id.
func (n *Node) Create(plan match.Plan, content any, seed uint64) string {
	n.T.Helper()
	var err error
	plan.Content, err = record.NewContent(content)
	expect.NoError(n.T, err)
	plan.Seed = new(chance.Number(seed))
	ticket, err := n.Hall.Create(n.T.Context(), plan)
	expect.NoError(n.T, err)
	n.Memory.invites.Store(ticket.ID, ticket.Invite)
	return ticket.ID
}

// Join seats the guest of a match that any node made, and returns their token.
func (n *Node) Join(m *match.Match, name string) (token string, err error) {
	invite, _ := n.Memory.invites.Load(m.Header.ID)
	return m.Join(n.T.Context(), match.Guest{Invite: invite.(string), Name: name})
}

// Open returns a match, and keeps it open.
func (n *Node) Open(id string) *match.Match {
	n.T.Helper()
	m, _, err := n.Hall.Open(n.T.Context(), id)
	expect.NoError(n.T, err)
	return m
}

// Stored returns what the store has of a match.
func (n *Node) Stored(m *match.Match) record.Match {
	n.T.Helper()
	stored, err := n.Memory.Load(n.T.Context(), m.Header.ID)
	expect.NoError(n.T, err)
	return stored
}

// OnThreeNodes runs a test on a fake clock with three nodes that mount has given a
// game. It runs it once as their notices arrive, and once as all go missing.
func OnThreeNodes[N any](t *testing.T, mount func(*Node) N, test func(t *testing.T, nodes [3]N, noticesLost bool)) {
	for _, lost := range []bool{false, true} {
		t.Run(fmt.Sprint("noticesLost=", lost), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				memory := NewMemory()
				memory.SetFaults(Faults{LoseNotices: lost})
				var nodes [3]N
				for i := range nodes {
					nodes[i] = mount(NewNode(t, memory, true))
				}
				synctest.Wait()
				test(t, nodes, lost)
			})
		})
	}
}
