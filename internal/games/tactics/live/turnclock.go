package live

import (
	"errors"
	"time"

	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/tactics"
)

const (
	// maxPlay is how long a game may be played for. The player who is then on turn loses.
	maxPlay = 24 * time.Hour
	// A gap between actions that is over longestThought is a break, and not play.
	longestThought = time.Minute
)

// A turnClock times a game by the times in its log, so it survives a restart.
type turnClock struct {
	// limit is how long a turn may last, or 0.
	limit                 time.Duration
	turnBegan, lastAction time.Time
	played                time.Duration
}

func (c *turnClock) note(action tactics.Action, at time.Time) {
	gap := max(at.Sub(c.lastAction), 0)
	c.played += min(gap, longestThought)
	c.lastAction = at
	if action.Verb == tactics.End {
		c.turnBegan = at
	}
}

// deadline returns when the present turn ends by itself, or the zero time. No clock
// runs until the guest has come.
func (c *turnClock) deadline(guestCame time.Time) time.Time {
	switch {
	case c.limit == 0 || guestCame.IsZero():
		return time.Time{}
	case guestCame.After(c.turnBegan):
		return guestCame.Add(c.limit)
	default:
		return c.turnBegan.Add(c.limit)
	}
}

// doWhatIsDue makes the moves that no person will: a bot's, and those of a clock that
// has run out. Every node that has the match may try, and the log takes only one.
func (s *Session) doWhatIsDue() {
	now := s.latest.Load()
	onTurn := now.game.State.Turn()
	limit := s.limitPassed(&now.game)
	switch {
	case now.game.State.Over():
	case limit != "":
		stop, why := s.overLimit(onTurn, limit)
		s.applyOrRetry(stop, why)
	case s.options.WinThisTurn && onTurn == s.options.BotSeat():
		s.applyOrRetry(play.Stop(tactics.NotSolved, onTurn.Opponent()), remarkRecord("The turn ended without a win."))
	case now.deadline.IsZero():
		s.startBot(now)
	case time.Now().Before(now.deadline):
		s.setAlarm(time.Until(now.deadline))
	default:
		s.applyOrRetry(play.Move{Seat: onTurn, Action: tactics.Action{Verb: tactics.End}}, remarkRecord("Time ran out, so the turn ended."))
	}
}

// limitPassed names the limit on one match that a game has passed, if any.
func (s *Session) limitPassed(game *play.Game) string {
	switch {
	case s.clock.played > maxPlay:
		return "24 hours of play"
	case game.Seq >= play.MaxMoves-1: // which leaves its replay room for the last move
		return "100,000 actions"
	case game.State.Work() > play.MaxWork:
		return "30 million effects and triggers"
	default:
		return ""
	}
}

// overLimit returns how and why the seat on turn loses. Between bots that is a forfeit.
func (s *Session) overLimit(seat tactics.Seat, limit string) (play.Move, record.Record) {
	if s.options.Opponent == play.Program {
		return play.Stop(tactics.Forfeited, seat), record.Record{Kind: record.Forfeit, Seat: int(seat), Text: "it was on turn when the game passed the limit of " + limit}
	}
	return play.Stop(tactics.OverLimit, seat), remarkRecord("The match passed its limit of " + limit + ", so the player on turn loses.")
}

func (s *Session) applyOrRetry(move play.Move, why ...record.Record) {
	err := s.apply(move, why...)
	if err == nil || errors.Is(err, match.ErrStale) || s.match.Stopped() {
		return
	}
	if !errors.Is(err, match.ErrUnsaved) { // which the hall has logged
		s.match.Log().Error("an automatic action failed", "action", move.Action, "cause", err)
	}
	s.setAlarm(match.RetryEvery)
}

// setAlarm has doWhatIsDue run after a time.
func (s *Session) setAlarm(after time.Duration) {
	s.cancelAlarm()
	s.alarm = time.AfterFunc(after, func() {
		// A match that has stopped does what is due when it next loads.
		_ = s.match.Do(func() error {
			s.doWhatIsDue()
			return nil
		})
	})
}

func (s *Session) cancelAlarm() {
	if s.alarm != nil {
		s.alarm.Stop()
	}
}
