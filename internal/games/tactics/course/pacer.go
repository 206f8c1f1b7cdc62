// Package course reads the course's project, and paces the clients that act on each
// command as it arrives: the course's own, and any written from its brief.
package course

import (
	"maps"
	"slices"
	"time"

	"gamehall/backend/protocol"
	"gamehall/tactics"
)

// A Link is a connection to one client.
type Link interface {
	Send(protocol.Command)
	// Await reads events for a time, or until done accepts one, and reports
	// whether it did. Clicks that arrive meanwhile are dropped.
	Await(limit time.Duration, done func(protocol.Event) bool) bool
}

// Traits are what a client needs beyond being sent commands at a watchable pace.
type Traits struct {
	// Defers is set for a client that draws tiles and units at its next frame,
	// last first, and runs all else at once.
	Defers bool
	// Reports is set for a client that is known to send unitStopped. Any other is
	// waited for too, but only until one wait runs out.
	Reports bool
	// RowFirst is set for a client that ignores yfirst.
	RowFirst bool
	// NoticeWidth is how many characters a notification holds; 0 means any number.
	NoticeWidth int
}

const (
	walkPerTile  = time.Second
	replyTimeout = 3 * time.Second
	// longestWalk is a flight from corner to corner, with time to spare.
	longestWalk = (tactics.Columns+tactics.Rows)*walkPerTile + replyTimeout
	// Some of the course's animations run for seconds, which drags.
	longestAnimation = 1200 * time.Millisecond
)

// A Pacer sends one client its commands one at a time, each when it is safe.
type Pacer struct {
	link   Link
	traits Traits

	// What the client has been sent.
	units map[tactics.UnitID]protocol.Unit
	hand  map[int]protocol.DrawCard
	// What it may not have drawn yet.
	newUnits []tactics.UnitID
	newTiles []protocol.Position

	// walking is the unit whose unitStopped is awaited, if there is one.
	walking *tactics.UnitID
	// stalled is set when a client that reports has stopped, as in a hidden tab.
	stalled bool
	// neverReports is set when a client seems never to send unitStopped.
	neverReports bool
	// notBefore is when the last command has shown for long enough.
	notBefore time.Time
}

// NewPacer returns a pacer for a client that has drawn nothing yet.
func NewPacer(link Link, traits Traits) *Pacer {
	return &Pacer{link: link, traits: traits, units: map[tactics.UnitID]protocol.Unit{}, hand: map[int]protocol.DrawCard{}}
}

// Play sends commands, and returns when the last has been sent. While the
// client is [Pacer.Stalled] they are dropped.
func (p *Pacer) Play(commands []protocol.Command) {
	for _, c := range commands {
		if p.stalled {
			return
		}
		p.play(c)
	}
}

// Stalled reports whether the client has stopped drawing, so that its board is out of date.
func (p *Pacer) Stalled() bool { return p.stalled }

// Hear takes an event that came between plays, and reports whether a stalled
// client is back and must now be sent the whole board.
func (p *Pacer) Hear(event protocol.Event) (redraw bool) {
	p.stopped(event)
	if _, beat := event.(protocol.Heartbeat); !beat || !p.stalled {
		return false
	}
	// Deleting a unit that is still walking would break the client for good.
	if p.walking != nil && !p.waitForWalk() {
		return false
	}
	p.stalled = false
	p.walking = nil
	p.newUnits = nil
	p.newTiles = nil
	return true
}

// waitForWalk reports whether the awaited walk is over: either the client says
// so, or it has been drawing for longer than any walk takes.
func (p *Pacer) waitForWalk() bool {
	lastBeat := time.Now()
	steady := true
	stopped := p.link.Await(longestWalk, func(event protocol.Event) bool {
		if _, beat := event.(protocol.Heartbeat); beat {
			steady = steady && time.Since(lastBeat) <= replyTimeout
			lastBeat = time.Now()
		}
		return p.stopped(event)
	})
	return stopped || steady && time.Since(lastBeat) <= replyTimeout
}

// stopped reports whether an event ends the awaited walk.
func (p *Pacer) stopped(event protocol.Event) bool {
	stop, ok := event.(protocol.UnitStopped)
	if !ok || p.walking == nil || stop.ID != *p.walking {
		return false
	}
	if p.neverReports && p.traits.Defers {
		p.stalled = true // it was only slow, and may have lost what was sent meanwhile
	}
	p.walking = nil
	p.neverReports = false
	p.traits.Reports = true
	return true
}

func (p *Pacer) play(command protocol.Command) {
	switch c := command.(type) {
	case protocol.ResetBoard:
		p.clear()
	case protocol.DrawTile:
		if slices.Contains(p.newTiles, c.Tile.Position) {
			p.barrier()
		}
		p.newTiles = append(p.newTiles, c.Tile.Position)
		p.send(c)
	case protocol.DrawUnit:
		if p.send(c) {
			p.units[c.Unit.ID] = c.Unit
			p.newUnits = append(p.newUnits, c.Unit.ID)
		}
	case protocol.SetUnitAttack:
		p.sendFor(c.Unit, c)
	case protocol.SetUnitHealth:
		p.sendFor(c.Unit, c)
	case protocol.DeleteUnit:
		if p.sendFor(c.Unit, c) {
			delete(p.units, c.Unit.ID)
		}
	case protocol.MoveUnit:
		p.move(c)
	case protocol.PlayUnitAnimation:
		p.animate(c)
	case protocol.DrawCard:
		if p.send(c) {
			p.hand[c.Position] = c
		}
	case protocol.DeleteCard:
		p.deleteCard(c)
	case protocol.Notify:
		c.Text = shorten(c, p.traits.NoticeWidth)
		p.send(c)
	case protocol.SetPlayer, protocol.PlayEffect, protocol.DrawProjectile:
		p.send(c)
	default: // only our own client knows the rest
	}
}

// send waits out the last command's time, and reports whether this one went.
func (p *Pacer) send(c protocol.Command) bool {
	if wait := time.Until(p.notBefore); wait > 0 {
		p.link.Await(wait, func(event protocol.Event) bool {
			p.stopped(event)
			return false
		})
	}
	if p.stalled {
		return false
	}
	p.link.Send(c)
	p.notBefore = time.Now().Add(time.Duration(c.Header().Millis) * time.Millisecond)
	return true
}

// sendFor sends a command that needs its unit to have been drawn.
func (p *Pacer) sendFor(u protocol.Unit, c protocol.Command) bool {
	if slices.Contains(p.newUnits, u.ID) {
		p.barrier()
	}
	return p.send(c)
}

// barrier returns once the client has drawn all that it was sent. A move of no
// distance is the one command that it answers, and it does so after the rest.
func (p *Pacer) barrier() {
	p.newUnits = nil
	p.newTiles = nil
	if !p.traits.Defers || p.neverReports || len(p.units) == 0 {
		return
	}
	u := p.units[slices.Min(slices.Collect(maps.Keys(p.units)))]
	if p.send(protocol.MoveUnit{Head: protocol.Head{Type: "moveUnitToTile"}, Unit: u, UnitID: u.ID, Tile: tileAt(u.Position)}) {
		p.awaitStop(u.ID, replyTimeout)
	}
}

func tileAt(at protocol.Position) protocol.Tile {
	return protocol.Tile{Textures: []string{}, Position: at, Width: protocol.TileSize, Height: protocol.TileSize}
}

func (p *Pacer) move(c protocol.MoveUnit) {
	from := c.Unit.Position.Tile()
	to := c.Tile.Tile()
	if c.YFirst && p.traits.RowFirst { // such a client is sent to the corner first
		from = tactics.TileAt(from.Column(), to.Row())
		toCorner := c
		toCorner.YFirst = false
		toCorner.Tile.Position = protocol.PositionOf(from)
		p.move(toCorner)
		c.Unit.Position = toCorner.Tile.Position
	}
	if !p.send(c) {
		return
	}
	c.Unit.Position = c.Tile.Position
	c.Unit.At = to
	p.units[c.UnitID] = c.Unit
	if !p.neverReports {
		p.awaitStop(c.UnitID, time.Duration(from.Steps(to))*walkPerTile+replyTimeout)
	}
}

func (p *Pacer) awaitStop(id tactics.UnitID, limit time.Duration) {
	p.walking = &id
	p.notBefore = time.Time{}
	if !p.link.Await(limit, p.stopped) {
		p.stalled = p.traits.Reports
		p.neverReports = !p.traits.Reports
	}
}

// animate returns the unit to idle afterwards, or it would stay on its last frame.
func (p *Pacer) animate(c protocol.PlayUnitAnimation) {
	motion := c.Unit.Animation
	if run := c.Unit.Animations.Of(motion); run.FPS > 0 && motion != protocol.Channel {
		length := time.Duration(run.Frames[1]-run.Frames[0]+1) * time.Second / time.Duration(run.FPS)
		c.Millis = int(min(length, longestAnimation).Milliseconds())
	}
	if !p.sendFor(c.Unit, c) || motion == protocol.Death {
		return
	}
	idle := c.Unit.Animations.Idle
	c.Unit.Animation = protocol.Idle
	c.Millis = 0
	c.Towards = nil
	c.StartFrame = idle.Frames[0]
	c.EndFrame = idle.Frames[1]
	c.Loop = idle.Loop
	p.send(c)
}

// clear deletes the units, as drawing one twice leaves the first sprite behind.
func (p *Pacer) clear() {
	if len(p.newUnits)+len(p.newTiles) > 0 {
		p.barrier()
	}
	for _, id := range slices.Sorted(maps.Keys(p.units)) {
		p.play(protocol.DeleteUnit{Head: protocol.Head{Type: "deleteUnit"}, Unit: p.units[id]})
	}
	for slot := tactics.HandSize; slot > 0; slot-- {
		if _, held := p.hand[slot]; held {
			p.deleteCard(protocol.DeleteCard{Head: protocol.Head{Type: "deleteCard"}, Position: slot})
		}
	}
}

// deleteCard takes the next card away meanwhile, as deleting a slot breaks the
// one after it in the course's 2021 client.
func (p *Pacer) deleteCard(c protocol.DeleteCard) {
	next, held := p.hand[c.Position+1]
	breaksNext := held && p.traits.Defers
	if breaksNext {
		p.deleteCard(protocol.DeleteCard{Head: c.Head, Position: next.Position})
	}
	if p.send(c) {
		delete(p.hand, c.Position)
	}
	if breaksNext {
		p.play(next)
	}
}
