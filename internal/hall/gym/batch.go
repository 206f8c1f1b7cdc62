package gym

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"gamehall/chance"
)

// maxBatch is the most games in a batch. Their seeds fit in one request.
const maxBatch = 1 << 15

var errNotReset = errors.New("no episode has begun; call reset()")

// A batch is games that step together. One that has ended begins again at its next step.
type batch struct {
	arrays
	spaces          Spaces
	observationSize int
	// maxSteps, unless it is 0, cuts an episode short.
	maxSteps int
	episodes []episode
	started  bool
}

// An episode is one game of a batch.
type episode struct {
	game Game
	seed uint64
	// dice choose the random actions.
	dice         chance.Dice
	steps, score int
	ended        bool
	action       int
	// legal are the actions that its mask allows.
	legal []int
}

type batchOptions struct {
	Games    int    `json:"games"`
	MaxSteps int    `json:"maxSteps"`
	Memory   string `json:"memory"`
}

func newBatch(model Game, o batchOptions) (*batch, error) {
	if o.Games < 1 || o.Games > maxBatch {
		return nil, fmt.Errorf("num_envs must be from 1 to %d, not %d", maxBatch, o.Games)
	}
	spaces := model.Spaces()
	shared, err := shareArrays(o.Memory, o.Games, spaces)
	if err != nil {
		return nil, fmt.Errorf("cannot share memory with Python: %w", err)
	}
	b := &batch{arrays: shared, spaces: spaces, observationSize: spaces.observationSize(), maxSteps: o.MaxSteps}
	b.episodes = make([]episode, o.Games)
	for i := range b.episodes {
		b.episodes[i].game = model.Clone()
	}
	return b, nil
}

// reset begins an episode in every game. A seed that is nil follows from that game's last.
func (b *batch) reset(seeds []*uint64) error {
	if len(seeds) != len(b.episodes) {
		return fmt.Errorf("there are %d seeds for %d environments", len(seeds), len(b.episodes))
	}
	b.forEach(func(i int) {
		seed := nextSeed(b.episodes[i].seed)
		if seeds[i] != nil {
			seed = *seeds[i]
		}
		b.begin(i, seed)
	})
	b.started = true
	return nil
}

// nextSeed is not seed+1, because the next game of the batch has usually played that one.
func nextSeed(seed uint64) uint64 {
	const label = 2 // the games use 0 and 1
	dice := chance.Number(seed).Branch(label).Dice()
	return uint64(dice.Roll(math.MaxInt))
}

// step takes the action that Python has written for each game, or none if any is out of range.
func (b *batch) step() error {
	if !b.started {
		return errNotReset
	}
	for i, action := range b.actions {
		if err := b.spaces.checkAction(action); err != nil {
			return err
		}
		b.episodes[i].action = int(action)
	}
	b.forEach(b.advance)
	return nil
}

func (s *Spaces) checkAction(number int64) error {
	if number < 0 || number >= int64(s.Actions) {
		return fmt.Errorf("an action must be from 0 to %d, not %d", s.Actions-1, number)
	}
	return nil
}

func (b *batch) begin(i int, seed uint64) {
	const label = 3 // apart from the game's dice, and from nextSeed's
	e := &b.episodes[i]
	*e = episode{game: e.game, seed: seed, dice: chance.Number(seed).QuickDice(label), legal: e.legal}
	e.game.Restart(chance.Number(seed))
	b.rewards[i] = 0
	b.terminated[i] = false
	b.truncated[i] = false
	b.illegal[i] = false
	b.observe(i)
}

func (b *batch) advance(i int) {
	e := &b.episodes[i]
	if e.ended {
		b.begin(i, nextSeed(e.seed))
		return
	}
	b.illegal[i] = e.game.Step(e.action)
	e.steps++
	score := e.game.Score(b.spaces.Seat)
	b.rewards[i] = float64(score - e.score)
	e.score = score
	over := e.game.Turn() == 0
	e.ended = over || e.steps == b.maxSteps
	b.terminated[i] = over
	b.truncated[i] = e.ended && !over
	b.observe(i)
}

func (b *batch) observe(i int) {
	e := &b.episodes[i]
	e.game.Observe(b.spaces.Seat, b.observations[i*b.observationSize:][:b.observationSize])

	mask := b.masks[i*b.spaces.Actions:][:b.spaces.Actions]
	for _, number := range e.legal {
		mask[number] = 0
	}
	e.legal = e.game.AppendLegal(e.legal[:0])
	if len(e.legal) == 0 { // a policy cannot sample from an empty mask
		e.legal = append(e.legal, b.spaces.Actions-1)
	}
	for _, number := range e.legal {
		mask[number] = 1
	}
	b.randomActions[i] = int64(e.legal[e.dice.Roll(len(e.legal))])
}

// forEach does some work for every game, on as many cores as the work repays.
func (b *batch) forEach(work func(i int)) {
	games := len(b.episodes)
	perTask := b.spaces.StepsPerTask
	var taken atomic.Int64
	takeTasks := func() {
		for {
			end := int(taken.Add(int64(perTask)))
			if end-perTask >= games {
				return
			}
			for i := end - perTask; i < min(end, games); i++ {
				work(i)
			}
		}
	}
	var others sync.WaitGroup
	for range min(games/perTask, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(takeTasks)
	}
	takeTasks()
	others.Wait()
}
