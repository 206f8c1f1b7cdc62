// Package view stands between the card game's rules and one client. It turns
// clicks into actions, and what a seat saw happen into commands with durations.
// It has no clock and does no I/O.
package view

import (
	"gamehall/backend/protocol"
	"gamehall/tactics"
)

// A Table is one connection's picture of a game. Its selection and highlights
// are its own, and are never logged.
type Table struct {
	// Remark says why the latest action was taken, if no player chose it.
	Remark string
	// IsOneTurn is set for a puzzle. It ends with its first turn, so no other is announced.
	IsOneTurn bool

	Objects
	known tactics.Knowledge
	// reader is the seat that is called "you". If it is nobody, both go by their labels.
	reader tactics.Seat
	labels [2]string
	// The selection: a unit's tile, or a slot of the hand, or neither.
	selected *tactics.Tile
	slot     int

	// What the client has been sent.
	lit      [tactics.TileCount]protocol.TileMode
	players  [2]protocol.Player
	handSize int
	hand     handIDs

	// noForecasts is set once one has been too costly.
	noForecasts bool

	out []protocol.Command
}

// New returns a table for the seat whose knowledge is given.
func New(art Art, known tactics.Knowledge) *Table {
	cards := known.Board().Cards()
	hand := handIDs{stride: max(tactics.MaxCards, len(cards.Cards()))}
	return &Table{Objects: Objects{art, cards}, known: known, reader: known.Seat(), labels: colours, hand: hand}
}

// Draw returns the commands that draw the whole present state.
func (t *Table) Draw() []protocol.Command {
	view := t.known.View()
	t.selected = nil
	t.slot = 0
	t.handSize = 0
	reset := protocol.ResetBoard{Head: head("resetBoard", 0), Glossary: tactics.Glossary()}
	for _, c := range t.inPlay(&view) {
		reset.Cards = append(reset.Cards, t.Card(c))
	}
	t.send(reset)
	t.lit = t.highlights()
	for at, mode := range t.lit {
		t.drawTile(tactics.Tile(at), mode)
	}
	for _, u := range view.Units {
		t.drawUnit(u)
	}
	for _, u := range view.Units {
		t.label(u, 0)
	}
	for i, p := range view.Players {
		t.players[i] = protocol.Player{Health: p.Health, Mana: p.Mana}
		t.setPlayer(tactics.Seats[i], "Health")
		t.setPlayer(tactics.Seats[i], "Mana")
	}
	t.drawHand(t.known.Hand())
	t.send(protocol.SetTurn{Head: head("setTurn", 0), Seat: view.Turn, Round: view.Round})
	if winner, how := t.known.Result(); how != tactics.NotEnded {
		t.announce(tactics.Ended{Winner: winner, Ending: how})
	}
	return t.flush()
}

// maxNarrated is the most events that are animated one by one. A longer chain
// of triggers would take minutes to watch, so only its outcome is drawn.
const maxNarrated = 400

// Show returns the commands for one action, given its events as the seat saw
// them and the seat's knowledge afterwards.
func (t *Table) Show(events []tactics.Event, after tactics.Knowledge) []protocol.Command {
	if len(events) > maxNarrated {
		t.known = after
		t.out = t.Draw()
		for _, e := range events {
			if _, dropped := e.(tactics.TriggersDropped); dropped {
				t.narrate(e)
			}
		}
		return t.flush()
	}
	t.out = make([]protocol.Command, 0, 4*len(events)) // which is usually enough
	t.hand.chosen = t.slot
	t.clearSelection()
	if _, how := after.Result(); t.Remark != "" && how == tactics.NotEnded {
		t.log(t.known.Board().Turn(), "%s", t.Remark)
	}
	t.light([tactics.TileCount]protocol.TileMode{})
	t.known = after
	for _, e := range events {
		t.narrate(e)
	}
	t.light(t.highlights())
	return t.flush()
}

func head(kind string, millis int) protocol.Head { return protocol.Head{Type: kind, Millis: millis} }

func (t *Table) send(c protocol.Command) { t.out = append(t.out, c) }

func (t *Table) flush() []protocol.Command {
	out := t.out
	t.out = nil
	if out == nil {
		return []protocol.Command{} // which is sent as [] and not as null
	}
	return out
}

func (t *Table) drawTile(at tactics.Tile, mode protocol.TileMode) {
	t.send(protocol.DrawTile{Head: head("drawTile", 0), Tile: t.Tile(at), Mode: mode})
}

// light sends only the tiles that change.
func (t *Table) light(modes [tactics.TileCount]protocol.TileMode) {
	for at, mode := range modes {
		if mode != t.lit[at] {
			t.drawTile(tactics.Tile(at), mode)
		}
	}
	t.lit = modes
}

func (t *Table) drawUnit(u tactics.Unit) {
	t.send(protocol.DrawUnit{Head: head("drawUnit", 0), Unit: t.Unit(u), Tile: t.Tile(u.At)})
}

func (t *Table) label(u tactics.Unit, millis int) {
	t.setAttack(u)
	t.send(protocol.SetUnitHealth{Head: head("setUnitHealth", millis), Unit: t.Unit(u), Health: u.Health})
}

// setPlayer sends "Health" or "Mana". Every player sees themselves as player 1.
func (t *Table) setPlayer(seat tactics.Seat, what string) {
	number := "2"
	if seat == max(t.known.Seat(), tactics.Player1) {
		number = "1"
	}
	t.send(protocol.SetPlayer{Head: head("setPlayer"+number+what, 0), Player: t.players[seat.Index()], Seat: seat})
}

// Notice returns a notification with a code.
func Notice(code, text string) protocol.Command {
	return protocol.Notify{Head: head("addPlayer1Notification", 0), Text: text, Seconds: 3, Code: code}
}
