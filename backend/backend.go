// Package backend is the card brief's own task: your code receives events from a
// browser, and issues commands that change what the browser shows.
//
// Write an [Actor], and give [ListenAndServe] a function that makes one. Each browser that
// opens the page gets its own actor, and a [Browser] to issue commands to. To test an actor
// with no browser, use a [Recorder]. docs/backend.md is a tutorial.
package backend

import (
	"gamehall/backend/protocol"
	"gamehall/tactics"
)

// An Actor is the brief's Game Actor: one browser's game.
type Actor interface {
	// ProcessMessage is called for each event, one at a time and in order. The first is an [Initialize].
	ProcessMessage(Event)
}

// The brief's five base objects. A [Browser] loads them with their drawings.
// Package protocol has the fields that only a page needs.
type (
	// A Tile is a square of the board. Get one from [Browser.LoadTile], as a literal has no drawing.
	// Its fields are for reading:
	//
	//	TileX, TileY  int // the column and the row, from 1
	//	XPos, YPos    int // the top left corner, in pixels
	//	Width, Height int
	Tile = protocol.Tile
	// A Unit stands on a tile. Get one from [Browser.LoadUnit]. Besides its drawing, it has:
	//
	//	ID             UnitID
	//	Owner          Seat
	//	Card, Name     string // "hailstone-golem" and "Hailstone Golem"
	//	Attack, Health int    // change one, and then have its label show it
	//	MaxHealth      int
	//	Keywords       tactics.Keywords
	//	Position       protocol.Position // with TileX and TileY, in a unit from a Screen
	Unit = protocol.Unit
	// A Player is what a player's panel shows:
	//
	//	Health, Mana int
	Player = protocol.Player
	// A Card is what a hand holds. Get one from [Browser.LoadCard]. Besides its drawing, it has:
	//
	//	ID         int    // yours, to tell two copies apart
	//	Card, Name string // "truestrike" and "Truestrike"
	//	Kind       string // such as "creature" or "spell"
	//	Cost       int
	//	Text       string
	//	Big        protocol.BigCard // with a creature's Attack and Health
	Card = protocol.Card
	// An EffectAnimation plays over a tile, or flies between two.
	EffectAnimation = protocol.EffectAnimation
)

// The brief's events.
type (
	// An Event is one of the types below. Tell them apart with a type switch.
	Event = protocol.Event
	// Initialize says that the browser is ready for the board. It comes once.
	Initialize = protocol.Initialize
	// Heartbeat comes every second or two, while the page is drawing.
	Heartbeat = protocol.Heartbeat
	// UnitMoving says that the unit with an ID has set off.
	UnitMoving = protocol.UnitMoving
	// UnitStopped says that the unit with an ID has arrived.
	UnitStopped = protocol.UnitStopped
	// TileClicked has the TileX and TileY of a click on a tile, or on the unit there.
	TileClicked = protocol.TileClicked
	// CardClicked has the Position of a card in the hand, from 1.
	CardClicked = protocol.CardClicked
	// EndTurnClicked is a click on the End Turn button.
	EndTurnClicked = protocol.EndTurnClicked
	// OtherClicked is a click on anything else.
	OtherClicked = protocol.OtherClicked
)

// The size of the board and of a hand.
const (
	Columns  = tactics.Columns
	Rows     = tactics.Rows
	HandSize = tactics.HandSize
)

// A UnitID tells a unit from every other on the board.
type UnitID = tactics.UnitID

// A Seat says whose a unit is. Player 1 is the person at the browser, and starts on the left.
type Seat = tactics.Seat

// The seats.
const (
	Player1 = tactics.Player1
	Player2 = tactics.Player2
)

// A Mode is how a tile or a card is drawn.
type Mode = protocol.TileMode

// The modes. A card is either Plain, or White while it is selected.
const (
	Plain = protocol.Plain
	White = protocol.White
	Red   = protocol.Red
)

// A Motion names one of a unit's animations.
type Motion = protocol.Motion

// The motions.
const (
	Idle    = protocol.Idle
	Move    = protocol.Move
	Attack  = protocol.Attack
	Hit     = protocol.Hit
	Channel = protocol.Channel
	Death   = protocol.Death
)
