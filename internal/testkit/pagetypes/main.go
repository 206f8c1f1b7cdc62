// Command pagetypes prints a JSON Schema of what the server sends to our pages. "npm run messages"
// turns it into web/js/messages.d.ts, so the type checker finds a page that reads a field which is not sent.
package main

import (
	"encoding"
	"encoding/json"
	"log"
	"os"
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"

	"gamehall/backend/protocol"
	"gamehall/internal/bots/league"
	"gamehall/internal/games/pacman/view"
	"gamehall/internal/games/tactics/draft"
	"gamehall/internal/hall/server"
	"gamehall/source"
	"gamehall/tactics"
)

// Messages lists the types. Those that they hold come too.
type Messages struct {
	SyncRequest server.SyncRequest
	SyncAnswer  server.SyncAnswer
	Problem     source.Problem
	Entry       draft.Entry
	Standings   league.Standings
	First       view.FirstMessage
	Frame       view.FrameMessage
	Thoughts    view.ThoughtsMessage
	Ready       protocol.ActorReady
	Presence    protocol.Presence
	Batch       protocol.LeanBatch
	Commands    Commands
}

// Commands are those that the card table shows, by their messagetype.
type Commands struct {
	Notify            protocol.Notify            `json:"addPlayer1Notification"`
	DeleteCard        protocol.DeleteCard        `json:"deleteCard"`
	DeleteUnit        protocol.DeleteUnit        `json:"deleteUnit"`
	DrawCard          protocol.DrawCard          `json:"drawCard"`
	DrawProjectile    protocol.DrawProjectile    `json:"drawProjectile"`
	DrawTile          protocol.DrawTile          `json:"drawTile"`
	DrawUnit          protocol.DrawUnit          `json:"drawUnit"`
	FloatText         protocol.FloatText         `json:"floatText"`
	LogLine           protocol.LogLine           `json:"logLine"`
	MoveUnit          protocol.MoveUnit          `json:"moveUnitToTile"`
	PlayEffect        protocol.PlayEffect        `json:"playEffectAnimation"`
	PlayUnitAnimation protocol.PlayUnitAnimation `json:"playUnitAnimation"`
	ResetBoard        protocol.ResetBoard        `json:"resetBoard"`
	SetLog            protocol.SetLog            `json:"setLog"`
	SetMatch          protocol.SetMatch          `json:"setMatch"`
	SetPlayer1Health  protocol.SetPlayer         `json:"setPlayer1Health"`
	SetPlayer1Mana    protocol.SetPlayer         `json:"setPlayer1Mana"`
	SetPlayer2Health  protocol.SetPlayer         `json:"setPlayer2Health"`
	SetPlayer2Mana    protocol.SetPlayer         `json:"setPlayer2Mana"`
	SetSelection      protocol.SetSelection      `json:"setSelection"`
	SetTurn           protocol.SetTurn           `json:"setTurn"`
	SetUnitAttack     protocol.SetUnitAttack     `json:"setUnitAttack"`
	SetUnitHealth     protocol.SetUnitHealth     `json:"setUnitHealth"`
	ShowCard          protocol.ShowCard          `json:"showCard"`
	ShowResult        protocol.ShowResult        `json:"showResult"`
	UpdateUnit        protocol.UpdateUnit        `json:"updateUnit"`
}

// byHand has the types that Go's own declaration does not describe.
var byHand = map[reflect.Type]string{
	reflect.TypeFor[json.RawMessage]():  "any",
	reflect.TypeFor[view.Triple]():      "[sprite: string, x: number, y: number]",
	reflect.TypeFor[tactics.Keywords](): "string[]",
	reflect.TypeFor[protocol.Command](): "Commands[keyof Commands]",
}

func schemaOf(t reflect.Type) *jsonschema.Schema {
	if written, ok := byHand[t]; ok {
		return &jsonschema.Schema{Extras: map[string]any{"tsType": written}}
	}
	if t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return &jsonschema.Schema{Type: "string"}
	}
	return nil
}

// prefixes tell apart the types of one name in several packages.
var prefixes = map[string]string{
	"gamehall/pacman":                       "PacMan",
	"gamehall/tactics":                      "Tactics",
	"gamehall/internal/games/tactics/draft": "Draft",
}

func nameOf(t reflect.Type) string {
	if t.Name() == "" {
		return ""
	}
	return prefixes[t.PkgPath()] + strings.ToUpper(t.Name()[:1]) + t.Name()[1:]
}

func main() {
	reflector := jsonschema.Reflector{Anonymous: true, ExpandedStruct: true, Mapper: schemaOf, Namer: nameOf}
	schema := reflector.Reflect(Messages{})
	schema.Title = "Messages"
	if err := json.NewEncoder(os.Stdout).Encode(schema); err != nil {
		log.Fatal(err)
	}
}
