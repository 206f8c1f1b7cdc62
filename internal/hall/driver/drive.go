package driver

import (
	"context"
	"errors"
	"time"

	"gamehall/internal/hall/match"
	"gamehall/internal/hall/program"
)

// A Bot answers for one seat of one game.
type Bot interface {
	// Ask returns an answer, or why the bot forfeits. If the context has ended, neither counts.
	Ask(ctx context.Context, seat int, decision *Decision) (program.Answer, *program.Fault)
	// Refuse returns the bot's fault, when the game has a reason not to take its last answer.
	Refuse(reason error) *program.Fault
}

// Drive has a bot play a seat until the game has ended, and returns its fault if it forfeited.
// An error means that the context has ended or the match has stopped, and the game goes on.
func Drive(ctx context.Context, m *match.Match, seat int, bot Bot) (fault *program.Fault, err error) {
	session := m.Session.(Session)
	changed, unwatch := m.Changes()
	defer unwatch()
	for !session.Ended() {
		if err := interruption(ctx, m); err != nil {
			return nil, err
		}
		if fault != nil {
			err = session.Forfeit(seat, fault.Remark(m.Names()[seat-1]), fault.Stderr)
		} else if decision := session.Decision(seat); decision != nil {
			fault, err = decide(ctx, session, seat, decision, bot)
		} else {
			wait(ctx, m, changed)
		}
		if err != nil && !errors.Is(err, match.ErrStale) { // the store is failing, which is no fault of the bot's
			wait(ctx, m, time.After(match.RetryEvery))
		}
		err = nil
	}
	return fault, nil
}

func decide(ctx context.Context, session Session, seat int, decision *Decision, bot Bot) (*program.Fault, error) {
	answer, fault := bot.Ask(ctx, seat, decision)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if fault != nil {
		return fault, nil
	}
	err := session.Answer(seat, decision.Seq, answer)
	if refusal, ok := errors.AsType[Refusal](err); ok {
		return bot.Refuse(refusal.Reason), nil
	}
	return nil, err
}

func interruption(ctx context.Context, m *match.Match) error {
	if m.Stopped() {
		return match.ErrStopped
	}
	return ctx.Err()
}

func wait[T any](ctx context.Context, m *match.Match, until <-chan T) {
	select {
	case <-until:
	case <-ctx.Done():
	case <-m.Context().Done():
	}
}

// BuiltIn is a [Bot] that answers as the yardstick with this name would.
type BuiltIn string

// Ask implements [Bot].
func (b BuiltIn) Ask(_ context.Context, _ int, decision *Decision) (program.Answer, *program.Fault) {
	return program.Answer{Text: decision.BuiltIn(string(b))}, nil
}

// Refuse implements [Bot].
func (BuiltIn) Refuse(reason error) *program.Fault { return &program.Fault{Cause: reason.Error()} }
