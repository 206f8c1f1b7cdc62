// Package protocol is the card game's messages on /gamews: the events that a
// client sends and the commands that it gets. A back end of your own needs only
// package backend, which gives these their names from the brief.
//
// Three kinds of client share it: ours, one written from the course's brief,
// and the course's own. So a command carries the union of the fields that they
// read, and an event is accepted in every spelling.
package protocol

import "gamehall/tactics"

// A Tile is a square of the board on a stage of 1920 by 1080 pixels.
type Tile struct {
	Textures []string `json:"tileTextures"` // by TileMode
	Position
	Width  int `json:"width"`
	Height int `json:"height"`
}

// A Position is a tile's top left corner, and its column and row from 1.
type Position struct {
	XPos  int `json:"xpos"`
	YPos  int `json:"ypos"`
	TileX int `json:"tilex"`
	TileY int `json:"tiley"`
}

// TileSize is the width and height of a tile on the stage.
const TileSize = 115

// PositionOf returns where a tile is on the stage.
func PositionOf(t tactics.Tile) Position {
	column := t.Column() + 1
	row := t.Row() + 1
	return Position{290 + 120*column, 160 + 120*row, column, row}
}

// Tile returns the board's tile at the position.
func (p Position) Tile() tactics.Tile { return tactics.TileAt(p.TileX-1, p.TileY-1) }

// A TileMode is how a tile is lit.
type TileMode int

// The tile modes.
const (
	Plain TileMode = iota
	White          // a move, a summon or a friendly target
	Red            // an enemy
)

// A Unit is a unit's state and its looks.
type Unit struct {
	tactics.Unit
	Name      string   `json:"name"`
	Animation Motion   `json:"animation"`
	Position  Position `json:"position"`
	Figure
}

// A Figure is how a unit looks.
type Figure struct {
	Animations Animations `json:"animations"`
	Correction Correction `json:"correction"`
}

// A Motion names one of a unit's animations.
type Motion string

// The motions.
const (
	Idle    Motion = "idle"
	Death   Motion = "death"
	Attack  Motion = "attack"
	Move    Motion = "move"
	Channel Motion = "channel"
	Hit     Motion = "hit"
)

// Animations are a unit's frames, and the run of them for each motion.
type Animations struct {
	AllFrames []string  `json:"allFrames"`
	Idle      Animation `json:"idle"`
	Death     Animation `json:"death"`
	Attack    Animation `json:"attack"`
	Move      Animation `json:"move"`
	Channel   Animation `json:"channel"`
	Hit       Animation `json:"hit"`
}

// Of returns the animation for a motion.
func (a *Animations) Of(m Motion) *Animation {
	switch m {
	case Death:
		return &a.Death
	case Attack:
		return &a.Attack
	case Move:
		return &a.Move
	case Channel:
		return &a.Channel
	case Hit:
		return &a.Hit
	default:
		return &a.Idle
	}
}

// An Animation is a run of frames.
type Animation struct {
	Frames [2]int `json:"frameStartEndIndices"`
	FPS    int    `json:"fps"`
	Loop   bool   `json:"loop"`
}

// A Correction fits an image to a tile.
type Correction struct {
	ImgWidth       float64 `json:"imgWidth"`
	ImgHeight      float64 `json:"imgHeight"`
	Scale          float64 `json:"scale"`
	OffsetX        float64 `json:"offsetX"`
	OffsetY        float64 `json:"offsetY"`
	SpriteTopLeftX float64 `json:"spriteTopLeftX"`
	SpriteTopLeftY float64 `json:"spriteTopLeftY"`
	Reflected      bool    `json:"reflected"`
}

// A Player is what stands on a player's panel.
type Player struct {
	Health int `json:"health"`
	Mana   int `json:"mana"`
}

// A Card is a card's facts and its looks.
type Card struct {
	// Card is the card's id in its set. ID tells one copy of it from every other card.
	ID       int      `json:"id"`
	Card     string   `json:"card"`
	Name     string   `json:"cardname"`
	Kind     string   `json:"kind"`
	Cost     int      `json:"manacost"`
	Text     string   `json:"text"`
	Textures []string `json:"cardTextures"`
	Mini     MiniCard `json:"miniCard"`
	Big      BigCard  `json:"bigCard"`
	// Summons are the ids of the cards that this one's text names.
	Summons []string `json:"summons,omitempty"`
}

// A MiniCard is a card in the hand.
type MiniCard struct {
	Textures []string `json:"cardTextures"` // plain, then selected
	Frames   []string `json:"animationFrames"`
	Index    int      `json:"index"`
}

// A BigCard is a card's preview. A spell's attack and health are -1.
type BigCard struct {
	Textures []string `json:"cardTextures"`
	Rows     []string `json:"rulesTextRows"`
	Attack   int      `json:"attack"`
	Health   int      `json:"health"`
}

// An EffectAnimation plays over a tile, or flies between two.
type EffectAnimation struct {
	Name       Effect     `json:"name"`
	Textures   []string   `json:"animationTextures"`
	Correction Correction `json:"correction"`
	FPS        int        `json:"fps"`
}

// An Effect names an [EffectAnimation].
type Effect string

// The effects.
const (
	SummonEffect     Effect = "summon"
	BuffEffect       Effect = "buff"
	DamageEffect     Effect = "damage"
	DestroyEffect    Effect = "destroy"
	HealEffect       Effect = "heal"
	StunEffect       Effect = "stun"
	CastEffect       Effect = "cast"
	ProjectileEffect Effect = "projectile"
)

// Effects lists every effect.
var Effects = []Effect{SummonEffect, BuffEffect, DamageEffect, DestroyEffect, HealEffect, StunEffect, CastEffect, ProjectileEffect}
