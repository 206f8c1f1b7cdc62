package match

import (
	"encoding/json"
	"errors"
	"fmt"

	"gamehall/chance"
	"gamehall/internal/hall/store"
	"gamehall/pacman"
	"gamehall/pacman/command"
	"gamehall/tactics"
)

// StartTactics returns the opening of a card game with the options of a header.
func StartTactics(cards *tactics.CardSet, stored []byte, seed chance.Seed) (s tactics.State, options TacticsOptions, err error) {
	if json.Unmarshal(stored, &options) != nil {
		return s, options, errors.New("its options cannot be read")
	}
	setup, err := tactics.NewSetup(cards, options.Decks[0], options.Decks[1])
	if err != nil {
		return s, options, err
	}
	setup.Unshuffled = options.Unshuffled
	return tactics.Start(setup, seed), options, nil
}

// ReplayTactics rebuilds a card game from its header and log. It runs no bot.
func ReplayTactics(cards *tactics.CardSet, m store.Match) (s tactics.State, options TacticsOptions, err error) {
	if s, options, err = StartTactics(cards, []byte(m.Options), m.Seed); err != nil {
		return s, options, err
	}
	err = replay(m, tactics.RulesVersion, func(r store.Record) error {
		if r.Kind != store.Action {
			return checkResult(r, TacticsResult(&s))
		}
		a, err := tactics.ParseAction(r.Text)
		if err != nil {
			return err
		}
		return s.Apply(tactics.Seat(r.Seat), a)
	})
	return s, options, err
}

// ReplayPacMan rebuilds a game of Pac-Man from its header and log.
func ReplayPacMan(setup *pacman.Setup, m store.Match) (pacman.State, error) {
	s := pacman.Start(setup, m.Seed)
	err := replay(m, pacman.RulesVersion, func(r store.Record) error { return applyToPacMan(&s, r) })
	return s, err
}

func applyToPacMan(s *pacman.State, r store.Record) error {
	frame := r.Frame
	if r.Kind == store.Key {
		frame--
	}
	if stepTo(s, frame); s.FrameNumber() != frame {
		return fmt.Errorf("frame %d is out of order", r.Frame)
	}
	switch r.Kind {
	case store.Progress, store.Claim:
		return nil
	case store.Key:
		key, err := command.Parse(r.Text)
		if err == nil {
			key.Execute(s)
		}
		return err
	default:
		return checkResult(r, PacManResult(s))
	}
}

func stepTo(s *pacman.State, frame int) {
	for s.FrameNumber() < frame && !s.Finished() {
		s.Step()
	}
}

// CheckRules refuses a match from a version of the rules that this program lacks.
func CheckRules(played, known int) error {
	if played != known {
		return fmt.Errorf("it was played under rules version %d, and this gamehall has version %d", played, known)
	}
	return nil
}

func replay(m store.Match, rules int, apply func(store.Record) error) error {
	if err := CheckRules(m.Rules, rules); err != nil {
		return err
	}
	for i, r := range m.Records {
		if r.Seq != i+1 {
			return fmt.Errorf("record %d is missing", i+1)
		}
		if err := apply(r); err != nil {
			return fmt.Errorf("record %d: %w", r.Seq, err)
		}
	}
	return nil
}

func checkResult(logged, reached store.Record) error {
	if logged.Kind != store.Result {
		return fmt.Errorf("unexpected kind %q", logged.Kind)
	}
	if logged.Text != reached.Text {
		return fmt.Errorf("the log says %s, but its inputs give %s", logged.Text, reached.Text)
	}
	return nil
}

// TacticsResult returns the record that ends a card game's log.
func TacticsResult(s *tactics.State) store.Record {
	return store.Record{
		Kind: store.Result,
		Text: fmt.Sprintf(`{"winner":%d,"ending":%q,"round":%d}`, s.Winner(), s.Ending(), s.Round()),
	}
}

// PacManResult returns the record that ends Pac-Man's log.
func PacManResult(s *pacman.State) store.Record {
	return store.Record{
		Kind: store.Result, Frame: s.FrameNumber(),
		Text: fmt.Sprintf(`{"phase":%q,"score":%d,"level":%d,"frame":%d}`, s.Phase(), s.Score(), s.LevelNumber(), s.FrameNumber()),
	}
}
