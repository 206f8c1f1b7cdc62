// Package episode is Pac-Man as bots and learners meet it. Pac-Man is asked before each centre:
// see [pacman.State.Deciding]. A ghost is asked at each [pacman.Fork].
package episode

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/record"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// An Episode is one game of Pac-Man. It is a [bots.Episode], and a [gym.Episode]. An action is an [entity.Direction].
type Episode struct {
	choice *Choice
	state  pacman.State
	seed   chance.Seed
	// keys may end with some for the next frame. Then question is what that frame still needs to know.
	keys     []play.Key
	question *play.Question
	// earlierKeys counts those that a clone has left out.
	earlierKeys int
	// decisions counts Pac-Man's keys.
	decisions int
	// inPlay counts the frames in which things moved.
	inPlay int
	// score is the latest, and scoredAt is the decision by which it was reached.
	score, scoredAt int
	givenUp         bool
	// dice are the built-in bots'. nextDice are what they become if the answer of the bot
	// that was asked last is taken, so that asking alone changes nothing.
	dice, nextDice chance.Dice
	wasAsked       bool

	// altered is set once the seed and the keys no longer give the state.
	altered bool
}

// Start implements [bots.Episode]. Every round is the same.
func (e *Episode) Start(seed chance.Seed, _ int) {
	*e = Episode{choice: e.choice, seed: seed, keys: e.keys[:0], dice: play.BotDice(seed)}
	e.state, _ = pacman.StartUnder(e.choice.Rules, e.choice.Maze, seed) // the setup has been checked
	e.runToDecision()
}

// runToDecision plays on until somebody is to be asked, or the game is over.
func (e *Episode) runToDecision() {
	e.question = nil
	for e.question == nil && !e.state.Phase().Ended() {
		keys := e.waitingKeys()
		if e.state.Deciding() && !slices.ContainsFunc(keys, isBeforeTheFrame) {
			break
		}
		e.playOn(keys)
	}
	if e.state.Score() != e.score {
		e.score = e.state.Score()
		e.scoredAt = e.decisions + 1
	}
}

// waitingKeys returns those that have been given for the next frame.
func (e *Episode) waitingKeys() []play.Key { return play.After(e.keys, e.state.FrameNumber()) }

func isBeforeTheFrame(key play.Key) bool { return !key.IsAtFork }

// playOn plays at least one frame, or finds the question that keeps it from that.
func (e *Episode) playOn(keys []play.Key) {
	const askedAtEveryCentreSince = 3
	isFast := e.state.Pace() > entity.CellSize && e.choice.Rules >= askedAtEveryCentreSince
	if !isFast && !e.choice.Ghosts {
		e.inPlay += play.Run(&e.state, keys, play.Until{End: true, Decision: true}).InPlay
		return
	}
	if !isFast && !e.state.GhostMayChoose() {
		e.inPlay += play.Run(&e.state, keys, play.Until{Frame: e.state.FrameNumber() + 1}).InPlay
		return
	}
	next := e.state
	e.question = play.Step(&next, keys, play.Asked{PacMan: isFast, Ghosts: e.choice.Ghosts})
	if e.question != nil {
		return
	}
	e.state = next
	if e.state.Phase() == pacman.Playing {
		e.inPlay++
	}
}

// now returns the game as whoever is on turn sees it, which may be in the middle of a frame. It is only to be read.
func (e *Episode) now() *pacman.State {
	if e.question != nil {
		return &e.question.State
	}
	return &e.state
}

// Ghost returns the index of the ghost that is on turn, or [pacman.NoGhost].
func (e *Episode) Ghost() int {
	if e.question == nil {
		return pacman.NoGhost
	}
	return e.question.Ghost
}

// GiveUp implements [bots.Episode]. The score stays as it is.
func (e *Episode) GiveUp(int) { e.givenUp = true }

// maxDecisions keeps a replay well under the limit on a file.
const maxDecisions = 100_000

// maxIdleDecisions returns enough to walk through every cell of a maze twice.
func (c *Choice) maxIdleDecisions() int {
	const onTheBriefsScreen = 2000
	return onTheBriefsScreen * c.screen.CellCount() / entity.BriefScreen().CellCount()
}

// Overrun implements [bots.Limited]. The rules alone would let a game go on for 24 hours.
func (e *Episode) Overrun() error {
	switch {
	case e.decisions+1-e.scoredAt > e.choice.maxIdleDecisions():
		return fmt.Errorf("it made no progress: it scored nothing in %d decisions", e.choice.maxIdleDecisions())
	case e.earlierKeys+len(e.keys) >= maxDecisions:
		return fmt.Errorf("it passed the limit of %d decisions", maxDecisions)
	default:
		return nil
	}
}

// Outcome implements [bots.Episode].
func (e *Episode) Outcome() bots.Outcome {
	outcome := bots.Outcome{Steps: e.inPlay, Score: e.score, Ending: e.state.Phase().String()}
	if e.state.Phase() == pacman.Won {
		outcome.Winner = 1
	}
	return outcome
}

var matchOptions = play.Options{Bot: play.Program}

// Header implements [bots.Episode].
func (e *Episode) Header() (record.Header, error) {
	options := matchOptions
	if e.choice.Ghosts { // so that the viewer does not show what the rules' ghosts would think
		options.PacMan = play.Program
	}
	return e.headerWith(options)
}

func (e *Episode) headerWith(o play.Options) (record.Header, error) {
	if e.altered {
		return record.Header{}, errors.New("a replay of Pac-Man starts from a seed, so a game that was redealt or began from a view has none")
	}
	options, err := json.Marshal(o)
	return record.Header{Rules: e.choice.Rules, Seed: e.seed, Options: string(options)}, err
}

// Log implements [bots.Episode].
func (e *Episode) Log(skip int) []record.Record {
	reached := e.state
	if e.givenUp {
		reached = play.Stopped(reached)
	}
	return matchOptions.Records(e.keys[skip:], &reached)
}
