package match

import (
	"context"
	"errors"
	"time"

	"gamehall/internal/store"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// Tactics is a live card game.
type Tactics struct {
	*actor
	feed[TacticsMoment]
	opponent string
	bot      ai.Bot // nil against a person
	thinking bool
	// history lets a repeated request be told from a stale one.
	history []taken
}

type taken struct {
	seat   tactics.Seat
	action tactics.Action
}

// botSeat is where a bot sits.
const botSeat = tactics.Player2

// A TacticsMoment is a card game just after an action. It never changes, and
// gives each seat only what that seat may know.
type TacticsMoment struct {
	// Seq counts the actions so far.
	Seq    int
	state  tactics.State
	events []tactics.Event
}

// KnownTo returns a seat's knowledge of the moment.
func (m *TacticsMoment) KnownTo(seat tactics.Seat) tactics.Knowledge { return m.state.KnownTo(seat) }

// SeenBy returns what the action did, as a seat saw it.
func (m *TacticsMoment) SeenBy(seat tactics.Seat) []tactics.Event {
	return tactics.SeenBy(seat, m.events)
}

func newTactics(a *actor, cards *tactics.CardSet, stored store.Match) (*Tactics, error) {
	state, options, err := ReplayTactics(cards, stored)
	if err != nil {
		return nil, err
	}
	t := &Tactics{actor: a, opponent: options.Opponent}
	if options.Opponent != Human {
		if t.bot, err = ai.New(options.Opponent); err != nil {
			return nil, err
		}
	}
	for _, r := range stored.Records {
		if action, err := tactics.ParseAction(r.Text); r.Kind == store.Action && err == nil {
			t.history = append(t.history, taken{tactics.Seat(r.Seat), action})
		}
	}
	t.publish(TacticsMoment{Seq: len(t.history), state: state})
	return t, nil
}

// Opponent returns the bot's name, or [Human].
func (t *Tactics) Opponent() string { return t.opponent }

// Snapshot implements [Match].
func (t *Tactics) Snapshot(seat int) Snapshot {
	now := &t.Latest().Moment
	return Snapshot{t.ID(), t.Game(), now.Seq, now.KnownTo(tactics.Seat(seat)).View()}
}

// Await implements [Match].
func (t *Tactics) Await(ctx context.Context, after int) {
	t.await(ctx, func(m *TacticsMoment) bool { return m.Seq > after || m.state.Over() })
}

// Act implements [Match]. Repeating an accepted action with its seq does nothing.
func (t *Tactics) Act(ctx context.Context, seat int, seq *int, text string) error {
	action, err := tactics.ParseAction(text)
	if err != nil {
		return err
	}
	move := taken{tactics.Seat(seat), action}
	return t.do(ctx, func() error {
		now := len(t.history)
		switch {
		case action.Verb == tactics.Concede && now > 0 && t.history[now-1] == move:
			return nil
		case seq == nil || *seq == now || action.Verb == tactics.Concede:
			return t.take(move)
		case 0 <= *seq && *seq < now && t.history[*seq] == move:
			return nil
		default:
			return ErrStale
		}
	})
}

// take applies an action to a copy, which becomes the game once the action is stored.
func (t *Tactics) take(move taken) error {
	next := TacticsMoment{Seq: len(t.history) + 1, state: t.Latest().Moment.state}
	var err error
	if next.events, err = next.state.Record(move.seat, move.action); err != nil {
		return err
	}
	records := []store.Record{{Kind: store.Action, Seat: int(move.seat), Text: move.action.String()}}
	if next.state.Over() {
		records = append(records, tacticsResult(&next.state))
	}
	if err := t.append(records...); err != nil {
		return err
	}
	t.history = append(t.history, move)
	t.publish(next)
	t.wake()
	return nil
}

// wake sets the bot thinking if it is on turn. It thinks outside the actor, so
// that the match still answers meanwhile.
func (t *Tactics) wake() {
	now := &t.Latest().Moment
	if t.bot == nil || t.thinking || !now.KnownTo(botSeat).OnTurn() {
		return
	}
	t.thinking = true
	go func() {
		defer t.contain()
		action := t.bot.Choose(now.KnownTo(botSeat), ai.Dice(t.header.Seed, botSeat, now.Seq))
		_ = t.do(context.Background(), func() error { // a stopped match asks again when it loads
			t.hear(now.Seq, action)
			return nil
		})
	}()
}

func (t *Tactics) hear(seq int, action tactics.Action) {
	t.thinking = false
	if seq != len(t.history) {
		t.wake() // the answer is stale
		return
	}
	if err := t.take(taken{botSeat, action}); err != nil {
		if !errors.Is(err, ErrUnsaved) { // which is logged already
			t.log.Error("the bot's action failed", "action", action, "cause", err)
		}
		t.alarm.Reset(time.Second)
	}
}

func (t *Tactics) retire() {}
