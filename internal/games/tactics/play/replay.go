package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"gamehall/internal/hall/record"
	"gamehall/tactics"
)

const (
	// movesPerCheckpoint bounds the work of a seek.
	movesPerCheckpoint = 16
	// MaxMoves is more than a person can make in a match's 24 hours. It bounds the
	// memory that checkpoints take.
	MaxMoves = 100_000
)

// A Replay is a finished game that can be shown after any move.
type Replay struct {
	Names       [2]string
	NoGuest     bool
	Options     Options
	past        Past
	costly      bool
	optionBytes int
	// checkpoints are copies of the game at regular moves, for a seek to start from.
	checkpoints []Game
}

// NewReplay plays a file to its end, and checks that it ends as it says.
func NewReplay(ctx context.Context, file *record.File) (*Replay, error) {
	cards, err := tactics.UnmarshalCardSet(file.Content)
	if err != nil {
		return nil, err
	}
	return ReplayWith(ctx, file, cards)
}

// ReplayWith is [NewReplay] for a file whose cards have been read already.
func ReplayWith(ctx context.Context, file *record.File, cards *tactics.CardSet) (*Replay, error) {
	if len(file.Inputs) > MaxMoves {
		return nil, fmt.Errorf("it has %d actions, over the limit of %d", len(file.Inputs), MaxMoves)
	}
	options, err := ParseOptions(file.Options)
	if err != nil {
		return nil, err
	}
	game, err := Start(file.Rules, cards, options, *file.Seed)
	if err != nil {
		return nil, err
	}
	moves, err := movesOf(file)
	if err != nil {
		return nil, err
	}
	replay := &Replay{Names: file.Names, NoGuest: file.NoGuest, Options: options, optionBytes: len(file.Options)}
	replay.past = Past{Opening: new(game), Moves: moves, Remarks: file.Remarks}
	for some := range slices.Chunk(moves, movesPerCheckpoint) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		replay.checkpoints = append(replay.checkpoints, game)
		if err := game.Run(List(some...), nil); err != nil {
			if game.Seq == len(file.Inputs) {
				return nil, fmt.Errorf("its result does not fit its inputs: %s", err.Error())
			}
			return nil, file.InputError(game.Seq, err)
		}
	}
	if !game.State.Over() {
		return nil, errStopsEarly
	}
	replay.costly = game.Costly()
	return replay, record.CheckResult(string(file.Result), game.Result())
}

func movesOf(file *record.File) ([]Move, error) {
	moves := make([]Move, len(file.Inputs))
	for i, input := range file.Inputs {
		seat, text, err := record.SplitInput(input)
		if err != nil || seat < 1 || seat > 2 {
			return nil, file.InputError(i, errors.New("it must start with the seat, 1 or 2, and a colon"))
		}
		action, err := tactics.ParseAction(text)
		if err != nil {
			return nil, file.InputError(i, err)
		}
		moves[i] = Move{Seat: tactics.Seat(seat), Action: action}
	}
	if stop, err := stopIn(file.Result); err == nil {
		moves = append(moves, stop)
	}
	return moves, nil
}

// Final implements [record.Replay].
func (r *Replay) Final() any {
	end, _ := r.After(r.Length())
	return end.OpenView()
}

// Size implements [record.Replay].
func (r *Replay) Size() int {
	size := r.past.Opening.State.Cards().Size() + r.optionBytes
	size += cap(r.checkpoints)*int(unsafe.Sizeof(Game{})) + cap(r.past.Moves)*int(unsafe.Sizeof(Move{}))
	for _, remark := range r.past.Remarks {
		size += int(unsafe.Sizeof(remark)) + len(remark.Text)
	}
	return size
}

// Length returns the number of moves.
func (r *Replay) Length() int { return len(r.past.Moves) }

// Costly is [Game.Costly] for the whole game.
func (r *Replay) Costly() bool { return r.costly }

// PastAt returns how the game had gone after seq moves.
func (r *Replay) PastAt(seq int) Past {
	past := r.past
	past.Moves = past.Moves[:seq]
	return past
}

// After returns the game after seq moves, and what the last of them did.
func (r *Replay) After(seq int) (*tactics.State, []tactics.Event) {
	game := r.checkpoints[max(seq-1, 0)/movesPerCheckpoint]
	var last []tactics.Event
	// NewReplay has played these moves already, so none is refused.
	_ = game.Run(List(r.past.Moves[game.Seq:seq]...), func(_ Move, events []tactics.Event) { last = events })
	return &game.State, last
}

// A Turn is the actions that one seat took in a row.
type Turn struct {
	// Seq counts the moves before it.
	Seq     int
	Actions []tactics.Action
}

// Turns returns each turn in which its seat did something.
func (r *Replay) Turns() (turns []Turn) {
	onTurn := r.past.Opening.State.Turn()
	begins := true
	for seq, move := range r.past.Moves {
		if move.IsStop() && !begins { // the turn was never finished, so it is nobody's choice
			return turns[:len(turns)-1]
		}
		if move.IsStop() || move.Seat != onTurn { // the game was stopped, or the other player conceded
			break
		}
		if begins {
			turns = append(turns, Turn{Seq: seq})
		}
		last := &turns[len(turns)-1]
		last.Actions = append(last.Actions, move.Action)
		begins = move.Action.Verb == tactics.End
		if begins {
			onTurn = onTurn.Opponent()
		}
	}
	return turns
}
