package view

import (
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// A FrameMessage says how the screen differs from the last one that was sent.
type FrameMessage struct {
	Type   string   `json:"messagetype"`
	Frame  int      `json:"frame"`
	Actors []Triple `json:"actors"`
	Cut    bool     `json:"cut,omitempty"`
	// Scenery replaces the last one, with none of its pellets laid.
	Scenery *SceneryMessage `json:"scenery,omitempty"`
	// Eaten and Laid are indexes into the scenery's pellets.
	Eaten   []int           `json:"eaten,omitempty"`
	Laid    []int           `json:"laid,omitempty"`
	Overlay *OverlayMessage `json:"overlay,omitempty"`
	Status  *Status         `json:"status,omitempty"`
	Over    bool            `json:"over,omitempty"`
	// Steering is the way that Pac-Man faces, the way that he wants to go, and the frame of the last key.
	Steering *Steering `json:"steering,omitempty"`
}

// A FirstMessage says how the screen differs from an empty one.
type FirstMessage struct {
	FrameMessage
	Match string      `json:"match,omitempty"`
	Seat  int         `json:"seat"`
	Token string      `json:"token,omitempty"`
	View  pacman.View `json:"view"`
	// Name is the player's, if they gave one.
	Name string `json:"name,omitempty"`
	// Bot is set if a bot steers.
	Bot string `json:"bot,omitempty"`
	// PacMan is set if the bot steers the ghosts instead, and names the one that plays him.
	PacMan string `json:"pacman,omitempty"`
	// Config is the hash of the maze, and Practice is set if the game sets no high score.
	Config   string `json:"config,omitempty"`
	Practice bool   `json:"practice,omitempty"`
	// Stopped is set for the replay of a game that was not played out.
	Stopped bool `json:"stopped,omitempty"`
	// Length is a replay's last frame.
	Length int `json:"length,omitempty"`
}

// An OverlayMessage is an [Overlay] as it is sent.
type OverlayMessage struct {
	Labels []Label  `json:"labels"`
	Icons  []Triple `json:"icons"`
	Spoken string   `json:"spoken"`
	Banner string   `json:"banner"`
	Score  int      `json:"score"`
	Lives  int      `json:"lives"`
	Level  int      `json:"level"`
	Levels int      `json:"levels"`
	// Speed is Pac-Man's, in thousandths of a pixel a frame.
	Speed entity.Distance `json:"speed"`
	// Bonus is the points for the ghost that was eaten last.
	Bonus int `json:"bonus"`
}

// Steering is what a page needs, besides Pac-Man's place, to work out where he goes next.
type Steering struct {
	Facing entity.Direction `json:"facing"`
	Wanted entity.Direction `json:"wanted"`
	// KeyFrame is the frame that the player gave with the last key that has been heard.
	KeyFrame int `json:"keyFrame"`
}

func overlayMessage(now *Moment, stage Stage) *OverlayMessage {
	o := now.HUD.Overlay(stage)
	s := &now.State
	return &OverlayMessage{
		Labels: o.Labels, Icons: triples(o.Icons), Spoken: o.Spoken, Banner: o.Banner,
		Score: s.Score(), Lives: s.Lives(), Level: s.LevelNumber(), Levels: s.Setup().LevelCount(), Speed: s.Pace(), Bonus: s.LastBonus(),
	}
}

// A Triple is an [Item] as it is sent: [sprite, x, y], which is shorter than an object.
type Triple [3]any

func triples(items []Item) []Triple {
	list := make([]Triple, len(items))
	for i, item := range items {
		list[i] = Triple{item.Sprite, item.X, item.Y}
	}
	return list
}
