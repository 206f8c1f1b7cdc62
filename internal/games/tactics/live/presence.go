package live

import (
	"encoding/json"
	"sync"

	"gamehall/backend/protocol"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
)

// awayAfter is how long a player's connection may be silent before they count as away.
// By then it has missed a ping, and the answer is seconds late.
const awayAfter = server.PingEvery * 3 / 2

// presence is which players have a live connection. It is never stored.
type presence struct {
	mu sync.Mutex
	// local counts each seat's connections to this node.
	local [2]int
	// elsewhere is what other nodes have said since the last of them asked.
	elsewhere [2]bool
}

func (p *presence) onThisNode() [2]bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return [2]bool{p.local[0] > 0, p.local[1] > 0}
}

func (p *presence) anywhere() [2]bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return [2]bool{p.local[0] > 0 || p.elsewhere[0], p.local[1] > 0 || p.elsewhere[1]}
}

// A presenceNotice tells the other nodes who is connected to one.
type presenceNotice struct {
	Node string  `json:"node"`
	Here [2]bool `json:"here"`
	// Asks has every node forget what it has heard, and answer. That clears what a dead node said.
	Asks bool `json:"asks"`
}

// countConnection adds 1 or -1 to a seat's connections.
func (s *Session) countConnection(seat tactics.Seat, change int) {
	s.presence.mu.Lock()
	s.presence.local[seat.Index()] += change
	s.presence.mu.Unlock()
	s.match.Changed()
	s.askWhoIsHere()
}

// askWhoIsHere does not wait for the other nodes, or for the database between them.
func (s *Session) askWhoIsHere() {
	if !s.match.Shared() {
		return
	}
	go func() {
		_ = s.match.Do(func() error { // a match that has stopped has nobody to tell
			s.hear(presenceNotice{Asks: true})
			s.tellPresence(true)
			return nil
		})
	}()
}

// tellPresence runs in a task, which keeps this node's notices in order.
func (s *Session) tellPresence(asks bool) {
	notice := presenceNotice{Node: s.host.process, Here: s.presence.onThisNode(), Asks: asks}
	if asks || notice.Here != [2]bool{} {
		text, _ := json.Marshal(notice)                    // text and booleans always marshal
		_ = s.match.Relay(s.match.Context(), string(text)) // the next change of presence makes up for a failure
	}
}

// takePresenceNotice is the task for a notice from any node.
func (s *Session) takePresenceNotice(text string) {
	var notice presenceNotice
	if json.Unmarshal([]byte(text), &notice) != nil || notice.Node == s.host.process {
		return
	}
	s.hear(notice)
	if notice.Asks {
		s.tellPresence(false)
	}
}

func (s *Session) hear(notice presenceNotice) {
	defer s.match.Changed()
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	for i, here := range notice.Here {
		s.presence.elsewhere[i] = here || s.presence.elsewhere[i] && !notice.Asks
	}
}

// watchPresence counts the actor's player as here for as long as their connection answers.
func (a *GameActor) watchPresence() {
	switch {
	case a.game.options.Opponent != play.Human:
	case a.seat == tactics.Nobody:
		a.game.askWhoIsHere()
	default:
		a.setHere(true)
		a.socket.OnPing(func() { a.setHere(a.socket.Context().Err() == nil && a.socket.Silence() < awayAfter) })
		a.socket.OnClose(func() { a.setHere(false) })
	}
}

func (a *GameActor) setHere(here bool) {
	switch {
	case here && !a.here:
		a.game.countConnection(a.seat, 1)
	case !here && a.here:
		a.game.countConnection(a.seat, -1)
	}
	a.here = here
}

// showPresence sends who is here, if the browser wants to know and that has changed.
func (a *GameActor) showPresence() {
	if !a.start.Presence || a.game.options.Opponent != play.Human {
		return
	}
	here := a.game.presence.anywhere()
	if a.shownHere == nil || *a.shownHere != here {
		a.shownHere = &here
		a.socket.Send(protocol.Presence{Head: protocol.Head{Type: "presence"}, Here: here})
	}
}
