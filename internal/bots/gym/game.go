package gym

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"gamehall/chance"
	"gamehall/internal/bots"
)

// A game is one in progress, at a table whose learner is played by Python.
type game struct {
	*Task
	table *bots.Table
	// episode is the table's.
	episode Episode
	spaces  *Spaces
	// opponents answer each step, by seat.
	opponents [2]bots.Bot
}

func newGame(task Task, seed chance.Seed) (g *game, err error) {
	table := bots.NewTable(task.Setup)
	episode := table.Episode.(Episode)
	g = &game{Task: &task, table: table, episode: episode, spaces: new(episode.Spaces())}
	if task.Opponent != "" {
		g.opponents[bots.Opponent(task.Seat)-1], err = task.Setup.BuiltIn(task.Opponent)
		if err != nil {
			return nil, err
		}
	}
	table.Start(seed, 0)
	return g, nil
}

func (g *game) clone() *game {
	other := *g
	other.episode = g.episode.Clone()
	other.table = g.table.CopyWith(other.episode)
	return &other
}

// restart begins the first round's game.
func (g *game) restart(seed chance.Seed) {
	g.table.Start(seed, 0)
	g.answer(g.opponents)
}

// answer lets some bots play their turns in a game for two, and ends one that has gone on too
// long. A batch truncates such a game for one, and a search may go on with it.
func (g *game) answer(seated [2]bots.Bot) {
	if g.Setup.Seats == 2 {
		g.play(seated)
	}
}

func (g *game) play(seated [2]bots.Bot) {
	g.table.Bots = seated
	if err := g.table.Play(context.Background()); err != nil {
		panic(err) // a built-in bot has chosen an illegal action
	}
}

// score returns the sum of a seat's rewards so far.
func (g *game) score(seat int) int { return scoreIn(g.Setup, g.episode, seat) }

func scoreIn(setup *bots.Setup, e Episode, seat int) int {
	outcome := e.Outcome()
	switch {
	case setup.Seats == 1:
		return outcome.Score
	case outcome.Winner == 0:
		return 0
	case outcome.Winner == seat:
		return 1
	default:
		return -1
	}
}

// step never refuses an action, because a learner explores. In place of an illegal one it takes
// the last that is legal, so that a learner with no mask still finishes its games.
func (g *game) step(action bots.Action) (illegal bool) {
	seat := g.episode.Turn()
	if seat == 0 {
		return false
	}
	illegal = g.table.Take(seat, action) != nil
	if illegal {
		legal := g.episode.AppendLegal(nil)
		_ = g.table.Take(seat, legal[len(legal)-1])
	}
	g.answer(g.opponents)
	return illegal
}

var errOver = errors.New("the game is over")

// apply takes an action by its name, for whoever is on turn. If it is refused, nothing has changed.
func (g *game) apply(name string) error {
	seat := g.episode.Turn()
	if seat == 0 {
		return errOver
	}
	action, err := g.episode.Read(seat, name)
	if err == nil {
		err = g.table.Take(seat, action)
	}
	if err != nil {
		return fmt.Errorf("%.60q is refused: %w", name, err)
	}
	g.answer([2]bots.Bot{})
	return nil
}

// hasOverrun reports whether the arena would stop a game here.
func hasOverrun(e Episode) bool {
	limited, isLimited := e.(bots.Limited)
	return isLimited && limited.Overrun() != nil
}

// ask returns the name of the action that a built-in bot would take.
func (g *game) ask(name string) (any, error) {
	if _, err := g.Setup.BuiltIn(name); err != nil {
		return nil, err
	}
	if g.episode.Turn() == 0 {
		return nil, errOver
	}
	// Asking may move the bots' dice, and Python counts on a question changing nothing.
	return string(g.episode.AppendName(nil, g.episode.Clone().Choose(name))), nil
}

// finish has a built-in bot play every seat until the game is over.
func (g *game) finish(name string) error {
	bot, err := g.Setup.BuiltIn(name)
	if err == nil {
		g.play([2]bots.Bot{bot, bot})
	}
	return err
}

// replay returns the game's replay file. It calls off an unfinished game, so Python asks it of one that it then drops.
func (g *game) replay(string) (any, error) {
	const learner = "Python"
	var names [2]string
	names[g.Seat-1] = learner
	if g.Setup.Seats == 2 {
		names[bots.Opponent(g.Seat)-1] = cmp.Or(g.Opponent, learner)
	}
	g.table.CallOff("The game was saved before it had ended.")
	return g.table.File(names)
}
