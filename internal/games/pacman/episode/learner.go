package episode

import (
	"cmp"
	"errors"
	"fmt"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/bots/gym"
	"gamehall/internal/games/pacman/mazefiles"
	"gamehall/internal/games/pacman/play"
	"gamehall/pacman"
	"gamehall/pacman/entity"
	"gamehall/pacman/ghostbots"
	"gamehall/source"
)

// directions is how many actions there are.
const directions = 4

// learnerOptions are what Python may choose.
type learnerOptions struct {
	Maze string `json:"maze,omitempty"`
	// Config is a file. Rules can stand in for it.
	Config      string `json:"config,omitempty"`
	Rules       *rules `json:"rules,omitempty"`
	Observation string `json:"observation,omitempty"`
	Ghosts      bool   `json:"ghosts,omitempty"`
}

// bothSides is [Game] for a learner who plays the ghosts too, and so may ask their bots.
var bothSides = &bots.Game{
	Name: Game.Name, Title: Game.Title, Page: Game.Page, Seats: Game.Seats,
	Yardsticks: unrated(append(ghostbots.Names(), DefaultPacMan)),
}

// Open is a [gym.Opener].
func Open(text []byte) (task gym.Task, problems source.Problems, err error) {
	var o learnerOptions
	if err := gym.ReadOptions(text, &o); err != nil {
		return task, nil, err
	}
	c := Choice{Ghosts: o.Ghosts, observer: observers[cmp.Or(o.Observation, "grid")]}
	switch {
	case c.observer == nil:
		err = fmt.Errorf("there is no observation %.40q; the choices are grid, features", o.Observation)
	case o.Rules != nil:
		c.Rules = o.Rules.Version
		c.Maze, err = pacman.UnmarshalSetup(o.Rules.Config)
	case o.Config == "":
		c.anySample = o.Maze == ""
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
	if err != nil {
		return task, nil, err
	}
	task = gym.Task{Setup: setup, Seat: pacManSeat, HasSecondSeat: o.Ghosts}
	if o.Ghosts {
		setup.Game = bothSides
	}
	if o.Config != "" {
		o.Config = ""
		o.Rules = &rules{Version: pacman.RulesVersion, Config: setup.Content.Data}
		task.Inline = o
	}
	return task, problems, nil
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
	clone := new(Episode)
	e.CopyTo(clone)
	return clone
}

// CopyTo implements [gym.Episode].
func (e *Episode) CopyTo(room gym.Episode) {
	clone := room.(*Episode)
	keys := clone.keys[:0]
	keys = append(keys, e.waitingKeys()...)
	*clone = *e
	clone.keys = keys
	clone.earlierKeys += len(e.keys) - len(clone.keys)
}

// Redeal implements [gym.Episode].
func (e *Episode) Redeal(_ int, seed chance.Seed) {
	dice := seed.Dice()
	e.state.Reroll(&dice)
	e.dice = play.BotDice(seed)
	e.wasAsked = false
	e.altered = true
}
