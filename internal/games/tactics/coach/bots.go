package coach

import (
	"gamehall/internal/games/tactics/play"
	"gamehall/tactics/ai"
)

func newBot(name string, meter *ai.Effort, limit ai.Effort) ai.Bot {
	bot, err := ai.NewLimited(name, meter, limit)
	if err != nil {
		panic(err) // this package names only built-in bots
	}
	return bot
}

func finishTurn(game *play.Game, bot ai.Bot) {
	seat := game.State.Turn()
	game.Finish(bot, func() bool { return game.State.Turn() != seat })
}
