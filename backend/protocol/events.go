package protocol

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"gamehall/tactics"
)

// An Event is a message from a client.
type Event interface{ isEvent() }

// The events of the brief.
type (
	// Heartbeat ("heartbeat") says that the client is drawing.
	Heartbeat struct{}
	// UnitMoving ("unitMoving") says that a unit has set off.
	UnitMoving struct{ ID tactics.UnitID }
	// UnitStopped ("unitStopped") says that a unit has arrived.
	UnitStopped struct{ ID tactics.UnitID }
	// TileClicked is "tileClicked". Columns and rows count from 1.
	TileClicked struct {
		Click
		TileX, TileY int
	}
	// CardClicked is "cardClicked". Positions in the hand count from 1.
	CardClicked struct {
		Click
		Position int
	}
	// EndTurnClicked is "endTurnClicked".
	EndTurnClicked struct{ Click }
	// OtherClicked ("otherClicked") is a click on anything else.
	OtherClicked struct{ Click }
)

// Tile returns the board's tile that was clicked.
func (e TileClicked) Tile() tactics.Tile { return tactics.TileAt(e.TileX-1, e.TileY-1) }

// A Click is what every click has.
type Click struct {
	// Seq is the last that the client had finished showing, if it said.
	Seq *int
}

// The events that the brief does not have.
type (
	// Initialize ("initalize" or "initialize") asks for the board.
	Initialize struct {
		// Queued is set by a client that plays commands in order by itself.
		Queued bool
		// Lean is set by a queued client that wants each batch as a [LeanBatch].
		Lean bool
		// Log and Presence are set by a queued client that wants [SetLog] and [Presence].
		Log, Presence bool
		// CourseSpelling is set for "initalize", which the course's client sends.
		CourseSpelling bool
	}
	// Act ("action") takes an action without clicks.
	Act struct {
		Action string
		Seq    *int
	}
)

func (Heartbeat) isEvent()      {}
func (UnitMoving) isEvent()     {}
func (UnitStopped) isEvent()    {}
func (TileClicked) isEvent()    {}
func (CardClicked) isEvent()    {}
func (EndTurnClicked) isEvent() {}
func (OtherClicked) isEvent()   {}
func (Initialize) isEvent()     {}
func (Act) isEvent()            {}

// ParseEvent reads one message. Keys and the type match in any letter case, and
// fields that the event does not use are ignored.
func ParseEvent(data []byte) (Event, error) {
	var r eventReader
	if json.Unmarshal(data, &r.fields) != nil {
		return nil, errors.New("an event must be one JSON object")
	}
	if json.Unmarshal(r.fields.Type, &r.kind) != nil {
		return nil, errors.New("an event needs a messagetype in double quotes")
	}
	event := r.event()
	if r.err != nil {
		return nil, r.err
	}
	return event, nil
}

// An eventReader reads one event's fields, and keeps the first error.
type eventReader struct {
	// The fields stay raw, so that one of the wrong type matters only if it is used.
	fields struct {
		Type                                    json.RawMessage `json:"messagetype"`
		Queued, Lean, Log, Presence             json.RawMessage
		ID, TileX, TileY, Position, Seq, Action json.RawMessage
	}
	kind string
	err  error
}

func (r *eventReader) event() Event {
	switch name := strings.ToLower(r.kind); name {
	case "initalize", "initialize", "initialise":
		return Initialize{
			Queued: isTrue(r.fields.Queued), Lean: isTrue(r.fields.Lean), Log: isTrue(r.fields.Log), Presence: isTrue(r.fields.Presence),
			CourseSpelling: name == "initalize",
		}
	case "heartbeat":
		return Heartbeat{}
	case "unitmoving":
		return UnitMoving{r.unitID()}
	case "unitstopped":
		return UnitStopped{r.unitID()}
	case "tileclicked":
		column := r.number("tilex", r.fields.TileX, 1, tactics.Columns)
		row := r.number("tiley", r.fields.TileY, 1, tactics.Rows)
		return TileClicked{Click{r.seq()}, column, row}
	case "cardclicked":
		position := r.number("position", r.fields.Position, 1, tactics.HandSize)
		return CardClicked{Click{r.seq()}, position}
	case "endturnclicked":
		return EndTurnClicked{Click{r.seq()}}
	case "otherclicked":
		return OtherClicked{Click{r.seq()}}
	case "action":
		act := Act{Seq: r.seq()}
		if json.Unmarshal(r.fields.Action, &act.Action) != nil {
			r.err = errors.New(`action needs an action, such as "move b3 d3"`)
		}
		return act
	default:
		r.err = fmt.Errorf("unknown event %.40q", r.kind)
		return nil
	}
}

func isTrue(field json.RawMessage) bool { return string(field) == "true" }

func (r *eventReader) unitID() tactics.UnitID {
	return tactics.UnitID(r.number("id", r.fields.ID, 0, math.MaxInt32))
}

func (r *eventReader) seq() *int {
	if r.fields.Seq == nil || string(r.fields.Seq) == "null" {
		return nil
	}
	return new(r.number("seq", r.fields.Seq, 0, math.MaxInt32))
}

// number reads a whole number. JavaScript may write one as 1e0 or 1.0, so it is read as a float.
func (r *eventReader) number(key string, field json.RawMessage, least, most int) int {
	n := math.NaN() // which stays if the field is missing or null, and fails each comparison
	_ = json.Unmarshal(field, &n)
	if float64(least) <= n && n <= float64(most) && n == math.Trunc(n) {
		return int(n)
	}
	if r.err == nil {
		r.err = fmt.Errorf("%s needs %s, a whole number from %d to %d", r.kind, key, least, most)
	}
	return least
}
