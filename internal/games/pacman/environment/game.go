// Package environment is Pac-Man for the Python package. A step is one decision of the bot protocol.
package environment

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gamehall/chance"
	"gamehall/internal/games/pacman/mazefiles"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/gym"
	"gamehall/internal/hall/record"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/command"
	"gamehall/pacman/entity"
	"gamehall/source"
)

// directions is how many actions there are. An action's number is its [entity.Direction].
const directions = 4

type options struct{ Maze, Config, Observation string }

// A game implements [gym.Game].
type game struct {
	setup *pacman.Setup
	// anySample is set if the user chose no maze, so that a view may be of any built-in one.
	anySample bool
	observer  *observer

	state pacman.State
	seed  chance.Seed
	// moves has the choice at each decision so far.
	moves []command.Move
	// altered is set once the seed and the moves no longer give the state.
	altered bool
	scenery scenery
}

// Open is a [gym.Opener].
func Open(text []byte) (gym.Game, source.Problems, error) {
	var o options
	err := gym.ReadOptions(text, &o)
	if err != nil {
		return nil, nil, err
	}
	g := &game{anySample: o.Maze == "" && o.Config == "", observer: observers[cmp.Or(o.Observation, "grid")]}
	var problems source.Problems
	switch {
	case g.observer == nil:
		err = fmt.Errorf("there is no observation %.40q; the choices are grid, features", o.Observation)
	case o.Config == "":
		g.setup, err = pacman.Sample(cmp.Or(o.Maze, pacman.DefaultSample))
	case o.Maze != "":
		err = errors.New("give a maze or a config, not both")
	default:
		g.setup, problems = mazefiles.Setup(o.Config)
		err = problems.Err()
	}
	return g, problems, err
}

func (g *game) Spaces() gym.Spaces { return g.observer.spaces }

func (g *game) Observe(_ int, memory []byte) { g.observer.write(g, memory) }

var untilDecision = play.Until{End: true, Decision: true}

func (g *game) Restart(seed chance.Seed) {
	g.state = pacman.Start(g.setup, seed)
	g.seed = seed
	g.moves = g.moves[:0]
	g.altered = false
	play.Run(&g.state, nil, untilDecision)
}

func (g *game) Clone() gym.Game {
	clone := *g
	clone.moves = slices.Clone(g.moves)
	return &clone
}

func (g *game) Redeal(_ int, seed chance.Seed) {
	dice := seed.Dice()
	g.state.Reroll(&dice)
	g.seed = seed
	g.altered = true
}

func (g *game) Rebuild(view []byte, seed chance.Seed) error {
	state, err := g.state.Rebuild(view)
	for _, name := range pacman.SampleNames() {
		if g.anySample && errors.Is(err, pacman.ErrOtherMaze) {
			setup, _ := pacman.Sample(name) // it is built in
			start := pacman.Start(setup, seed)
			state, err = start.Rebuild(view)
		}
	}
	if errors.Is(err, pacman.ErrOtherMaze) {
		return fmt.Errorf("%w; name its file with config=", err)
	}
	if err != nil {
		return err
	}
	g.state = state
	g.setup = state.Setup()
	g.Redeal(1, seed)
	if !g.state.Deciding() {
		play.Run(&g.state, nil, untilDecision)
	}
	return nil
}

func (g *game) over() bool { return g.state.Phase().Ended() }

func (g *game) Turn() int {
	if g.over() {
		return 0
	}
	return 1
}

func (g *game) Score(int) int { return g.state.Score() }

// AppendLegal lists the ways that are open at the centre that Pac-Man is coming to. The
// other keys are allowed too, but are not worth a search: he goes straight on, or stands.
func (g *game) AppendLegal(numbers []int) []int {
	if g.over() {
		return numbers
	}
	exits := g.state.Maze().Exits(g.state.PacMan().Next)
	for d := range entity.Direction(directions) {
		if exits.Has(d) || exits == 0 {
			numbers = append(numbers, int(d))
		}
	}
	return numbers
}

func (g *game) AppendName(text []byte, number int) []byte {
	return append(text, entity.Direction(number).String()...)
}

func (g *game) Apply(name string) error {
	if g.over() {
		return errors.New("the game is over")
	}
	move, err := command.Parse(name)
	if err == nil {
		g.Step(int(move.(command.Move)))
	}
	return err
}

func (g *game) Step(number int) (illegal bool) {
	if !g.over() {
		g.moves = append(g.moves, command.Move(number))
		press(&g.state, command.Move(number))
	}
	return false
}

// press plays a key, and goes on to the next decision.
func press(state *pacman.State, move command.Move) play.Key {
	key := play.Key{Frame: state.FrameNumber() + 1, Command: move}
	play.Run(state, []play.Key{key}, untilDecision)
	return key
}

func (g *game) choose(bot autopilot.Bot) command.Move {
	dice := g.seed.QuickDice(uint64(g.state.FrameNumber()))
	return bot.Choose(&g.state, &dice).(command.Move)
}

func (g *game) Ask(name string) (string, error) {
	bot, err := autopilot.New(name)
	if err != nil {
		return "", err
	}
	return g.choose(bot).String(), nil
}

func (g *game) Finish(name string) error {
	bot, err := autopilot.New(name)
	if err != nil {
		return err
	}
	for !g.over() {
		g.Step(int(g.choose(bot)))
	}
	return nil
}

func (g *game) View(int) any { return g.state.View() }

// Replay plays the moves again to find their frames, which spares every step from keeping one.
func (g *game) Replay() (*record.File, error) {
	if g.altered {
		return nil, errors.New("a replay of Pac-Man starts from a seed, so a game that was redealt or began from a view has none")
	}
	state := pacman.Start(g.setup, g.seed)
	play.Run(&state, nil, untilDecision)
	keys := make([]play.Key, len(g.moves))
	for i, move := range g.moves {
		keys[i] = press(&state, move)
	}
	if !state.Phase().Ended() { // it runs out with no keys
		play.Run(&state, nil, play.Until{End: true})
	}
	content, err := record.NewContent(g.setup)
	file := play.File(g.seed, keys, &state)
	file.Names[0] = gym.PlayerName
	file.Content = content.Data
	return file, err
}
