package gym

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"gamehall/chance"
	"gamehall/internal/bots"
)

// changes are the requests that change a game, by verb.
var changes = map[string]func(g *game, argument string) error{
	"apply":  (*game).apply,
	"finish": (*game).finish,
	"step": func(g *game, argument string) error {
		action, err := g.readAction(argument)
		if err == nil {
			g.step(action)
		}
		return err
	},
	"restart": func(g *game, argument string) error {
		seed, _, err := cutSeed(argument)
		if err == nil {
			g.restart(seed)
		}
		return err
	},
	"redeal": func(g *game, argument string) error {
		seed, seatText, err := cutSeed(argument)
		if err != nil {
			return err
		}
		seat, err := g.readSeat(seatText)
		if err == nil && g.episode.Turn() != 0 {
			g.episode.Redeal(seat, seed)
			g.table.Begin(g.episode)
		}
		return err
	},
	"rebuild": func(g *game, argument string) error {
		seed, view, err := cutSeed(argument)
		if err != nil {
			return err
		}
		err = g.episode.Rebuild([]byte(view), seed)
		if err == nil {
			g.table.Begin(g.episode)
		}
		return err
	},
}

// A question is a request that changes nothing. Its result is sent as JSON.
type question func(g *game, argument string) (any, error)

var questions = map[string]question{
	"spaces":  func(g *game, _ string) (any, error) { return g.spaces, nil },
	"replay":  (*game).replay,
	"ask":     (*game).ask,
	"view":    forSeat(func(g *game, seat int) any { return g.episode.View(seat) }),
	"text":    forSeat(func(g *game, seat int) any { return g.episode.Text(seat) }),
	"observe": forSeat(observe),
	"picture": picture,
	"name": func(g *game, argument string) (any, error) {
		action, err := g.readAction(argument)
		if err != nil {
			return nil, err
		}
		return string(g.episode.AppendName(nil, action)), nil
	},
}

// forSeat makes a question whose argument is a seat.
func forSeat(describe func(g *game, seat int) any) question {
	return func(g *game, argument string) (any, error) {
		seat, err := g.readSeat(argument)
		if err != nil {
			return nil, err
		}
		return describe(g, seat), nil
	}
}

// observe returns a seat's observation, and the actions open to it.
func observe(g *game, seat int) any {
	memory := make([]byte, g.spaces.observationSize())
	g.episode.Observe(seat, memory)
	legal := []bots.Action{}
	if g.episode.Turn() == seat {
		legal = g.episode.AppendLegal(legal)
	}
	return map[string]any{"type": g.spaces.Type, "observation": memory, "actions": g.spaces.Actions, "legal": legal}
}

func picture(g *game, _ string) (any, error) {
	painter, isPainter := g.episode.(Painter)
	if !isPainter {
		return nil, errors.New("this game is drawn only as text")
	}
	drawn := painter.Picture()
	return map[string]any{"height": drawn.Rect.Dy(), "width": drawn.Rect.Dx(), "rgba": drawn.Pix}, nil
}

// cutSeed reads the seed that an argument starts with.
func cutSeed(argument string) (seed chance.Seed, rest string, err error) {
	text, rest, _ := strings.Cut(argument, " ")
	seed, err = bots.ParseSeed(text)
	return seed, rest, err
}

func (g *game) readSeat(text string) (int, error) {
	seat, err := strconv.Atoi(text)
	if err != nil || seat < 1 || seat > g.Setup.Seats {
		return 0, fmt.Errorf("this game has no seat %.40s", text)
	}
	return seat, nil
}

func (g *game) readAction(text string) (bots.Action, error) {
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not the number of an action", text)
	}
	return bots.Action(number), g.spaces.checkAction(number)
}
