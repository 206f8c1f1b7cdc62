package protocol

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"gamehall/tactics"
)

// An Event is a message from a client.
type Event interface{ isEvent() }

// The events.
type (
	// Initialize ("initalize" or "initialize") asks for the board.
	Initialize struct {
		// Queued is set by a client that plays commands in order by itself.
		Queued bool
		// CourseSpelling is set for "initalize", which the course's client sends.
		CourseSpelling bool
	}
	// Heartbeat is "heartbeat".
	Heartbeat struct{}
	// UnitMoving is "unitMoving".
	UnitMoving struct{ ID tactics.UnitID }
	// UnitStopped is "unitStopped".
	UnitStopped struct{ ID tactics.UnitID }
	// Click is "tileClicked", "cardClicked", "endTurnClicked" or "otherClicked".
	Click struct {
		On   Clicked
		Tile tactics.Tile // for OnTile
		Slot int          // for OnCard, from 1
		// Seq is the last that the client had finished showing, if it said.
		Seq *int
	}
	// Act ("action") takes an action without clicks.
	Act struct {
		Action string
		Seq    *int
	}
)

// Clicked is what a [Click] was on.
type Clicked uint8

// The things to click.
const (
	OnOther Clicked = iota
	OnTile
	OnCard
	OnEndTurn
)

func (Initialize) isEvent()  {}
func (Heartbeat) isEvent()   {}
func (UnitMoving) isEvent()  {}
func (UnitStopped) isEvent() {}
func (Click) isEvent()       {}
func (Act) isEvent()         {}

// ParseEvent reads one message. Keys and the type match in any letter case, and
// fields that the event does not use are ignored.
func ParseEvent(data []byte) (Event, error) {
	var f fields
	if json.Unmarshal(data, &f) != nil {
		return nil, errors.New("an event must be one JSON object")
	}
	var kind string
	if json.Unmarshal(f.Type, &kind) != nil {
		return nil, errors.New("an event needs a messagetype in double quotes")
	}
	event := f.event(kind)
	if f.err != nil {
		return nil, f.err
	}
	return event, nil
}

// fields stay raw so that one of the wrong type matters only if it is used.
type fields struct {
	Type                                            json.RawMessage `json:"messagetype"`
	Queued, ID, TileX, TileY, Position, Seq, Action json.RawMessage
	err                                             error
}

func (f *fields) event(kind string) Event {
	const most = 1<<31 - 1
	seq := func() *int {
		if f.Seq == nil || string(f.Seq) == "null" {
			return nil
		}
		return new(f.number(kind, "seq", f.Seq, 0, most))
	}
	switch name := strings.ToLower(kind); name {
	case "initalize", "initialize", "initialise":
		return Initialize{Queued: string(f.Queued) == "true", CourseSpelling: name == "initalize"}
	case "heartbeat":
		return Heartbeat{}
	case "unitmoving":
		return UnitMoving{tactics.UnitID(f.number(kind, "id", f.ID, 0, most))}
	case "unitstopped":
		return UnitStopped{tactics.UnitID(f.number(kind, "id", f.ID, 0, most))}
	case "tileclicked":
		column, row := f.number(kind, "tilex", f.TileX, 1, tactics.Columns), f.number(kind, "tiley", f.TileY, 1, tactics.Rows)
		return Click{On: OnTile, Tile: tactics.TileAt(column-1, row-1), Seq: seq()}
	case "cardclicked":
		return Click{On: OnCard, Slot: f.number(kind, "position", f.Position, 1, tactics.HandSize), Seq: seq()}
	case "endturnclicked":
		return Click{On: OnEndTurn, Seq: seq()}
	case "otherclicked":
		return Click{On: OnOther, Seq: seq()}
	case "action":
		act := Act{Seq: seq()}
		if json.Unmarshal(f.Action, &act.Action) != nil {
			f.err = errors.New(`action needs an action, such as "move b3 d3"`)
		}
		return act
	default:
		f.err = fmt.Errorf("unknown event %.40q", kind)
		return nil
	}
}

func (f *fields) number(kind, key string, raw json.RawMessage, least, most int) int {
	var n *float64
	if json.Unmarshal(raw, &n) == nil && n != nil && float64(least) <= *n && *n <= float64(most) && *n == float64(int(*n)) {
		return int(*n)
	}
	if f.err == nil {
		f.err = fmt.Errorf("%s needs %s, a whole number from %d to %d", kind, key, least, most)
	}
	return least
}
