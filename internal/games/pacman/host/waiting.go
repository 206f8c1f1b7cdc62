package host

import (
	"slices"
	"time"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/driver"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/program"
	"gamehall/internal/hall/record"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/command"
)

// This file makes a session a [driver.Session]. A game with an outside bot has no frame clock:
// it waits for each answer, plays on to the next decision, and now and then adds to the log.
// Spectators are shown that log at the game's own speed, just as if another node had written it.

// saveAnswersEvery is how much of a bot's thinking a crash may lose. It is then asked again.
const saveAnswersEvery = 500 * time.Millisecond

// A waitingGame is ahead of the log. Only the match's tasks use it.
type waitingGame struct {
	// state is at a decision, or at the end. It goes on from a log of so many records.
	state  pacman.State
	logged int
	// unsaved are the keys and notes since then.
	unsaved  []record.Record
	savedAt  time.Time
	progress play.Progress
	notes    record.Notes
}

// waitsForBot reports whether an outside bot steers.
func (s *session) waitsForBot() bool { return s.options.Bot == play.Program }

// ahead returns the waiting game. If another node has added to the log, it starts again from there.
func (s *session) ahead() *waitingGame {
	if s.waiting != nil && s.waiting.logged == s.match.Logged() {
		return s.waiting
	}
	s.waiting = &waitingGame{logged: s.match.Logged(), savedAt: time.Now()}
	s.locked(func() { s.waiting.state = s.saved })
	if s.waiting.state.FrameNumber() == 0 {
		play.Run(&s.waiting.state, nil, play.ToDecision)
	}
	return s.waiting
}

// Ended implements [driver.Session].
func (s *session) Ended() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.saved.Phase().Ended()
}

// Decision implements [driver.Session].
func (s *session) Decision(int) *driver.Decision {
	var state pacman.State
	err := s.match.Do(func() error {
		state = s.ahead().state
		return nil
	})
	if err != nil || state.Phase().Ended() {
		return nil
	}
	return &driver.Decision{
		Seq:  state.FrameNumber(),
		View: func() any { return state.View() },
		BuiltIn: func(name string) string {
			bot, err := autopilot.New(name)
			if err != nil {
				return "" // which forfeits
			}
			dice := s.match.Header.Seed.QuickDice(uint64(state.FrameNumber()))
			return bot.Choose(&state, &dice).String()
		},
	}
}

// Answer implements [driver.Session].
func (s *session) Answer(_, seq int, answer program.Answer) error {
	return s.match.Do(func() error {
		game := s.ahead()
		if seq != game.state.FrameNumber() || game.state.Phase().Ended() {
			return match.ErrStale
		}
		move, err := command.Parse(answer.Text)
		if err != nil {
			return driver.Refusal{Reason: program.Illegal(answer.Text, err)}
		}
		if err := game.progress.Count(&game.state); err != nil {
			return driver.Refusal{Reason: err}
		}
		game.unsaved = append(game.unsaved, game.notes.Records(answer.Note)...)
		game.unsaved = append(game.unsaved, record.Record{Kind: record.Key, Frame: seq + 1, Text: move.String()})
		play.Run(&game.state, []play.Key{{Frame: seq + 1, Command: move}}, play.ToDecision)
		if !game.state.Phase().Ended() && time.Since(game.savedAt) < saveAnswersEvery {
			return nil
		}
		return s.saveAnswers(game)
	})
}

// Forfeit implements [driver.Session]. The game then runs out with no keys.
func (s *session) Forfeit(_ int, remark, note string) error {
	return s.match.Do(func() error {
		game := s.ahead()
		if game.state.Phase().Ended() {
			return nil
		}
		game.unsaved = append(game.unsaved, s.options.Records(nil, &game.state)...)
		game.unsaved = append(game.unsaved, game.notes.Records(note)...)
		game.unsaved = append(game.unsaved, record.Record{Kind: record.Remark, Text: remark})
		play.Run(&game.state, nil, play.Until{End: true})
		return s.saveAnswers(game)
	})
}

// saveAnswers logs the waiting game. If it cannot, the game goes back to where its log ends.
func (s *session) saveAnswers(game *waitingGame) error {
	records := slices.Concat(game.unsaved, s.options.Records(nil, &game.state))
	if err := s.match.Append(records...); err != nil {
		s.waiting = nil
		return err
	}
	game.unsaved = nil
	game.logged = s.match.Logged()
	game.savedAt = time.Now()
	return s.Follow(records)
}
