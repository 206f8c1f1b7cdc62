package live

import (
	"time"

	"gamehall/backend/protocol"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/games/tactics/view"
	"gamehall/tactics"
)

// doubleClick is how soon after one End Turn another is taken for a slip of the finger.
const doubleClick = 500 * time.Millisecond

func (a *GameActor) isDoubleClick() bool { return time.Since(a.endedTurnAt) < doubleClick }

// acceptClick reports whether a click was meant for the board as it is now.
func (a *GameActor) acceptClick(click protocol.Click) bool {
	a.endedTurnAt = time.Time{}
	boardChanged := a.showNewMoves()
	quotesOldSeq := click.Seq != nil && *click.Seq != a.shown.seq()
	stoppedDrawing := a.pacer != nil && a.pacer.Stalled()
	return !boardChanged && !quotesOldSeq && !stoppedDrawing
}

// carryOut takes the actions that a click stands for, or else sends its commands.
func (a *GameActor) carryOut(reply view.Reply) {
	if len(reply.Actions) == 0 {
		a.send(reply.Commands)
		return
	}
	seq := a.shown.seq()
	for i, action := range reply.Actions {
		if err := a.game.Take(play.Move{Seat: a.seat, Action: action}, new(seq+i)); err != nil {
			a.refuse(err)
			return
		}
		if action.Verb == tactics.End {
			a.endedTurnAt = time.Now()
		}
	}
	a.showNewMoves()
}

// act takes an action that came as text, with no clicks.
func (a *GameActor) act(e protocol.Act) {
	if a.seat == tactics.Nobody {
		a.refuse(view.Watching)
		return
	}
	action, err := tactics.ParseAction(e.Action)
	if err != nil {
		a.refuse(err)
		return
	}
	if err := a.game.Take(play.Move{Seat: a.seat, Action: action}, e.Seq); err != nil {
		a.refuse(err)
		return
	}
	a.showNewMoves()
}

// refuse tells the player why nothing happened, after showing whatever else did.
func (a *GameActor) refuse(err error) {
	a.showNewMoves()
	explained := a.socket.Explain(AsHallError(err))
	commands := []protocol.Command{view.Notice(explained.Code, explained.Message)}
	if explained.Code == string(offScript.Code) { // a lesson's text starts from nothing being chosen
		commands = append(a.table.LetGo(), commands...)
	}
	a.send(commands)
}
