package play

import (
	"fmt"

	"gamehall/internal/hall/record"
	"gamehall/tactics"
)

// Open returns the opening of a stored match. Following its records then rebuilds the
// game. That runs no bot, so a change to a bot breaks no stored match.
func Open(cards *tactics.CardSet, header record.Header) (Game, Options, error) {
	options, err := ParseOptions([]byte(header.Options))
	if err != nil {
		return Game{}, options, err
	}
	game, err := Start(header.Rules, cards, options, header.Seed)
	return game, options, err
}

// Follow plays one record of a log. It calls watch as [Game.Run] does.
func (g *Game) Follow(r record.Record, watch func(Move, []tactics.Event)) error {
	switch r.Kind {
	case record.Action:
		move, err := MoveOf(r)
		if err != nil {
			return err
		}
		return g.Run(List(move), watch)
	case record.Remark, record.Forfeit, record.CalledOff, record.Note:
		return nil
	case record.Result:
		if !g.State.Over() {
			stop, err := stopIn([]byte(r.Text))
			if err == nil {
				err = g.Run(List(stop), watch)
			}
			if err != nil {
				return err
			}
		}
		return record.CheckResult(r.Text, g.Result())
	default:
		return fmt.Errorf("unexpected kind %q", r.Kind)
	}
}

// MoveOf reads the move in a record of an action, or in the result of a game that was stopped.
func MoveOf(r record.Record) (Move, error) {
	if r.Kind == record.Result {
		return stopIn([]byte(r.Text))
	}
	action, err := tactics.ParseAction(r.Text)
	return Move{Seat: tactics.Seat(r.Seat), Action: action}, err
}

// Records returns what to log for the moves that have just been taken, and the result too if they ended the game.
func (g *Game) Records(moves ...Move) []record.Record {
	records := make([]record.Record, 0, len(moves)+1)
	for _, move := range moves {
		if !move.IsStop() {
			records = append(records, record.Record{Kind: record.Action, Seat: int(move.Seat), Text: move.Action.String()})
		}
	}
	if g.State.Over() {
		records = append(records, record.Record{Kind: record.Result, Text: g.Result()})
	}
	return records
}

// TurnAfter returns who is on turn in a game that is still going, from its log's last record.
func (o Options) TurnAfter(seat int, action string) tactics.Seat {
	switch {
	case seat == 0: // the log is empty
		return o.FirstTurn()
	case action == tactics.Action{Verb: tactics.End}.String():
		return tactics.Seat(seat).Opponent()
	default:
		return tactics.Seat(seat)
	}
}
