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
	"gamehall/internal/bots"
	"gamehall/source"
)

// An Opener reads a game's options, and the files that they name. The problems are warnings about those files.
type Opener func(options []byte) (Task, source.Problems, error)

// A Task is what a learner is to play.
type Task struct {
	// Setup's episodes are each an [Episode].
	Setup *bots.Setup
	// Seat is the learner's. Opponent is the built-in bot that answers each step, or empty.
	Seat     int
	Opponent string
	// HasSecondSeat is set if a game for one gives turns to another side too, whose score is not kept.
	HasSecondSeat bool
	// Inline is nil unless the options name a file. Then it is options that hold what the file does,
	// and so open the same task later, or on another machine.
	Inline any
}

// An Episode is what a learner needs of a game, besides what a bot does: observations and copies.
// A learner's actions are the numbers from 0.
type Episode interface {
	bots.Episode
	Spaces() Spaces
	// Observe writes what a seat knows, as the numbers that [Spaces] describes.
	Observe(seat int, memory []byte)
	// Text draws what a seat sees, in characters.
	Text(seat int) string
	// AppendLegal appends the actions open to the seat on turn.
	AppendLegal([]bots.Action) []bots.Action
	// AppendName appends an action's line in the bot protocol.
	AppendName(text []byte, action bots.Action) []byte
	// AppendKey appends bytes that are the same only for games that play on alike, in any process.
	// They say nothing of how the game was reached.
	AppendKey([]byte) []byte
	// Picture draws what a seat sees. It has the same size all through a game, as a video needs.
	Picture(seat int) *image.RGBA

	// Clone leaves out the inputs so far, so that a search's copies stay small. The clone has no replay until it starts afresh.
	Clone() Episode
	// CopyTo is Clone into the room of an earlier clone.
	CopyTo(room Episode)
	// Redeal draws afresh all that a seat cannot know.
	Redeal(seat int, seed chance.Seed)
	// Rebuild makes the game agree with a bot's view. The seed draws what is hidden.
	Rebuild(view []byte, seed chance.Seed) error
	// Complete adds to a view all that Rebuild would guess, or would keep from this game. Any game with the
	// same rules is rebuilt alike from the result, so Python need not keep the past of one that has followed a view.
	Complete(view []byte, seed chance.Seed) (any, error)
}

// A Board is an [Episode] with things that Python offers as attributes.
type Board interface {
	// AppendFacts appends those that change. A search reads them of every game, so they come with its status.
	AppendFacts([]byte) []byte
	// Fixtures returns those that last for a level.
	Fixtures() any
}

// Spaces describe a game's actions and observations.
type Spaces struct {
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
