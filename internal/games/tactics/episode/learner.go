package episode

import (
	"errors"
	"fmt"

	"gamehall/chance"
	"gamehall/internal/bots/gym"
	"gamehall/internal/files"
	"gamehall/internal/games/tactics/cardfiles"
	"gamehall/source"
	"gamehall/tactics"
)

// learnerOptions are what Python may choose.
type learnerOptions struct {
	// Cards and Position are files. Rules and PositionText can stand in for them.
	Cards        string   `json:"cards,omitempty"`
	Position     string   `json:"position,omitempty"`
	Rules        *rules   `json:"rules,omitempty"`
	PositionText []byte   `json:"positionText,omitempty"`
	Decks        []string `json:"decks,omitempty"`
	// Opponent is the bot that answers a step, if any, and Seat is the other side's.
	Opponent string `json:"opponent,omitempty"`
	Seat     int    `json:"seat"`
}

// Open is a [gym.Opener].
func Open(text []byte) (gym.Task, source.Problems, error) {
	o := learnerOptions{Seat: 1}
	if err := gym.ReadOptions(text, &o); err != nil {
		return gym.Task{}, nil, err
	}
	if err := o.check(); err != nil {
		return gym.Task{}, nil, err
	}
	choice, problems := o.load()
	err := problems.Err()
	if o.Rules != nil {
		choice.Rules = o.Rules.Version
		choice.Cards, err = tactics.WithChanges(o.Rules.Changes)
	}
	if err != nil {
		return gym.Task{}, nil, err
	}
	task := gym.Task{Seat: o.Seat, Opponent: o.Opponent}
	if o.Cards != "" || o.Position != "" {
		o.Cards = ""
		o.Position = ""
		o.Rules = &rules{Version: tactics.RulesVersion, Changes: choice.Cards.Changes()}
		o.PositionText = choice.Position
		task.Inline = o
	}
	task.Setup, err = choice.Setup()
	return task, problems, err
}

func (o learnerOptions) check() error {
	switch {
	case o.Seat != 1 && o.Seat != 2:
		return fmt.Errorf("the seat must be 1 or 2, not %d", o.Seat)
	case o.Decks != nil && o.Position != "":
		return errors.New("give decks or a position, not both")
	case o.Decks != nil && len(o.Decks) != 2:
		return fmt.Errorf("decks must be two decks, like (\"sunguard\", \"sandstorm\"), not %d", len(o.Decks))
	default:
		return nil
	}
}

// load reads the files that the options name.
func (o learnerOptions) load() (c Choice, problems source.Problems) {
	c = Choice{Cards: tactics.Builtin(), Decks: o.Decks, Position: o.PositionText, quickSteps: o.Opponent == "random"}
	if o.Decks == nil {
		c.Decks = DefaultDecks()
	}
	if o.Cards != "" {
		c.Cards, problems = cardfiles.Cards(o.Cards)
	}
	if c.Cards != nil && o.Position != "" {
		_, more := files.Parse(o.Position, func(name string, data []byte) (*tactics.State, source.Problems) {
			c.Position = data
			return tactics.ParsePosition(name, data, c.Cards, chance.Seed{})
		})
		problems = append(problems, more...)
	}
	return c, problems
}

// DefaultDecks returns the ids of the two that are played with unless others are chosen.
func DefaultDecks() []string {
	decks := tactics.Builtin().Decks()
	return []string{decks[0].ID, decks[1].ID}
}

// Clone implements [gym.Episode].
func (e *Episode) Clone() gym.Episode {
	clone := new(Episode)
	e.CopyTo(clone)
	return clone
}

// CopyTo implements [gym.Episode].
func (e *Episode) CopyTo(room gym.Episode) {
	clone := room.(*Episode)
	clone.plan = e.plan
	clone.game = e.game
	clone.round = e.round
	clone.opening = e.opening
	clone.moves = clone.moves[:0]
	clone.played = clone.played[:0]
}

// AppendKey implements [gym.Episode].
func (e *Episode) AppendKey(key []byte) []byte {
	const enough = 16 // of the 64 digits that tell one set of cards from another
	return e.game.State.AppendKey(append(key, e.Content.Hash[:enough]...))
}

// Complete implements [gym.Episode].
func (e *Episode) Complete(view []byte, seed chance.Seed) (any, error) {
	state, err := e.game.State.Rebuild(view, seed)
	if err != nil {
		return nil, err
	}
	return state.FullView(), nil
}

// Redeal implements [gym.Episode].
func (e *Episode) Redeal(seat int, seed chance.Seed) {
	dice := seed.Dice()
	// The first thing that Sample rolls is the seed of the new state's dice.
	sameDice := dice
	state := e.knownTo(seat).Sample(&dice)
	e.begin(&state, sameDice.Seed())
	e.opening = &state
}

// Rebuild implements [gym.Episode].
func (e *Episode) Rebuild(view []byte, seed chance.Seed) error {
	state, err := e.game.State.Rebuild(view, seed)
	if err == nil {
		e.begin(&state, seed)
		e.opening = &state
	}
	return err
}
