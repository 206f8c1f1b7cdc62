package episode

import (
	"errors"
	"fmt"
	"slices"

	"gamehall/chance"
	"gamehall/internal/bots/gym"
	"gamehall/internal/files"
	"gamehall/internal/games/tactics/cardfiles"
	"gamehall/source"
	"gamehall/tactics"
)

// learnerOptions are what Python may choose.
type learnerOptions struct {
	Cards, Position string
	Decks           []string
	// Opponent is the bot that answers a step, if any, and Seat is the other side's.
	Opponent string
	Seat     int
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
	if err := problems.Err(); err != nil {
		return gym.Task{}, nil, err
	}
	setup, err := choice.Setup()
	return gym.Task{Setup: setup, Seat: o.Seat, Opponent: o.Opponent}, problems, err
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
	c = Choice{Cards: tactics.Builtin(), Decks: o.Decks, quickSteps: o.Opponent == "random"}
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
	return &Episode{plan: e.plan, game: e.game, round: e.round, opening: e.opening, moves: slices.Clone(e.moves), played: slices.Clone(e.played)}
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
