package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// A Session is a live card game.
type Session struct {
	host    *Host
	match   *match.Match
	options play.Options
	// latest is the present moment. Any goroutine may read it.
	latest   atomic.Pointer[moment]
	presence presence

	// Only the match's tasks use the rest.
	// past lets a repeated request be told from a stale one, and a newcomer be sent the log.
	past  play.Past
	clock turnClock
	// alarm is nil until something is due at a time.
	alarm *time.Timer
	bot   ai.Bot // nil unless the opponent is built in
	// stopThinking is nil unless the bot is thinking, or waiting to.
	stopThinking context.CancelFunc
	// botMayThink is when the bot may think, after another node's move.
	botMayThink time.Time

	// Only the one goroutine that thinks for the bot uses these.
	botEffort  ai.Effort
	botWasSlow bool
}

// Load implements [server.Game].
func (h *Host) Load(m *match.Match, stored record.Match) (match.Session, error) {
	cards, err := h.Sets.Get(m.Context(), stored.Content)
	if err != nil {
		return nil, err
	}
	game, options, err := play.Open(cards.Value, stored.Header)
	if err != nil {
		return nil, err
	}
	s := &Session{host: h, match: m, options: options}
	s.past.Opening = new(game)
	s.clock = turnClock{limit: time.Duration(s.options.TurnSeconds) * time.Second, lastAction: stored.Created}
	for _, r := range stored.Records {
		if err := h.runRules(m.Context(), game.Costly(), func() error { return game.Follow(r, nil) }); err != nil {
			return nil, fmt.Errorf("record %d: %w", r.Seq, err)
		}
		s.remember(r)
	}
	if s.options.Opponent != play.Human && s.options.Opponent != play.Program {
		s.bot, err = ai.NewMetered(s.options.Opponent, &s.botEffort)
	}
	s.publish(&moment{game: game})
	m.OnStop(s.cancelAlarm)
	m.OnRelay(s.takePresenceNotice)
	return s, err
}

// Options returns those of the match's header.
func (s *Session) Options() play.Options { return s.options }

// Game returns a copy of the game as it is now. Any goroutine may call it.
func (s *Session) Game() *play.Game { return new(s.latest.Load().game) }

func remarkRecord(text string) record.Record { return record.Record{Kind: record.Remark, Text: text} }

// Snapshot implements [match.Session].
func (s *Session) Snapshot(seat int) match.Snapshot {
	now := s.latest.Load()
	return match.Snapshot{Seq: now.seq(), Over: now.game.State.Over(), View: now.knownTo(tactics.Seat(seat)).View()}
}

// Act implements [match.Session]. A program must quote a seq, so that it can safely
// repeat a request whose answer it lost.
func (s *Session) Act(_ context.Context, seat int, seq *int, text string) error {
	action, err := tactics.ParseAction(text)
	if seq == nil && action.Verb != tactics.Concede {
		return server.BadRequest("seq is missing; quote the one you last saw")
	}
	if err == nil {
		err = s.Take(play.Move{Seat: tactics.Seat(seat), Action: action}, seq)
	}
	return AsHallError(err)
}

// AsHallError turns a refusal by the rules into the kind that the hall knows.
func AsHallError(err error) error {
	if refusal, ok := errors.AsType[*tactics.Refusal](err); ok {
		return &match.Refusal{Code: string(refusal.Code), Message: refusal.Message}
	}
	return err
}

// Take takes a player's move. If seq is not nil, the move is meant for the board
// after that many moves, and repeating one that was accepted does nothing.
func (s *Session) Take(move play.Move, seq *int) error {
	return s.match.Do(func() error {
		for {
			logged := s.match.Logged()
			err := s.try(move, seq)
			if err == nil || errors.Is(err, match.ErrUnsaved) {
				return err
			}
			// The move may have been judged on an old board, if another node has written since.
			if s.match.Shared() && s.match.Logged() == logged {
				if err := s.match.CatchUp(); err != nil {
					return err
				}
			}
			if s.match.Logged() == logged {
				return err
			}
		}
	})
}

func (s *Session) try(move play.Move, seq *int) error {
	now := len(s.past.Moves)
	concedes := move.Action.Verb == tactics.Concede
	switch {
	case concedes && s.took(move, now-1):
		return nil
	case concedes || seq == nil || *seq == now:
		return s.apply(move)
	case s.took(move, *seq):
		return nil
	default:
		return match.ErrStale
	}
}

// took reports whether this was the move that followed a seq.
func (s *Session) took(move play.Move, seq int) bool {
	return 0 <= seq && seq < len(s.past.Moves) && s.past.Moves[seq] == move
}

// apply plays a move on a copy of the game. Nobody sees the copy until the move is in the
// log. If the server made the move itself, a record says why.
func (s *Session) apply(move play.Move, why ...record.Record) error {
	next := &moment{game: s.latest.Load().game}
	if err := s.checkScript(&next.game, move); err != nil {
		return err
	}
	err := s.host.runRules(s.match.Context(), next.game.Costly(), func() (err error) {
		next.events, err = next.game.Take(move)
		return err
	})
	if err != nil {
		return err
	}
	records := slices.Concat(why, next.game.Records(move))
	if err := s.match.Append(records...); err != nil {
		return err
	}
	for _, r := range why {
		s.remember(r)
	}
	s.rememberMove(move, records[0].Time)
	s.publish(next)
	s.botMayThink = time.Time{}
	s.doWhatIsDue()
	return nil
}

// Follow implements [match.Session].
func (s *Session) Follow(records []record.Record) error {
	if len(records) == 0 { // the guest may have come
		s.publish(&moment{game: s.latest.Load().game})
	}
	for _, r := range records {
		game := s.latest.Load().game
		var happened []tactics.Event
		err := s.host.runRules(context.Background(), game.Costly(), func() error {
			return game.Follow(r, func(_ play.Move, events []tactics.Event) { happened = events })
		})
		if err != nil {
			return err
		}
		s.remember(r)
		if game.Seq > s.latest.Load().seq() {
			s.publish(&moment{game: game, events: happened})
		}
		s.botMayThink = time.Now().Add(otherNodeGrace)
	}
	s.doWhatIsDue()
	return nil
}

// remember notes a record that the game has followed.
func (s *Session) remember(r record.Record) {
	if r.Kind == record.Action || r.Kind == record.Result {
		if move, err := play.MoveOf(r); err == nil { // most results are no move
			s.rememberMove(move, r.Time)
		}
	} else if text := r.Remark(s.match.Names()); text != "" {
		s.past.Remarks = append(s.past.Remarks, record.InputRemark{Input: len(s.past.Moves) + 1, Text: text})
	}
}

func (s *Session) rememberMove(move play.Move, at time.Time) {
	s.past.Moves = append(s.past.Moves, move)
	s.clock.note(move.Action, at)
	if s.stopThinking != nil { // the bot's board is out of date
		s.stopThinking()
	}
}

var offScript = &tactics.Refusal{Code: "lesson", Message: "Not that yet. Follow the lesson's marks."}

// checkScript refuses a move that the rules allow, but the lesson does not expect.
func (s *Session) checkScript(game *play.Game, move play.Move) error {
	expected, isScripted := s.options.Lesson.Scripted(game.Seq)
	if !isScripted || move.Action == expected || move.Action.Verb == tactics.Concede || move.IsStop() {
		return nil
	}
	return cmp.Or(game.State.Check(move.Seat, move.Action), error(offScript))
}
