package gym

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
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
	"start": func(g *game, argument string) error {
		seed, _, err := cutSeed(argument)
		if err == nil {
			g.table.Start(seed, 0)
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
	"spaces":   func(g *game, _ string) (any, error) { return g.spaces, nil },
	"replay":   (*game).replay,
	"ask":      (*game).ask,
	"view":     forSeat(func(g *game, seat int) any { return bots.WithRules(g.episode.View(seat), g.Setup.Rules()) }),
	"text":     forSeat(func(g *game, seat int) any { return g.episode.Text(seat) }),
	"observe":  forSeat(observe),
	"picture":  forSeat(picture),
	"png":      forSeat(pictureFile),
	"complete": complete,
	"overrun":  func(g *game, _ string) (any, error) { return hasOverrun(g.episode), nil },
	"fixtures": fixtures,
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

func picture(g *game, seat int) any {
	drawn := g.episode.Picture(seat)
	return map[string]any{"height": drawn.Rect.Dy(), "width": drawn.Rect.Dx(), "rgba": drawn.Pix}
}

func pictureFile(g *game, seat int) any {
	var file bytes.Buffer
	_ = png.Encode(&file, g.episode.Picture(seat)) // a buffer never fails
	return file.Bytes()
}

func complete(g *game, argument string) (any, error) {
	seed, view, err := cutSeed(argument)
	if err != nil {
		return nil, err
	}
	return g.episode.Complete([]byte(view), seed)
}

func fixtures(g *game, _ string) (any, error) {
	board, isBoard := g.episode.(Board)
	if !isBoard {
		return nil, errors.New("this game has no fixtures")
	}
	return board.Fixtures(), nil
}

// cutSeed reads the seed that an argument starts with.
func cutSeed(argument string) (seed chance.Seed, rest string, err error) {
	text, rest, _ := strings.Cut(argument, " ")
	seed, err = bots.ParseSeed(text)
	return seed, rest, err
}

func (g *game) readSeat(text string) (int, error) {
	seat, err := strconv.Atoi(text)
	isSeat := seat == 1 || seat == 2 && (g.Setup.Seats == 2 || g.HasSecondSeat)
	if err != nil || !isSeat {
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
