package server

import (
	"encoding/json"

	lru "github.com/hashicorp/golang-lru/v2"

	screen "gamehall/internal/games/pacman/view"
	"gamehall/internal/match"
	"gamehall/internal/scribe"
	"gamehall/pacman"
)

// A frameMessage is how the screen differs from the last one sent.
type frameMessage struct {
	Type   string        `json:"messagetype"`
	Frame  int           `json:"frame"`
	Actors []screen.Item `json:"actors"`
	Cut    bool          `json:"cut,omitempty"`
	// Eaten and Laid are indexes into the scenery's pellets.
	Eaten   []int           `json:"eaten,omitempty"`
	Laid    []int           `json:"laid,omitempty"`
	Overlay *screen.Overlay `json:"overlay,omitempty"`
	Status  *match.Status   `json:"status,omitempty"`
	Over    bool            `json:"over,omitempty"`
}

// Write gives what marshalling the message would.
func (m *frameMessage) Write(to *scribe.Scribe) {
	item := func(i *screen.Item) { i.Write(to) }
	to.Open("", '{').String("messagetype", m.Type).Int("frame", m.Frame)
	if scribe.List(to, "actors", m.Actors, item); m.Cut {
		to.Bool("cut", true)
	}
	if len(m.Eaten) > 0 {
		scribe.List(to, "eaten", m.Eaten, func(i *int) { to.Int("", *i) })
	}
	if len(m.Laid) > 0 {
		to.Any("laid", m.Laid)
	}
	if m.Overlay != nil {
		scribe.List(to.Open("overlay", '{'), "labels", m.Overlay.Labels, func(l *screen.Label) {
			to.Open("", '{').String("text", l.Text).Int("x", l.X).Int("y", l.Y).String("colour", l.Colour).Close('}')
		})
		scribe.List(to, "icons", m.Overlay.Icons, item).String("spoken", m.Overlay.Spoken).String("banner", m.Overlay.Banner).Close('}')
	}
	if m.Status != nil {
		to.Any("status", m.Status)
	}
	if m.Over {
		to.Bool("over", true)
	}
	to.Close('}')
}

// A viewMessage is the first, which differs from an empty screen.
type viewMessage struct {
	frameMessage
	Match   string          `json:"match,omitempty"`
	Seat    int             `json:"seat"`
	Token   string          `json:"token,omitempty"`
	View    pacman.View     `json:"view"`
	Scenery json.RawMessage `json:"scenery"`
	// Bot is set if a bot steers.
	Bot string `json:"bot,omitempty"`
	// Length is a replay's last frame.
	Length int `json:"length,omitempty"`
}

// A scenery is a maze's, described once for all its games.
type scenery struct {
	*screen.Scenery
	json []byte
}

type sceneries struct {
	byMaze *lru.Cache[*pacman.Maze, scenery]
}

func newSceneries() sceneries {
	const kept = 64
	byMaze, _ := lru.New[*pacman.Maze, scenery](kept) // fails only for a size under 1
	return sceneries{byMaze}
}

// A display is what one client of Pac-Man shows.
type display struct {
	scenery *screen.Scenery
	pellets pacman.CellSet
	phase   pacman.Phase
	hud     screen.HUD
	status  match.Status
	// message is written over for each frame, and actors has room for the usual five.
	message frameMessage
	actors  [5]screen.Item
}

// start returns the message that makes an empty display show a moment.
func (d *display) start(s sceneries, now *match.PacManMoment) viewMessage {
	maze := now.State.Setup().Maze()
	known, ok := s.byMaze.Get(maze)
	if !ok {
		known.Scenery = screen.SceneryOf(maze)
		known.json, _ = json.Marshal(known.Scenery) // names and numbers always marshal
		s.byMaze.Add(maze, known)
	}
	d.scenery, d.phase, d.message.Actors = known.Scenery, now.State.Phase(), d.actors[:0]
	first := viewMessage{frameMessage: *d.change(now), View: now.State.View(), Scenery: known.json}
	first.Type, first.Overlay, first.Status = "view", new(d.hud.Overlay()), &d.status
	return first
}

// change returns the message that makes the display show a moment. It is good until the next change.
func (d *display) change(now *match.PacManMoment) *frameMessage {
	m, phase := &d.message, now.State.Phase()
	*m = frameMessage{
		Type: "frame", Frame: now.State.FrameNumber(), Actors: screen.AppendActors(m.Actors[:0], &now.State),
		Cut: screen.Cut(d.phase, phase), Over: phase.Ended(),
	}
	d.phase = phase
	if pellets := now.State.Pellets(); pellets != d.pellets {
		m.Eaten, m.Laid, d.pellets = d.scenery.Among(d.pellets, pellets), d.scenery.Among(pellets, d.pellets), pellets
	}
	if d.hud != now.HUD {
		d.hud, m.Overlay = now.HUD, new(now.HUD.Overlay())
	}
	if d.status != now.Status {
		d.status, m.Status = now.Status, &d.status
	}
	return m
}
