package referee

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A message is what the course's client reads of a command, or writes in an event. The protocol's own
// types will not do for this: teams add fields of every name and type, and leave others out.
type message struct {
	// Type is in lower case for an event.
	Type                           string `json:"messagetype"`
	Tile                           object[sentTile]
	Unit                           object[sentUnit]
	Card                           object[sentCard]
	Player                         object[struct{ Health, Mana number }]
	Mode, Position, Attack, Health number
	sentTile
	Error string

	ms int64
}

type sentTile struct{ TileX, TileY number }

type sentUnit struct {
	ID, Attack, Health number
	Position           struct {
		sentTile
		XPos number
	}
	Name, Animation string
	Animations      struct {
		FrameDIR  string
		AllFrames []string
	}
}

type sentCard struct {
	Cardname     string
	Manacost     number
	CardTextures []string
	MiniCard     struct{ AnimationFrames []string }
	BigCard      struct{ Attack, Health number }
}

// A number may be missing, or in quotes, which is all the same to JavaScript.
type number struct {
	value int
	given bool
}

func (n *number) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(strings.Trim(string(data), `"`), 32)
	*n = number{int(value), err == nil}
	return nil
}

// An object may be nested, or be in a string as the brief has it.
type object[T any] struct{ is T }

func (o *object[T]) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		data = []byte(text)
	}
	_ = json.Unmarshal(data, &o.is) // a field of another type is a team's own, and the rest are still read
	return nil
}

func readMessage(data []byte, ms int64) (message, error) {
	m := message{ms: ms}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) || !json.Valid(data) {
		return m, errors.New("it is not a JSON object")
	}
	_ = json.Unmarshal(data, &m) // as for an object
	// The brief has a label's value in the unit, and the course's code beside it.
	m.Attack = cmp.Or(m.Attack, m.Unit.is.Attack)
	m.Health = cmp.Or(m.Health, m.Unit.is.Health)
	// The course's client draws a unit at its own position, whatever tile comes with it.
	if position := m.Unit.is.Position; m.Type == "drawUnit" && position.XPos.value > 0 && position.TileX.given {
		m.Tile.is = position.sentTile
	}
	return m, nil
}

func readCommand(data []byte, ms int64) (message, error) {
	m, err := readMessage(data, ms)
	if err != nil {
		return m, err
	}
	if m.Type == "" && !bytes.Contains(data, []byte(`"effect"`)) { // the brief's effect has no type
		return m, errors.New("it has no messagetype")
	}
	for _, field := range neededFields[m.Type] {
		if !m.has(field) {
			return m, fmt.Errorf("%s needs %s", m.Type, field)
		}
	}
	return m, nil
}

// neededFields are what a command cannot be drawn without.
var neededFields = map[string][]string{
	"drawTile":         {"a tile"},
	"drawUnit":         {"a unit", "a tile"},
	"moveUnitToTile":   {"a unit", "a tile"},
	"deleteUnit":       {"a unit"},
	"setUnitAttack":    {"a unit", "an attack"},
	"setUnitHealth":    {"a unit", "a health"},
	"setPlayer1Health": {"a player's health"},
	"setPlayer2Health": {"a player's health"},
	"setPlayer1Mana":   {"a player's mana"},
	"setPlayer2Mana":   {"a player's mana"},
	"drawCard":         {"a position"},
	"deleteCard":       {"a position"},
}

func (m *message) has(field string) bool {
	return map[string]bool{
		"a tile":            m.Tile.is.TileX.given && m.Tile.is.TileY.given,
		"a unit":            m.Unit.is.ID.given,
		"an attack":         m.Attack.given,
		"a health":          m.Health.given,
		"a player's health": m.Player.is.Health.given,
		"a player's mana":   m.Player.is.Mana.given,
		"a position":        m.Position.given,
	}[field]
}

// The events that begin a step, as the course's client spells them.
const (
	startEvent = "initalize"
	tileClick  = "tileclicked"
	cardClick  = "cardclicked"
	turnClick  = "endturnclicked"
	otherClick = "otherclicked"
)

// Every event of the brief, in lower case.
var (
	startEvents  = []string{startEvent, "initialize"}
	clickEvents  = []string{tileClick, cardClick, turnClick, otherClick}
	reportEvents = []string{"heartbeat", "unitmoving", "unitstopped"}
)
