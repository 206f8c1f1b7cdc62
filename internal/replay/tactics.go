package replay

import (
	"context"
	"errors"
	"fmt"

	"gamehall/internal/match"
	"gamehall/tactics"
)

const (
	// actionsPerMark bounds the work of a seek.
	actionsPerMark = 16
	// maxActions is past what a match's 24 hours allow a person, and bounds the marks' memory.
	maxActions = 100_000
)

// Tactics is a card game that has been checked.
type Tactics struct {
	Names    [2]string
	Opponent string
	moves    []move
	marks    []tactics.State
}

type move struct {
	seat   tactics.Seat
	action tactics.Action
}

func (f *File) playTactics(ctx context.Context) (Tape, error) {
	if err := match.CheckRules(f.Rules, tactics.RulesVersion); err != nil {
		return nil, err
	}
	if len(f.Inputs) > maxActions {
		return nil, fmt.Errorf("it has %d actions, over the limit of %d", len(f.Inputs), maxActions)
	}
	cards, err := tactics.UnmarshalCardSet(f.Content)
	if err != nil {
		return nil, err
	}
	s, options, err := match.StartTactics(cards, f.Options, *f.Seed)
	if err != nil {
		return nil, err
	}
	t := &Tactics{Names: f.Names, Opponent: options.Opponent, marks: []tactics.State{s}}
	for i, input := range f.Inputs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		m, err := parseMove(input)
		if err == nil {
			err = s.Apply(m.seat, m.action)
		}
		if err != nil {
			return nil, inputError(i, input, err)
		}
		if t.moves = append(t.moves, m); len(t.moves)%actionsPerMark == 0 {
			t.marks = append(t.marks, s)
		}
	}
	if !s.Over() {
		return nil, errors.New("its inputs stop before the game has ended")
	}
	return t, f.checkResult(match.TacticsResult(&s))
}

func parseMove(input string) (move, error) {
	seat, text, err := splitInput(input)
	if err != nil || seat != 1 && seat != 2 {
		return move{}, errors.New("it must start with the seat, 1 or 2, and a colon")
	}
	action, err := tactics.ParseAction(text)
	return move{tactics.Seat(seat), action}, err
}

// Game implements [Tape].
func (*Tactics) Game() string { return match.TacticsGame }

// Final implements [Tape].
func (t *Tactics) Final() any {
	s, _ := t.After(t.Length())
	return s.OpenView()
}

// Length returns the number of actions.
func (t *Tactics) Length() int { return len(t.moves) }

// After returns the game after n actions, and what the last of them did.
func (t *Tactics) After(n int) (s *tactics.State, events []tactics.Event) {
	mark := max(n-1, 0) / actionsPerMark
	s = new(t.marks[mark])
	for _, m := range t.moves[mark*actionsPerMark : n] {
		events, _ = s.Record(m.seat, m.action) // they have been checked
	}
	return s, events
}
