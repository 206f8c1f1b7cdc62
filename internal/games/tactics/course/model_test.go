package course_test

import (
	"fmt"
	"slices"
	"time"

	"gamehall/backend/protocol"
	"gamehall/tactics"
)

// The ways in which the course's client goes wrong.
const (
	lostLabel     = "a label was sent before its unit was drawn"
	lostDelete    = "a unit was deleted before it was drawn"
	staleTile     = "an older drawTile won"
	frozenWalker  = "a move froze the one before it"
	deletedWalker = "a moving unit was deleted"
	doubleSprite  = "a unit was drawn twice"
	brokenSlot    = "deleteCard broke the next slot"
	stuckAttack   = "an attack stayed on its last frame"
	wrongRoute    = "yfirst was ignored"
)

const (
	frameTime = 50 * time.Millisecond
	beatTime  = 2 * time.Second
)

type sprite struct {
	at             tactics.Tile
	attack, health int
	motion         protocol.Motion
}

type walk struct {
	unit, key tactics.UnitID
	to        tactics.Tile
	left      time.Duration
}

// A model behaves as the course's client does, faults included. It is the
// pacer's link, and its frames run while the pacer waits.
type model struct {
	of2021 bool
	// hidden stops frames and heartbeats, as a hidden tab does.
	hidden bool
	// silent stops unitMoving and unitStopped.
	silent bool
	// onWalk is called in each frame of a walk.
	onWalk func(walk)

	tiles   [tactics.TileCount]protocol.TileMode
	sprites map[tactics.UnitID]*sprite
	hand    [tactics.HandSize]string
	panels  map[string]int
	notices []string

	tileQueue []protocol.DrawTile
	unitQueue []protocol.DrawUnit
	walks     []walk
	events    []protocol.Event
	nextFrame time.Time
	lastBeat  time.Time
	crashed   bool

	hazards map[string]bool
}

func newModel(of2021 bool) *model {
	return &model{of2021: of2021, sprites: map[tactics.UnitID]*sprite{}, panels: map[string]int{}, hazards: map[string]bool{}}
}

func (m *model) Send(command protocol.Command) {
	switch c := command.(type) {
	case protocol.DrawTile:
		m.tileQueue = append(m.tileQueue, c)
	case protocol.DrawUnit:
		m.unitQueue = append(m.unitQueue, c)
	case protocol.SetUnitAttack:
		m.find(c.Unit, lostLabel).attack = c.Attack
	case protocol.SetUnitHealth:
		m.find(c.Unit, lostLabel).health = c.Health
	case protocol.PlayUnitAnimation:
		if s := m.sprites[c.Unit.ID]; s != nil {
			s.motion = c.Unit.Animation
		}
	case protocol.MoveUnit:
		m.startWalk(c)
	case protocol.DeleteUnit:
		m.find(c.Unit, lostDelete)
		delete(m.sprites, c.Unit.ID)
	case protocol.DrawCard:
		m.hand[c.Position-1] = c.Card.Card
	case protocol.DeleteCard:
		m.hand[c.Position-1] = ""
		if m.of2021 && c.Position < len(m.hand) && m.hand[c.Position] != "" {
			m.hazards[brokenSlot] = true
		}
	case protocol.SetPlayer:
		m.panels[c.Type] = c.Player.Health
		if c.Type[len("setPlayer1"):] == "Mana" {
			m.panels[c.Type] = c.Player.Mana
		}
	case protocol.Notify:
		m.notices = append(m.notices, c.Text)
	}
}

// find returns a unit's sprite, or a spare one if it has yet to be drawn.
func (m *model) find(u protocol.Unit, hazard string) *sprite {
	if s := m.sprites[u.ID]; s != nil {
		return s
	}
	m.hazards[hazard] = true
	return new(sprite)
}

func (m *model) startWalk(c protocol.MoveUnit) {
	if i := slices.IndexFunc(m.walks, func(w walk) bool { return w.key == c.UnitID }); i >= 0 {
		m.hazards[frozenWalker] = true
		m.walks = slices.Delete(m.walks, i, i+1)
	}
	from, to := c.Unit.Position.Tile(), c.Tile.Tile()
	if m.of2021 && c.YFirst && from.Row() != to.Row() && from.Column() != to.Column() {
		m.hazards[wrongRoute] = true
	}
	m.walks = append(m.walks, walk{c.Unit.ID, c.UnitID, to, time.Duration(from.Steps(to)) * time.Second})
	m.report(protocol.UnitMoving{ID: c.Unit.ID})
}

func (m *model) report(event protocol.Event) {
	if !m.silent {
		m.events = append(m.events, event)
	}
}

// frame empties the queues, last in first out, and then moves the walkers.
func (m *model) frame() {
	if m.hidden || m.crashed {
		return
	}
	newest := map[tactics.Tile]protocol.TileMode{}
	for _, c := range slices.Backward(m.tileQueue) {
		if mode, again := newest[c.Tile.Tile()]; !again {
			newest[c.Tile.Tile()] = c.Mode
		} else if mode != c.Mode {
			m.hazards[staleTile] = true
		}
		m.tiles[c.Tile.Tile()] = c.Mode
	}
	for _, c := range slices.Backward(m.unitQueue) {
		if m.sprites[c.Unit.ID] != nil {
			m.hazards[doubleSprite] = true
		}
		m.sprites[c.Unit.ID] = &sprite{at: c.Unit.Position.Tile(), motion: protocol.Idle}
	}
	walks := m.walks
	m.tileQueue, m.unitQueue, m.walks = nil, nil, nil
	for _, w := range walks {
		s := m.sprites[w.unit]
		if s == nil {
			m.hazards[deletedWalker], m.crashed = true, true
			return
		}
		w.left -= frameTime
		if w.left <= 0 {
			s.at = w.to
			m.report(protocol.UnitStopped{ID: w.unit})
			continue
		}
		m.walks = append(m.walks, w)
		if m.onWalk != nil {
			m.onWalk(w)
		}
	}
	if time.Since(m.lastBeat) >= beatTime {
		m.lastBeat, m.events = time.Now(), append(m.events, protocol.Heartbeat{})
	}
}

func (m *model) Await(limit time.Duration, done func(protocol.Event) bool) bool {
	for deadline := time.Now().Add(limit); ; {
		for len(m.events) > 0 {
			event := m.events[0]
			m.events = m.events[1:]
			if done(event) {
				return true
			}
		}
		if m.nextFrame.After(deadline) {
			time.Sleep(time.Until(deadline))
			return false
		}
		time.Sleep(time.Until(m.nextFrame))
		m.nextFrame = time.Now().Add(frameTime)
		m.frame()
	}
}

// look describes what the player sees once all is at rest.
func (m *model) look() string {
	units := map[tactics.UnitID]string{}
	for id, s := range m.sprites {
		units[id] = fmt.Sprintf("%v %d/%d", s.at, s.attack, s.health)
		if s.motion == protocol.Attack {
			m.hazards[stuckAttack] = true
		}
	}
	return fmt.Sprint(units, m.hand, m.panels, m.tiles)
}
