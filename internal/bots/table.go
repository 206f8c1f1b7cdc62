package bots

import (
	"context"
	"fmt"
	"slices"

	"gamehall/chance"
)

// A Table plays one game at a time between some bots, and keeps what is needed for its log.
type Table struct {
	Setup   *Setup
	Episode Episode
	// Bots are by seat. A seat that has none is played elsewhere: by a person, by Python or on another node.
	Bots [2]Bot
	// Outside marks the seats of outside bots, wherever they are played. See [Table.settle].
	Outside [2]bool
	// AfterInput, unless it is nil, is called after each answer that is taken. Its error stops the play.
	AfterInput func() error

	seed    chance.Seed
	round   int
	limited Limited // nil if the game needs no limit
	history
}

// history is what a table knows of its present game, besides the episode.
type history struct {
	inputs    int
	hasPlayed [2]bool
	faults    [2]*Fault
	calledOff bool
	log       log
}

// NewTable returns a table with no bots, whose game has yet to be started.
func NewTable(setup *Setup) *Table {
	t := &Table{Setup: setup}
	t.Begin(setup.NewEpisode())
	return t
}

// Start begins a game. See [Episode.Start].
func (t *Table) Start(seed chance.Seed, round int) {
	t.seed = seed
	t.round = round
	t.Episode.Start(seed, round)
	t.Begin(t.Episode)
}

// Begin takes up an episode that has had no input, and forgets the last game.
func (t *Table) Begin(episode Episode) {
	t.Episode = episode
	t.limited, _ = episode.(Limited)
	t.history = history{}
}

// CopyWith returns a table that goes on from this one's game, on a copy of its episode.
func (t *Table) CopyWith(episode Episode) *Table {
	other := *t
	other.Begin(episode)
	other.history = t.history
	other.log.asides = slices.Clone(t.log.asides)
	return &other
}

// Play asks the bots in turn, until the game is over or it must wait for a seat that is played
// elsewhere. This is the only loop that asks a bot, reads its answer and forfeits.
func (t *Table) Play(ctx context.Context) error {
	for {
		seat := t.Episode.Turn()
		if seat == 0 {
			return nil
		}
		if t.faults[0] != nil || t.faults[1] != nil {
			return t.settle(ctx)
		}
		if t.limited != nil {
			if cause := t.limited.Overrun(); cause != nil {
				t.Forfeit(seat, t.refuse(seat, Overran, cause))
				continue
			}
		}
		if t.botAt(seat) == nil {
			return nil
		}

		answer, fault := t.ask(ctx, Question{Seat: seat, Seq: t.inputs, Episode: t.Episode})
		if ctx.Err() != nil { // an interruption is no bot's fault
			return ctx.Err()
		}
		if fault != nil {
			t.Forfeit(seat, fault)
			continue
		}
		if answer.Line != nil {
			t.log.addNote(t.inputs, seat, answer.Line.Note)
		}
		if err := t.Take(seat, answer.Action); err != nil {
			return err
		}
		if t.AfterInput != nil {
			if err := t.AfterInput(); err != nil {
				return err
			}
		}
	}
}

// botAt returns nil for a seat that is played elsewhere.
func (t *Table) botAt(seat int) Bot {
	if seat == 2 && t.Setup.House != "" {
		return t.Setup.House
	}
	return t.Bots[seat-1]
}

// ask returns an answer whose action is legal, or why the bot forfeits.
func (t *Table) ask(ctx context.Context, q Question) (Answer, *Fault) {
	answer, fault := t.botAt(q.Seat).Ask(ctx, q)
	if fault != nil || answer.Line == nil {
		return answer, fault
	}
	var err error
	answer.Action, err = q.Episode.Read(q.Seat, answer.Line.Text)
	if err != nil {
		return answer, t.refuse(q.Seat, Illegal, fmt.Errorf("its answer %.60q is illegal: %w", answer.Line.Text, err))
	}
	return answer, nil
}

func (t *Table) refuse(seat int, kind FaultKind, cause error) *Fault {
	fault := &Fault{Cause: cause.Error()}
	if witness, ok := t.Bots[seat-1].(Witness); ok {
		fault = witness.Refuse(cause.Error())
	}
	fault.Kind = kind
	return fault
}

// Take plays an action for a seat. If the rules refuse it, nothing has changed.
func (t *Table) Take(seat int, action Action) error {
	if err := t.Episode.Take(seat, action); err != nil {
		return err
	}
	t.inputs++
	t.hasPlayed[seat-1] = true
	return nil
}

// Outcome returns how the game has ended. A bot that forfeited has not won, even if its opponent forfeited first.
func (t *Table) Outcome() Outcome {
	if t.calledOff {
		return Outcome{CalledOff: true}
	}
	outcome := t.Episode.Outcome()
	outcome.Faults = t.faults
	if outcome.Winner != 0 && t.faults[outcome.Winner-1] != nil {
		outcome.Winner = 0
	}
	return outcome
}
