package draft

import (
	"context"

	"gamehall/chance"
	"gamehall/internal/games/pacman/play"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/pacman/entity"
)

// Players are the bots that try a maze, by their skill.
var Players = map[string]autopilot.Bot{
	"beginner": autopilot.ShortSighted(0),
	"regular":  autopilot.ShortSighted(1),
	"expert":   must(autopilot.New("autopilot")),
}

func must(bot autopilot.Bot, err error) autopilot.Bot {
	if err != nil {
		panic(err) // only a broken build gets here
	}
	return bot
}

// A Verdict is how one player fared on the first level of a setup, with all its lives.
type Verdict struct {
	Games   int `json:"games"`
	Cleared int `json:"cleared"`
	// Deaths are [line, column, count] in the map's file.
	Deaths [][3]int `json:"deaths"`
}

// Judge plays so many games, or those that it can finish before the context is done.
func Judge(ctx context.Context, setup *pacman.Setup, player autopilot.Bot, games int) Verdict {
	verdict := Verdict{Deaths: [][3]int{}}
	deaths := map[entity.Cell]int{}
	for number := range games {
		cleared, died := tryLevel(ctx, setup, player, chance.Number(uint64(number)))
		if ctx.Err() != nil {
			break
		}
		verdict.Games++
		if cleared {
			verdict.Cleared++
		}
		for _, cell := range died {
			deaths[cell]++
		}
	}
	for cell := range setup.Maze().Screen().Cells() {
		if count := deaths[cell]; count > 0 {
			line, column := setup.Maze().PlaceOf(cell)
			verdict.Deaths = append(verdict.Deaths, [3]int{line, column, count})
		}
	}
	return verdict
}

func tryLevel(ctx context.Context, setup *pacman.Setup, player autopilot.Bot, seed chance.Seed) (cleared bool, died []entity.Cell) {
	// A person would give up on the brief's maze after ten minutes, and on a larger one that much later.
	const tenMinutes = 10 * 60 * 1000 / pacman.FrameMillis
	patience := tenMinutes * setup.Maze().Screen().CellCount() / entity.BriefScreen().CellCount()
	state := pacman.Start(setup, seed)
	dice := seed.Branch(1).Dice()
	for state.PelletsLeft() > 0 && state.Lives() > 0 && state.FrameNumber() < patience && ctx.Err() == nil {
		next := state.FrameNumber() + 1
		var keys []play.Key
		if state.Deciding() {
			keys = []play.Key{{Frame: next, Command: player.Choose(&state, &dice)}}
		}
		lives := state.Lives()
		play.Run(&state, keys, play.Until{Frame: next})
		if state.Lives() < lives {
			pacMan := state.PacMan()
			died = append(died, pacMan.Cell())
		}
	}
	return state.PelletsLeft() == 0, died
}
