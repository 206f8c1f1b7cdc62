package view

import "gamehall/pacman"

// Status is whether a game's frames are running.
type Status struct {
	Paused bool `json:"paused"`
	// Countdown runs down to 0 before a paused game goes on.
	Countdown int `json:"countdown"`
	// Trouble says why the server paused the game itself.
	Trouble string `json:"trouble,omitempty"`
	// Slowdown is how many times slower than usual the frames come, in practice. It is 0 for not at all.
	Slowdown int `json:"slowdown,omitempty"`
}

// A Moment is all that a display shows of a game at one time.
type Moment struct {
	State  pacman.State
	HUD    HUD
	Status Status
	// KeyFrame is the frame that came with the player's last key.
	KeyFrame int
}

func (m *Moment) steering() Steering {
	return Steering{m.State.PacMan().Facing, m.State.Wanted(), m.KeyFrame}
}

// A Display remembers what one client shows, so that it can be sent only what changes.
type Display struct {
	scenery  *Scenery
	pellets  pacman.CellSet
	phase    pacman.Phase
	hud      HUD
	level    int
	status   Status
	steering Steering
}

// First returns the message that makes an empty display show a moment, and the display that has been sent it.
func First(now *Moment) (*FirstMessage, Display) {
	scenery := SceneryOf(now.State.Maze())
	display := Display{scenery: scenery, phase: now.State.Phase()}
	first := &FirstMessage{FrameMessage: *display.Change(now), View: now.State.View()}
	first.Type = "view"
	first.Scenery = scenery.Message()
	first.Overlay = overlayMessage(now, scenery.Stage)
	first.Steering = new(now.steering())
	first.Status = new(now.Status)
	return first, display
}

// Change returns the message that makes the display show a moment.
func (d *Display) Change(now *Moment) *FrameMessage {
	phase := now.State.Phase()
	m := &FrameMessage{
		Type:   "frame",
		Frame:  now.State.FrameNumber(),
		Actors: triples(Actors(&now.State)),
		Cut:    Cut(d.phase, phase),
		Over:   phase.Ended(),
	}
	d.phase = phase
	if maze := now.State.Maze(); maze != d.scenery.Maze {
		d.scenery = SceneryOf(maze)
		d.pellets = pacman.CellSet{}
		m.Scenery = d.scenery.Message()
	}
	if steering := now.steering(); steering != d.steering {
		d.steering = steering
		m.Steering = new(steering)
	}
	if pellets := now.State.Pellets(); pellets != d.pellets {
		m.Eaten = d.scenery.Among(d.pellets, pellets)
		m.Laid = d.scenery.Among(pellets, d.pellets)
		d.pellets = pellets
	}
	if d.hud != now.HUD || d.level != now.State.LevelNumber() {
		d.hud = now.HUD
		d.level = now.State.LevelNumber()
		m.Overlay = overlayMessage(now, d.scenery.Stage)
	}
	if d.status != now.Status {
		d.status = now.Status
		m.Status = new(now.Status)
	}
	return m
}
