package episode

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/bots/gym"
	"gamehall/internal/games/pacman/mazefiles"
	"gamehall/internal/games/pacman/play"
	"gamehall/pacman"
	"gamehall/pacman/entity"
	"gamehall/source"
)

// directions is how many actions there are.
const directions = 4

// Open is a [gym.Opener].
func Open(text []byte) (task gym.Task, problems source.Problems, err error) {
	var o struct{ Maze, Config, Observation string }
	if err := gym.ReadOptions(text, &o); err != nil {
		return task, nil, err
	}
	c := Choice{observer: observers[cmp.Or(o.Observation, "grid")], anySample: o.Maze == "" && o.Config == ""}
	switch {
	case c.observer == nil:
		err = fmt.Errorf("there is no observation %.40q; the choices are grid, features", o.Observation)
	case o.Config == "":
		c.Maze, err = pacman.Sample(cmp.Or(o.Maze, pacman.DefaultSample))
	case o.Maze != "":
		err = errors.New("give a maze or a config, not both")
	default:
		c.Maze, problems = mazefiles.Setup(o.Config)
		err = problems.Err()
	}
	if err != nil {
		return task, nil, err
	}
	setup, err := c.Setup()
	return gym.Task{Setup: setup, Seat: 1}, problems, err
}

// Spaces implements [gym.Episode].
func (e *Episode) Spaces() gym.Spaces { return e.choice.observer.spaces(e.choice.screen) }

// Observe implements [gym.Episode].
func (e *Episode) Observe(_ int, memory []byte) { e.choice.observer.write(e, memory) }

// AppendLegal lists the ways that are open at the centre that Pac-Man is coming to. The
// other keys are allowed too, but are not worth a search: he goes straight on, or stands.
// A ghost has only its legal ways.
func (e *Episode) AppendLegal(numbers []bots.Action) []bots.Action {
	if e.Turn() == 0 {
		return numbers
	}
	exits := e.state.Maze().Exits(e.state.PacMan().Next)
	if e.question != nil {
		exits = e.question.Ways
	}
	for d := range entity.Direction(directions) {
		if exits.Has(d) || exits == 0 {
			numbers = append(numbers, bots.Action(d))
		}
	}
	return numbers
}

// AppendName implements [gym.Episode].
func (e *Episode) AppendName(text []byte, action bots.Action) []byte {
	return append(text, entity.Direction(action).String()...)
}

// Clone implements [gym.Episode].
func (e *Episode) Clone() gym.Episode {
	clone := *e
	clone.keys = slices.Clone(e.keys)
	return &clone
}

// Redeal implements [gym.Episode].
func (e *Episode) Redeal(_ int, seed chance.Seed) {
	dice := seed.Dice()
	e.state.Reroll(&dice)
	e.dice = play.BotDice(seed)
	e.wasAsked = false
	e.altered = true
}

// Rebuild implements [gym.Episode].
func (e *Episode) Rebuild(view []byte, seed chance.Seed) error {
	state, err := e.state.Rebuild(view)
	for _, name := range pacman.SampleNames() {
		if e.choice.anySample && errors.Is(err, pacman.ErrOtherMaze) {
			maze, _ := pacman.Sample(name) // it is built in
			start := pacman.Start(maze, seed)
			state, err = start.Rebuild(view)
		}
	}
	if errors.Is(err, pacman.ErrOtherMaze) {
		return fmt.Errorf("%w; name its file with config=", err)
	}
	if err != nil {
		return err
	}
	*e = Episode{choice: e.choice, state: state, score: state.Score()}
	e.Redeal(1, seed)
	return e.askAs(view)
}

// askAs puts on turn whoever a view was sent to. A ghost stands on its centre in the view, so
// its answer waits for the next frame, in which it leaves.
func (e *Episode) askAs(view []byte) error {
	var asked struct{ Ghost *int }
	if err := json.Unmarshal(view, &asked); err != nil {
		return err
	}
	switch {
	case asked.Ghost == nil:
		e.runToDecision()
	case *asked.Ghost < 0 || *asked.Ghost >= e.state.GhostCount():
		return fmt.Errorf("the view has no ghost %d", *asked.Ghost)
	default:
		e.question = &play.Question{Fork: e.state.GhostFork(*asked.Ghost), State: e.state}
	}
	return nil
}
