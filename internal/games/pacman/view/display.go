package view

import "gamehall/pacman"

// Status is whether a game's frames are running.
type Status struct {
	Paused bool `json:"paused"`
	// Countdown runs down to 0 before a paused game goes on.
	Countdown int `json:"countdown"`
	// Trouble says why the server paused the game itself.
	Trouble string `json:"trouble,omitempty"`
}

// A Moment is all that a display shows of a game at one time.
type Moment struct {
	State  pacman.State
	HUD    HUD
	Status Status
}

// A Display remembers what one client shows, so that it can be sent only what changes.
type Display struct {
	scenery *Scenery
	pellets pacman.CellSet
	phase   pacman.Phase
	hud     HUD
	status  Status
	// actors and message are used again for each frame.
	actors  []Item
	message FrameMessage
}

// NewDisplay returns a display, and the message that makes an empty one show a moment.
func NewDisplay(scenery *Scenery, now *Moment) (*Display, FirstMessage) {
	d := &Display{scenery: scenery, phase: now.State.Phase()}
	d.message.Actors = []Triple{}
	first := FirstMessage{FrameMessage: *d.Change(now), View: now.State.View()}
	first.Type = "view"
	first.Scenery = SceneryMessage{Walls: triples(scenery.Walls), Pellets: triples(scenery.Pellets)}
	first.Overlay = overlayMessage(&now.HUD)
	first.Status = new(now.Status)
	return d, first
}

// Change returns the message that makes the display show a moment. The message is
// good until the next change.
func (d *Display) Change(now *Moment) *FrameMessage {
	phase := now.State.Phase()
	d.actors = AppendActors(d.actors[:0], &now.State)
	m := &d.message
	*m = FrameMessage{
		Type:   "frame",
		Frame:  now.State.FrameNumber(),
		Actors: appendTriples(m.Actors[:0], d.actors),
		Cut:    Cut(d.phase, phase),
		Over:   phase.Ended(),
	}
	d.phase = phase
	if pellets := now.State.Pellets(); pellets != d.pellets {
		m.Eaten = d.scenery.Among(d.pellets, pellets)
		m.Laid = d.scenery.Among(pellets, d.pellets)
		d.pellets = pellets
	}
	if d.hud != now.HUD {
		d.hud = now.HUD
		m.Overlay = overlayMessage(&d.hud)
	}
	if d.status != now.Status {
		d.status = now.Status
		m.Status = &d.status
	}
	return m
}
