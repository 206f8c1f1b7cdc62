package gym

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"gamehall/chance"
)

// changes are the requests that change a game, by verb.
var changes = map[string]func(game Game, argument string) error{
	"apply":  Game.Apply,
	"finish": Game.Finish,
	"step": func(game Game, argument string) error {
		number, err := readAction(game, argument)
		if err == nil {
			game.Step(number)
		}
		return err
	},
	"restart": func(game Game, argument string) error {
		seed, _, err := cutSeed(argument)
		if err == nil {
			game.Restart(seed)
		}
		return err
	},
	"redeal": func(game Game, argument string) error {
		seed, seatText, err := cutSeed(argument)
		if err != nil {
			return err
		}
		seat, err := readSeat(game, seatText)
		if err == nil && game.Turn() != 0 {
			game.Redeal(seat, seed)
		}
		return err
	},
	"rebuild": func(game Game, argument string) error {
		seed, view, err := cutSeed(argument)
		if err != nil {
			return err
		}
		return game.Rebuild([]byte(view), seed)
	},
}

// A question is a request that changes nothing. Its result is sent as JSON.
type question func(game Game, argument string) (any, error)

var questions = map[string]question{
	"spaces":  func(game Game, _ string) (any, error) { return game.Spaces(), nil },
	"replay":  func(game Game, _ string) (any, error) { return game.Replay() },
	"view":    forSeat(Game.View),
	"text":    forSeat(func(game Game, seat int) any { return game.Text(seat) }),
	"observe": forSeat(observe),
	"picture": picture,
	"name": func(game Game, argument string) (any, error) {
		number, err := readAction(game, argument)
		if err != nil {
			return nil, err
		}
		return string(game.AppendName(nil, number)), nil
	},
	"ask": func(game Game, bot string) (any, error) {
		if game.Turn() == 0 {
			return nil, errors.New("the game is over")
		}
		return game.Ask(bot)
	},
}

// forSeat makes a question whose argument is a seat.
func forSeat(describe func(game Game, seat int) any) question {
	return func(game Game, argument string) (any, error) {
		seat, err := readSeat(game, argument)
		if err != nil {
			return nil, err
		}
		return describe(game, seat), nil
	}
}

// observe returns a seat's observation, and the numbers of the actions open to it.
func observe(game Game, seat int) any {
	spaces := game.Spaces()
	memory := make([]byte, spaces.observationSize())
	game.Observe(seat, memory)
	legal := []int{}
	if game.Turn() == seat {
		legal = game.AppendLegal(legal)
	}
	return map[string]any{"type": spaces.Type, "observation": memory, "actions": spaces.Actions, "legal": legal}
}

func picture(game Game, _ string) (any, error) {
	painter, isPainter := game.(Painter)
	if !isPainter {
		return nil, errors.New("this game is drawn only as text")
	}
	drawn := painter.Picture()
	return map[string]any{"height": drawn.Rect.Dy(), "width": drawn.Rect.Dx(), "rgba": drawn.Pix}, nil
}

// cutSeed reads the seed that an argument starts with.
func cutSeed(argument string) (seed chance.Seed, rest string, err error) {
	text, rest, _ := strings.Cut(argument, " ")
	number, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return seed, "", fmt.Errorf("%.40q is not a seed", text)
	}
	return chance.Number(number), rest, nil
}

func readSeat(game Game, text string) (int, error) {
	seat, err := strconv.Atoi(text)
	if err != nil || seat < 1 || seat > game.Spaces().Seats {
		return 0, fmt.Errorf("this game has no seat %.40s", text)
	}
	return seat, nil
}

func readAction(game Game, text string) (int, error) {
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not the number of an action", text)
	}
	spaces := game.Spaces()
	return int(number), spaces.checkAction(number)
}
