package protocol

import (
	"fmt"
	"reflect"
	"testing"

	"gamehall/tactics"
)

func TestEventsInEverySpelling(t *testing.T) {
	for message, want := range map[string]Event{
		`{"messagetype":"initalize"}`:                             Initialize{CourseSpelling: true},
		`{"messageType":"Initialize","queued":true}`:              Initialize{Queued: true},
		`{"messagetype":"initialize","queued":true,"lean":true}`:  Initialize{Queued: true, Lean: true},
		`{"MESSAGETYPE":"heartbeat","id":"unused","more":[1]}`:    Heartbeat{},
		`{"messageType":"tileClicked","tilex":9,"tiley":5}`:       TileClicked{TileX: 9, TileY: 5},
		`{"messagetype":"cardclicked","position":6,"seq":0}`:      CardClicked{Click{new(0)}, 6},
		`{"messagetype":"endturnclicked"}`:                        EndTurnClicked{},
		`{"messagetype":"otherClicked","seq":null}`:               OtherClicked{},
		`{"messagetype":"unitMoving","id":3}`:                     UnitMoving{3},
		`{"messagetype":"unitstopped","id":3,"tilex":"any"}`:      UnitStopped{3},
		`{"messagetype":"action","seq":12,"action":"move b3 d3"}`: Act{"move b3 d3", new(12)},
	} {
		if got, err := ParseEvent([]byte(message)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s reads as %+v, %v", message, got, err)
		}
	}
}

func TestBadEventsSayWhy(t *testing.T) {
	for message, want := range map[string]string{
		`[`:                       "an event must be one JSON object",
		`{"messagetype":7}`:       "an event needs a messagetype in double quotes",
		`{"messagetype":"dance"}`: `unknown event "dance"`,
		`{"messagetype":"tileClicked","tilex":0,"tiley":1}`:    "tileClicked needs tilex, a whole number from 1 to 9",
		`{"messagetype":"tileClicked","tilex":1,"tiley":null}`: "tileClicked needs tiley, a whole number from 1 to 5",
		`{"messagetype":"cardClicked","position":1.5}`:         "cardClicked needs position, a whole number from 1 to 6",
		`{"messagetype":"unitStopped"}`:                        "unitStopped needs id, a whole number from 0 to 2147483647",
		`{"messagetype":"action"}`:                             `action needs an action, such as "move b3 d3"`,
	} {
		if _, err := ParseEvent([]byte(message)); fmt.Sprint(err) != want {
			t.Errorf("%s gives %v, want %s", message, err, want)
		}
	}
}

func FuzzParseEvent(f *testing.F) {
	f.Add(`{"messagetype":"tileClicked","tilex":9,"tiley":5,"seq":1}`)
	f.Add(`{"messagetype":"cardClicked","position":1e0}`)
	f.Fuzz(func(t *testing.T, message string) {
		event, err := ParseEvent([]byte(message))
		tile, _ := event.(TileClicked)
		card, _ := event.(CardClicked)
		if (event == nil) == (err == nil) || tile.TileX > tactics.Columns || tile.TileY > tactics.Rows || card.Position > tactics.HandSize {
			t.Errorf("read %+v, %v", event, err)
		}
	})
}
