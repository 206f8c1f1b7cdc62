package gym

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"gamehall/chance"
	"gamehall/internal/bots"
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
	runs     []run
	started  bool
}

// A run is one game of a batch.
type run struct {
	game *game
	seed chance.Seed
	// dice choose the random actions.
	dice         chance.Dice
	steps, score int
	ended        bool
	action       bots.Action
	// legal are the actions that its mask allows.
	legal []bots.Action
}

type batchOptions struct {
	Games    int    `json:"games"`
	MaxSteps int    `json:"maxSteps"`
	Memory   string `json:"memory"`
}

func newBatch(model *game, o batchOptions) (*batch, error) {
	if o.Games < 1 || o.Games > maxBatch {
		return nil, fmt.Errorf("num_envs must be from 1 to %d, not %d", maxBatch, o.Games)
	}
	spaces := *model.spaces
	shared, err := shareArrays(o.Memory, o.Games, spaces)
	if err != nil {
		return nil, fmt.Errorf("cannot share memory with Python: %w", err)
	}
	b := &batch{arrays: shared, spaces: spaces, observationSize: spaces.observationSize(), maxSteps: o.MaxSteps}
	b.runs = make([]run, o.Games)
	for i := range b.runs {
		b.runs[i].game = model.clone()
	}
	return b, nil
}

// reset begins an episode in every game. A seed that is nil follows from that game's last.
func (b *batch) reset(seeds []*chance.Seed) error {
	if len(seeds) != len(b.runs) {
		return fmt.Errorf("there are %d seeds for %d environments", len(seeds), len(b.runs))
	}
	b.forEach(func(i int) { b.resetRun(i, seeds[i]) })
	b.started = true
	return nil
}

// resetRun is [batch.reset] for one game.
func (b *batch) resetRun(i int, seed *chance.Seed) {
	if seed == nil {
		b.begin(i, nextSeed(b.runs[i].seed))
		return
	}
	b.begin(i, *seed)
}

// nextSeed is not seed+1, because the next game of the batch has usually played that one.
func nextSeed(seed chance.Seed) chance.Seed {
	const label = 2 // the games use 0 and 1
	dice := seed.Branch(label).Dice()
	return chance.Number(uint64(dice.Roll(math.MaxInt)))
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
		b.runs[i].action = bots.Action(action)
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

func (b *batch) begin(i int, seed chance.Seed) {
	const label = 3 // apart from the game's dice, and from nextSeed's
	r := &b.runs[i]
	*r = run{game: r.game, seed: seed, dice: seed.QuickDice(label), legal: r.legal}
	r.game.restart(seed)
	b.rewards[i] = 0
	b.terminated[i] = false
	b.truncated[i] = false
	b.illegal[i] = false
	b.observe(i)
}

func (b *batch) advance(i int) {
	r := &b.runs[i]
	if r.ended {
		b.resetRun(i, nil)
		return
	}
	b.illegal[i] = r.game.step(r.action)
	r.steps++
	b.settle(i)
}

// settle writes what has come of a game's latest actions.
func (b *batch) settle(i int) {
	r := &b.runs[i]
	score := r.game.score(r.game.Seat)
	b.rewards[i] = float64(score - r.score)
	r.score = score
	over := r.game.episode.Turn() == 0
	r.ended = over || r.steps == b.maxSteps || hasOverrun(r.game.episode)
	b.terminated[i] = over
	b.truncated[i] = r.ended && !over
	b.observe(i)
}

func (b *batch) observe(i int) {
	r := &b.runs[i]
	r.game.episode.Observe(r.game.Seat, b.observations[i*b.observationSize:][:b.observationSize])

	mask := b.masks[i*b.spaces.Actions:][:b.spaces.Actions]
	for _, number := range r.legal {
		mask[number] = 0
	}
	r.legal = r.game.episode.AppendLegal(r.legal[:0])
	if len(r.legal) == 0 { // a policy cannot sample from an empty mask
		r.legal = append(r.legal, bots.Action(b.spaces.Actions-1))
	}
	for _, number := range r.legal {
		mask[number] = 1
	}
	b.randomActions[i] = int64(r.legal[r.dice.Roll(len(r.legal))])
}

// forEach does some work for every game, on as many cores as the work repays.
func (b *batch) forEach(work func(i int)) {
	games := len(b.runs)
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
