package match

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"gamehall/internal/hall/store"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// Tactics is a live card game.
type Tactics struct {
	actor
	latest atomic.Pointer[Update]
	// alarm is nil until something is due at a time.
	alarm    *time.Timer
	opponent string
	bot      ai.Bot // nil against a person
	thinking bool
	// botDue is when the bot may think, after another node's action.
	botDue time.Time
	clock  turnClock
	// history lets a repeated request be told from a stale one.
	history []taken
}

type taken struct {
	seat   tactics.Seat
	action tactics.Action
}

// A TacticsMoment is a card game just after an action, or after its guest came. It never changes, and
// gives each seat only what that seat may know.
type TacticsMoment struct {
	// Seq counts the actions so far.
	Seq int
	// Waiting is set until the invited player has come.
	Waiting bool
	// Deadline is when the turn ends by itself, or zero.
	Deadline time.Time
	state    tactics.State
	events   []tactics.Event
}

// KnownTo returns a seat's knowledge of the moment.
func (m *TacticsMoment) KnownTo(seat tactics.Seat) tactics.Knowledge { return m.state.KnownTo(seat) }

// SeenBy returns what the action did, as a seat saw it.
func (m *TacticsMoment) SeenBy(seat tactics.Seat) []tactics.Event {
	return tactics.SeenBy(seat, m.events)
}

func (t *Tactics) setUp(h *Hall, cards *tactics.CardSet, stored store.Match) error {
	state, options, err := ReplayTactics(cards, stored)
	if err != nil {
		return err
	}
	t.actor.setUp(h, stored, t)
	t.opponent = options.Opponent
	t.clock = turnClock{limit: time.Duration(options.TurnSeconds) * time.Second, lastAction: stored.Created}
	if options.Opponent != Human {
		if t.bot, err = ai.New(options.Opponent); err != nil {
			return err
		}
	}
	for _, r := range stored.Records {
		if action, err := tactics.ParseAction(r.Text); r.Kind == store.Action && err == nil {
			t.history = append(t.history, taken{tactics.Seat(r.Seat), action})
			t.clock.note(action, r.Time)
		}
	}
	t.show(TacticsMoment{state: state})
	return nil
}

func (t *Tactics) show(m TacticsMoment) {
	guest := t.guest()
	m.Seq, m.Waiting = len(t.history), guest.Number != 0 && guest.TokenHash == ""
	if !m.state.Over() {
		m.Deadline = t.clock.deadline(guest)
	}
	next := &Update{Moment: m}
	if last := t.latest.Load(); last != nil {
		last.next.Store(next)
	}
	t.latest.Store(next)
	t.tell()
}

// Latest returns the present moment.
func (t *Tactics) Latest() *Update { return t.latest.Load() }

// Join implements [Match], and tells those who are waiting.
func (t *Tactics) Join(ctx context.Context, invite, name string) (string, error) {
	token, err := t.seats.Join(ctx, invite, name)
	if err == nil {
		_ = t.do(func() error { // a stopped match finds its guest when it loads
			return t.follow(nil)
		})
	}
	return token, err
}

// TurnLimit returns how long a turn may last, or 0.
func (t *Tactics) TurnLimit() time.Duration { return t.clock.limit }

// Opponent returns the bot's name, or [Human].
func (t *Tactics) Opponent() string { return t.opponent }

// Snapshot implements [Match].
func (t *Tactics) Snapshot(seat int) Snapshot {
	now := &t.Latest().Moment
	return Snapshot{t.ID(), t.Game(), now.Seq, now.KnownTo(tactics.Seat(seat)).View()}
}

// Await implements [Match].
func (t *Tactics) Await(ctx context.Context, after int) {
	t.await(ctx, func() bool {
		now := &t.Latest().Moment
		return now.Seq > after || now.state.Over()
	})
}

// Act implements [Match]. Repeating an accepted action with its seq does nothing.
func (t *Tactics) Act(_ context.Context, seat int, seq *int, text string) error {
	action, err := tactics.ParseAction(text)
	if err != nil {
		return err
	}
	move := taken{tactics.Seat(seat), action}
	return t.do(func() error {
		// Whether the move lost a race or was refused, it may have been judged on an old board.
		for {
			before := t.logged
			err := t.try(seq, move)
			if err == nil || errors.Is(err, ErrUnsaved) {
				return err
			}
			if t.logged == before && t.hall.Peers != nil {
				err = cmp.Or(t.catchUp(), err)
			}
			if t.logged == before {
				return err
			}
		}
	})
}

func (t *Tactics) try(seq *int, move taken) error {
	switch now := len(t.history); {
	case move.action.Verb == tactics.Concede && now > 0 && t.history[now-1] == move:
		return nil
	case seq == nil || *seq == now || move.action.Verb == tactics.Concede:
		return t.take(move)
	case 0 <= *seq && *seq < now && t.history[*seq] == move:
		return nil
	default:
		return ErrStale
	}
}

// take applies an action to a copy, which becomes the game once the action is stored.
func (t *Tactics) take(move taken) error {
	next := TacticsMoment{state: t.Latest().Moment.state}
	var err error
	if next.events, err = next.state.Record(move.seat, move.action); err != nil {
		return err
	}
	records := []store.Record{{Kind: store.Action, Seat: int(move.seat), Text: move.action.String()}}
	if next.state.Over() {
		records = append(records, TacticsResult(&next.state))
	}
	if err := t.append(records...); err != nil {
		return err
	}
	t.accept(move, records[0].Time, next)
	t.botDue = time.Time{}
	t.wake()
	return nil
}

func (t *Tactics) accept(move taken, at time.Time, next TacticsMoment) {
	t.history = append(t.history, move)
	t.clock.note(move.action, at)
	t.show(next)
}

func (t *Tactics) follow(records []store.Record) error {
	if len(records) == 0 {
		t.show(TacticsMoment{state: t.Latest().Moment.state})
	}
	for _, r := range records {
		if r.Kind != store.Action {
			continue
		}
		next := TacticsMoment{state: t.Latest().Moment.state}
		action, err := tactics.ParseAction(r.Text)
		if err == nil {
			next.events, err = next.state.Record(tactics.Seat(r.Seat), action)
		}
		if err != nil {
			return err
		}
		t.accept(taken{tactics.Seat(r.Seat), action}, r.Time, next)
	}
	t.botDue = time.Now().Add(courtesy)
	t.wake()
	return nil
}

// wake does whatever is due that no person will. Every node that has the match
// may try, and the log takes the action from only one.
func (t *Tactics) wake() {
	now := &t.Latest().Moment
	switch onTurn := now.state.Turn(); {
	case now.state.Over():
	case t.clock.played > maxPlay:
		t.takeOrRetry(taken{onTurn, tactics.Action{Verb: tactics.Concede}})
	case now.Deadline.IsZero():
		t.think(now)
	case time.Now().Before(now.Deadline):
		t.wakeIn(time.Until(now.Deadline))
	default:
		t.takeOrRetry(taken{onTurn, tactics.Action{Verb: tactics.End}})
	}
}

func (t *Tactics) takeOrRetry(move taken) {
	err := t.take(move)
	if err == nil || errors.Is(err, ErrStale) {
		return
	}
	if !errors.Is(err, ErrUnsaved) { // which is logged already
		t.log().Error("an automatic action failed", "action", move.action, "cause", err)
	}
	t.wakeIn(retryEvery)
}

func (t *Tactics) wakeIn(d time.Duration) {
	t.close()
	t.alarm = time.AfterFunc(d, func() { t.later(t.wake) })
}

func (t *Tactics) close() {
	if t.alarm != nil {
		t.alarm.Stop()
	}
}

func (t *Tactics) obey(string) {}

func (t *Tactics) retire() {}
