// Package gym is the program's side of the Python package. It keeps games for Python to
// search on, and steps batches of them for Python to learn from. It knows no game.
package gym

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"strings"

	"gamehall/chance"
	"gamehall/internal/hall/record"
	"gamehall/source"
)

// An Opener reads a game's options, and the files that they name. The game is ready
// once it has been restarted. The problems are warnings about those files.
type Opener func(options []byte) (Game, source.Problems, error)

// A Game is one game in progress. Its seats count from 1. Each action has a
// number, for learning, and a name, which is its line in the bot protocol.
type Game interface {
	Spaces() Spaces
	// Restart begins the game that "gamehall sim" plays with the same seed.
	Restart(seed chance.Seed)
	Clone() Game
	// Redeal draws afresh all that a seat cannot know.
	Redeal(seat int, seed chance.Seed)
	// Rebuild makes the game agree with a bot's view. The seed draws what is hidden.
	Rebuild(view []byte, seed chance.Seed) error

	// Turn returns the seat that acts next, or 0 once the game is over.
	Turn() int
	// Score returns the sum of a seat's rewards so far.
	Score(seat int) int
	// AppendLegal appends the numbers of the actions open to the seat on turn.
	AppendLegal(numbers []int) []int
	// AppendName appends the name that an action has at present.
	AppendName(text []byte, number int) []byte

	// Apply takes an action by its name. If it is refused, nothing has changed.
	Apply(name string) error
	// Step takes an action by its number, and lets any opponent answer. It never
	// refuses one, because a learner explores, but it reports one that was illegal.
	Step(number int) (illegal bool)
	// Ask returns the name of the action that a built-in bot would take.
	Ask(bot string) (string, error)
	// Finish has a built-in bot play every seat until the game is over.
	Finish(bot string) error

	// Observe writes what a seat knows, as the numbers that [Spaces] describes.
	Observe(seat int, memory []byte)
	// View returns what a bot in a seat is sent.
	View(seat int) any
	// Text draws what a seat sees, in characters.
	Text(seat int) string
	// Replay returns the game's replay file. An unfinished game is given up in it.
	Replay() (*record.File, error)
}

// A Painter is a [Game] that can also be drawn in pixels.
type Painter interface {
	Picture() *image.RGBA
}

// Spaces describe a game's actions and observations.
type Spaces struct {
	Seats int `json:"seats"`
	// Seat is the learner's.
	Seat int `json:"seat"`
	// Actions is how many numbers the actions have, from 0.
	Actions int        `json:"actions"`
	Type    NumberType `json:"type"`
	// Highest has the upper limit of each number in an observation. The lower limit is 0.
	Highest []int `json:"highest"`
	// StepsPerTask is about how many steps repay the cost of waking another core.
	StepsPerTask int `json:"-"`
}

func (s Spaces) observationSize() int { return len(s.Highest) * s.Type.size() }

// ReadOptions reads an [Opener]'s options, and refuses any that it does not know.
func ReadOptions(text []byte, options any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(options)
	if wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err); isWrongType {
		return fmt.Errorf("%s cannot be this %.40s", strings.ToLower(wrong.Field), wrong.Value)
	}
	return err
}

// PlayerName is what a replay calls a player who is not a built-in bot.
const PlayerName = "Python"
