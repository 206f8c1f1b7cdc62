package view

import (
	"gamehall/backend/protocol"
	"gamehall/internal/games/tactics/play"
	"gamehall/tactics"
)

// maxLoggedMoves is about five times as many as a game usually has.
const maxLoggedMoves = 500

var leftOut = protocol.PastLine{Text: "Earlier actions are not listed."}

// Log returns the lines that the table would have sent, had it been there from the start.
func (t *Table) Log(past play.Past, costly bool) protocol.SetLog {
	log := protocol.SetLog{Head: head("setLog", 0), Lines: []protocol.PastLine{}}
	skipped := max(len(past.Moves)-maxLoggedMoves, 0)
	if costly || skipped > 0 {
		log.Lines = append(log.Lines, leftOut)
	}
	if costly { // playing it again could take a second
		return log
	}
	game := *past.Opening
	// These moves have been played once already, so none is refused.
	_ = game.Run(play.List(past.Moves[:skipped]...), nil)
	seat := t.known.Seat()
	before := game.State
	teller := New(t.art, before.KnownTo(seat))
	teller.reader = t.reader
	teller.labels = t.labels
	teller.IsOneTurn = t.IsOneTurn
	teller.hand.set(teller.known.Hand())
	_ = game.Run(play.List(past.Moves[skipped:]...), func(_ play.Move, events []tactics.Event) {
		after := game.State
		teller.Remark = past.RemarkOn(game.Seq)
		log.Lines = appendLines(log.Lines, teller.Show(tactics.SeenBy(seat, events), after.KnownTo(seat)))
	})
	return log
}

func appendLines(lines []protocol.PastLine, commands []protocol.Command) []protocol.PastLine {
	for _, command := range commands {
		switch c := command.(type) {
		case protocol.LogLine:
			lines = append(lines, protocol.PastLine{Seat: c.Seat, Text: c.Text})
		case protocol.SetTurn:
			if c.Millis > 0 { // a new turn, and not part of a redrawing
				lines[len(lines)-1].Turn = true
			}
		}
	}
	return lines
}
