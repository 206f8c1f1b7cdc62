package play

import (
	"fmt"

	"gamehall/internal/hall/record"
	"gamehall/tactics"
)

// Load rebuilds a game from its header and its log. It runs no bot, so a change
// to a bot breaks no stored match.
func Load(cards *tactics.CardSet, m record.Match) (Game, error) {
	options, err := ParseOptions([]byte(m.Options))
	if err != nil {
		return Game{}, err
	}
	game, err := Start(m.Rules, cards, options, m.Seed)
	if err != nil {
		return Game{}, err
	}
	for _, r := range m.Records {
		if err := game.Follow(r, nil); err != nil {
			return Game{}, fmt.Errorf("record %d: %w", r.Seq, err)
		}
	}
	return game, nil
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
	case record.Result:
		return record.CheckResult(r.Text, g.Result())
	default:
		return fmt.Errorf("unexpected kind %q", r.Kind)
	}
}

// MoveOf reads the move in a record of an action.
func MoveOf(r record.Record) (Move, error) {
	action, err := tactics.ParseAction(r.Text)
	return Move{tactics.Seat(r.Seat), action}, err
}

// Records returns what to log for the move that has just been taken: the move, and
// the result too if it ended the game.
func (g *Game) Records(last Move) []record.Record {
	records := []record.Record{{Kind: record.Action, Seat: int(last.Seat), Text: last.Action.String()}}
	if g.State.Over() {
		records = append(records, record.Record{Kind: record.Result, Text: g.Result()})
	}
	return records
}
