package host

import (
	"context"
	"encoding/json"
	"fmt"

	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/driver"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/program"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// This file makes the host a [driver.Game], and its sessions each a [driver.Session].

// Page implements [driver.Game].
func (*Host) Page() string { return "game" }

// Seats implements [driver.Game].
func (*Host) Seats() int { return 2 }

// Yardsticks implements [driver.Game]. The gaps between the ratings come from how often each
// bot beats the one below it, which docs/performance.md gives.
func (*Host) Yardsticks() []driver.Yardstick {
	return []driver.Yardstick{{Name: "random", Rating: 550}, {Name: "easy", Rating: 1200}, {Name: "normal", Rating: 1500}, {Name: "hard", Rating: 1950}}
}

// Choose implements [driver.Game].
func (h *Host) Choose(ctx context.Context, request server.CreateRequest) (driver.Choice, error) {
	var wanted deckChoice
	if err := request.Decode(&wanted); err != nil {
		return driver.Choice{}, err
	}
	cards, setup, err := h.findDecks(ctx, wanted)
	if err != nil {
		return driver.Choice{}, err
	}
	first, second := setup.Decks[0], setup.Decks[1]
	options, err := json.Marshal(play.Options{Decks: [2]string{first.ID, second.ID}})
	return driver.Choice{Content: cards.Content, Options: options, About: fmt.Sprintf("%s and %s", first.Name, second.Name)}, err
}

// PlanForBots implements [driver.Game].
func (*Host) PlanForBots(choice driver.Choice, swapped bool) (match.Plan, error) {
	chosen, err := play.ParseOptions(choice.Options)
	options := play.Options{Decks: chosen.Decks, Unshuffled: chosen.Unshuffled, Position: chosen.Position, Opponent: play.Program}
	if swapped {
		options.Decks = [2]string{chosen.Decks[1], chosen.Decks[0]}
	}
	return match.Plan{Game: play.Name, Rules: tactics.RulesVersion, Content: choice.Content, Options: options}, err
}

// Outcome implements [driver.Game]. Only the server remarks on an action, so a remark on the last means a forfeit.
func (*Host) Outcome(_ context.Context, stored record.Match) (driver.Outcome, error) {
	file, err := stored.File()
	if err != nil {
		return driver.Outcome{}, err
	}
	var result struct{ Winner tactics.Seat }
	err = json.Unmarshal(file.Result, &result)
	outcome := driver.Outcome{Winner: int(result.Winner)}
	if remark := (play.Past{Remarks: file.Remarks}).RemarkOn(len(file.Inputs)); remark != "" {
		outcome.Forfeiter = int(result.Winner.Opponent())
		outcome.Remark = remark
	}
	return outcome, err
}

// Ended implements [driver.Session].
func (s *session) Ended() bool { return s.latest.Load().game.State.Over() }

// Decision implements [driver.Session].
func (s *session) Decision(seat int) *driver.Decision {
	now := s.latest.Load()
	known := now.knownTo(tactics.Seat(seat))
	if !known.OnTurn() {
		return nil
	}
	return &driver.Decision{
		Seq:  now.seq(),
		View: func() any { return known.View() },
		BuiltIn: func(name string) string {
			bot, err := ai.New(name)
			if err != nil {
				return "" // which forfeits
			}
			return now.game.Ask(bot).Action.String()
		},
	}
}

// Answer implements [driver.Session].
func (s *session) Answer(seat, seq int, answer program.Answer) error {
	return s.match.Do(func() error {
		game := &s.latest.Load().game
		if seq != game.Seq {
			return match.ErrStale
		}
		if err := game.CheckBotsLength(); err != nil {
			return driver.Refusal{Reason: err}
		}
		move, err := game.ReadAnswer(tactics.Seat(seat), answer.Text)
		if err != nil {
			return driver.Refusal{Reason: program.Illegal(answer.Text, err)}
		}
		return s.apply(move, "", s.notes.Records(answer.Note)...)
	})
}

// Forfeit implements [driver.Session].
func (s *session) Forfeit(seat int, remark, note string) error {
	return s.match.Do(func() error {
		if s.Ended() {
			return nil
		}
		concede := play.Move{Seat: tactics.Seat(seat), Action: tactics.Action{Verb: tactics.Concede}}
		return s.apply(concede, remark, s.notes.Records(note)...)
	})
}
