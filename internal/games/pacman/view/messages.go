package view

import "gamehall/pacman"

// A FrameMessage says how the screen differs from the last one that was sent.
type FrameMessage struct {
	Type   string   `json:"messagetype"`
	Frame  int      `json:"frame"`
	Actors []Triple `json:"actors"`
	Cut    bool     `json:"cut,omitempty"`
	// Eaten and Laid are indexes into the scenery's pellets.
	Eaten   []int           `json:"eaten,omitempty"`
	Laid    []int           `json:"laid,omitempty"`
	Overlay *OverlayMessage `json:"overlay,omitempty"`
	Status  *Status         `json:"status,omitempty"`
	Over    bool            `json:"over,omitempty"`
	// actors are what Actors point to, and text is the memory that PlainJSON writes in.
	actors []Item
	text   []byte
}

// A FirstMessage says how the screen differs from an empty one.
type FirstMessage struct {
	FrameMessage
	Match   string         `json:"match,omitempty"`
	Seat    int            `json:"seat"`
	Token   string         `json:"token,omitempty"`
	View    pacman.View    `json:"view"`
	Scenery SceneryMessage `json:"scenery"`
	// Name is the player's, if they gave one.
	Name string `json:"name,omitempty"`
	// Bot is set if a bot steers.
	Bot string `json:"bot,omitempty"`
	// Length is a replay's last frame.
	Length int `json:"length,omitempty"`
}

// An OverlayMessage is an [Overlay] as it is sent.
type OverlayMessage struct {
	Labels []Label  `json:"labels"`
	Icons  []Triple `json:"icons"`
	Spoken string   `json:"spoken"`
	Banner string   `json:"banner"`
}

func overlayMessage(hud *HUD) *OverlayMessage {
	o := hud.Overlay()
	return &OverlayMessage{Labels: o.Labels, Icons: triples(o.Icons), Spoken: o.Spoken, Banner: o.Banner}
}

// A SceneryMessage is a [Scenery] as it is sent.
type SceneryMessage struct {
	Walls   []Triple `json:"walls"`
	Pellets []Triple `json:"pellets"`
}

// A Triple is an [Item] as it is sent: [sprite, x, y], which is shorter than an object.
// It points to the item's fields, because copying them into it would allocate.
type Triple [3]any

func triples(items []Item) []Triple { return appendTriples(make([]Triple, 0, len(items)), items) }

func appendTriples(list []Triple, items []Item) []Triple {
	for i := range items {
		item := &items[i]
		list = append(list, Triple{&item.Sprite, &item.X, &item.Y})
	}
	return list
}
