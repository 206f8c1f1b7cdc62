package play

import (
	"encoding/json"
	"errors"

	"gamehall/tactics"
)

// A game can end for a cause that is outside the rules, such as a forfeit. Nobody took an action,
// so none is logged, and the result alone says what happened. In memory that is one last [Move].

// Stop returns the move that ends a game so. The loser may be [tactics.Nobody], and then nobody wins.
func Stop(how tactics.Ending, loser tactics.Seat) Move { return Move{Seat: loser, Stop: how} }

// Replace returns the move that ends a game because the match with an id has taken its place.
func Replace(id string) Move { return Move{Stop: tactics.Replaced, ReplacedBy: &id} }

// IsStop reports whether a move is from [Stop] or [Replace], and is no action.
func (m Move) IsStop() bool { return m.Stop != tactics.NotEnded }

func (g *Game) stop(move Move) ([]tactics.Event, error) {
	if err := g.State.Stop(move.Stop, move.Seat); err != nil {
		return nil, err
	}
	g.Seq++
	if move.ReplacedBy != nil {
		g.ReplacedBy = *move.ReplacedBy
	}
	return []tactics.Event{tactics.Ended{Winner: g.State.Winner(), Ending: move.Stop}}, nil
}

var errStopsEarly = errors.New("its inputs stop before the game has ended")

// stopIn returns the move that a result stands for, in a game that its actions have not ended.
func stopIn(result []byte) (Move, error) {
	var r Result
	_ = json.Unmarshal(result, &r) // one that cannot be read has no ending
	for _, how := range tactics.Stops() {
		switch {
		case r.Ending != how.String():
		case how == tactics.Replaced:
			return Replace(r.ReplacedBy), nil
		case r.Winner == tactics.Player1 || r.Winner == tactics.Player2:
			return Stop(how, r.Winner.Opponent()), nil
		default:
			return Stop(how, tactics.Nobody), nil
		}
	}
	return Move{}, errStopsEarly
}
