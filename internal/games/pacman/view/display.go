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

// NewDisplay returns a display that has been sent the [First] message of a moment.
func NewDisplay(scenery *Scenery, now *Moment) Display {
	return Display{
		scenery: scenery, pellets: now.State.Pellets(), phase: now.State.Phase(),
		hud: now.HUD, level: now.State.LevelNumber(), status: now.Status, steering: now.steering(),
	}
}

// First returns the message that makes an empty display show a moment.
func First(scenery *Scenery, now *Moment) *FirstMessage {
	first := &FirstMessage{View: now.State.View()}
	empty := Display{scenery: scenery, phase: now.State.Phase()}
	empty.Change(now, &first.FrameMessage)
	first.Type = "view"
	first.Scenery = scenery.Message()
	first.Overlay = overlayMessage(now, scenery.Stage)
	first.Steering = new(now.steering())
	first.Status = new(now.Status)
	return first
}

// Change fills in the message that makes the display show a moment. It uses the
// memory of whatever the message held before.
func (d *Display) Change(now *Moment, m *FrameMessage) {
	phase := now.State.Phase()
	actors := AppendActors(m.actors[:0], &now.State)
	*m = FrameMessage{
		Type:   "frame",
		Frame:  now.State.FrameNumber(),
		Actors: appendTriples(m.Actors[:0], actors),
		Cut:    Cut(d.phase, phase),
		Over:   phase.Ended(),
		actors: actors,
		text:   m.text,
	}
	if m.Actors == nil {
		m.Actors = []Triple{} // which is sent as [] and not as null
	}
	d.phase = phase
	if maze := now.State.Maze(); maze != d.scenery.Maze {
		d.scenery = SceneryOf(maze)
		d.pellets = pacman.CellSet{}
		m.Scenery = d.scenery.Message()
	}
	if steering := now.steering(); steering != d.steering {
		d.steering = steering
		m.steering = steering
		m.Steering = &m.steering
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
}
