package bots

import (
	"context"

	"gamehall/internal/hall/record"
)

// Forfeit notes that a seat loses, unless it has already or the game is over. [Table.Play] then ends the game.
func (t *Table) Forfeit(seat int, fault *Fault) {
	if t.Episode.Turn() == 0 || t.faults[seat-1] != nil {
		return
	}
	t.faults[seat-1] = fault
	t.log.addNote(t.inputs, seat, fault.Stderr)
	t.log.add(t.inputs, record.Record{Kind: record.Forfeit, Seat: seat, Text: fault.Cause})
}

// CallOff ends a game that is not over, so that it counts for nobody. The sentence says why.
func (t *Table) CallOff(why string) {
	if seat := t.Episode.Turn(); seat != 0 {
		t.calledOff = true
		t.log.add(t.inputs, record.Record{Kind: record.CalledOff, Text: why})
		t.giveUp(seat)
	}
}

// A Stoppable episode can say in its result that it was forfeited or called off. Any other is given up.
type Stoppable interface {
	// Forfeit takes the seat that loses, or 0 for both.
	Forfeit(loser int)
	CallOff()
}

// giveUp ends a game that has been forfeited or called off, as a loss for a seat if the episode knows no other way.
func (t *Table) giveUp(seat int) {
	stoppable, ok := t.Episode.(Stoppable)
	switch {
	case !ok:
		t.Episode.GiveUp(seat)
	case t.calledOff:
		stoppable.CallOff()
	case t.faults[1] == nil:
		stoppable.Forfeit(1)
	case t.faults[0] == nil:
		stoppable.Forfeit(2)
	default:
		stoppable.Forfeit(0)
	}
}

// settle ends a game that a seat has forfeited. A broken bot must win nothing, so an outside
// opponent that has not played yet is first tried. If it is played elsewhere, the game waits for that.
func (t *Table) settle(ctx context.Context) error {
	loser := 1
	if t.faults[0] == nil {
		loser = 2
	}
	other := Opponent(loser)
	if t.Outside[other-1] && !t.hasPlayed[other-1] && t.faults[other-1] == nil {
		if t.Bots[other-1] == nil {
			return nil
		}
		fault := t.Try(ctx, other)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if fault != nil {
			t.Forfeit(other, fault)
		}
	}
	t.giveUp(loser)
	return nil
}

// Try asks a seat one question, in a game of its own against the weakest built-in bot.
func (t *Table) Try(ctx context.Context, seat int) *Fault {
	trial := NewTable(t.Setup)
	trial.Start(t.seed, t.round)
	trial.Bots[Opponent(seat)-1] = BuiltIn(t.Setup.Yardsticks[0].Name)
	if trial.Play(ctx) != nil || trial.Episode.Turn() != seat {
		return nil
	}
	_, fault := t.ask(ctx, Question{Seat: seat, Seq: trial.inputs, Episode: trial.Episode})
	return fault
}
