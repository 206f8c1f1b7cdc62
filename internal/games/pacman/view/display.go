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

// A FrameMessage says how the screen differs from the last one that was sent.
type FrameMessage struct {
	Type   string `json:"messagetype"`
	Frame  int    `json:"frame"`
	Actors []Item `json:"actors"`
	Cut    bool   `json:"cut,omitempty"`
	// Eaten and Laid are indexes into the scenery's pellets.
	Eaten   []int    `json:"eaten,omitempty"`
	Laid    []int    `json:"laid,omitempty"`
	Overlay *Overlay `json:"overlay,omitempty"`
	Status  *Status  `json:"status,omitempty"`
	Over    bool     `json:"over,omitempty"`
}

// A FirstMessage says how the screen differs from an empty one.
type FirstMessage struct {
	FrameMessage
	Match   string      `json:"match,omitempty"`
	Seat    int         `json:"seat"`
	Token   string      `json:"token,omitempty"`
	View    pacman.View `json:"view"`
	Scenery *Scenery    `json:"scenery"`
	// Bot is set if a bot steers.
	Bot string `json:"bot,omitempty"`
	// Length is a replay's last frame.
	Length int `json:"length,omitempty"`
}

// A Display remembers what one client shows, so that it can be sent only what changes.
type Display struct {
	scenery *Scenery
	pellets pacman.CellSet
	phase   pacman.Phase
	hud     HUD
	status  Status
	// message is used again for each frame.
	message FrameMessage
}

// NewDisplay returns a display, and the message that makes an empty one show a moment.
func NewDisplay(scenery *Scenery, now *Moment) (*Display, FirstMessage) {
	d := &Display{scenery: scenery, phase: now.State.Phase()}
	d.message.Actors = []Item{}
	first := FirstMessage{FrameMessage: *d.Change(now), View: now.State.View(), Scenery: scenery}
	first.Type = "view"
	first.Overlay = new(now.HUD.Overlay())
	first.Status = new(now.Status)
	return d, first
}

// Change returns the message that makes the display show a moment. The message is
// good until the next change.
func (d *Display) Change(now *Moment) *FrameMessage {
	phase := now.State.Phase()
	m := &d.message
	*m = FrameMessage{
		Type:   "frame",
		Frame:  now.State.FrameNumber(),
		Actors: AppendActors(m.Actors[:0], &now.State),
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
		m.Overlay = new(d.hud.Overlay())
	}
	if d.status != now.Status {
		d.status = now.Status
		m.Status = &d.status
	}
	return m
}
