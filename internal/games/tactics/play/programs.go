package play

import (
	"fmt"

	"gamehall/tactics"
)

// Program is the opponent in a match where outside bots answer for one seat or both.
const Program = "program"

// maxBotActions stops a game between bots that users' cards have made endless.
const maxBotActions = 10_000

var errTooLong = fmt.Errorf("it was on turn when the game passed the limit of %d actions", maxBotActions)

// CheckBotsLength returns why the bot on turn forfeits, if the game has gone on too long.
func (g *Game) CheckBotsLength() error {
	if g.Seq >= maxBotActions {
		return errTooLong
	}
	return nil
}

// ReadAnswer returns the move that a bot's answer stands for, or why it is not legal.
func (g *Game) ReadAnswer(seat tactics.Seat, answer string) (Move, error) {
	action, err := tactics.ParseAction(answer)
	if err != nil {
		return Move{}, err
	}
	return Move{seat, action}, g.State.KnownTo(seat).Check(action)
}
