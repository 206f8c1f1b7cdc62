package ai

import (
	"gamehall/chance"
	"gamehall/tactics"
)

// How much hard thinks about each action.
const (
	planWidth     = 12
	planAlike     = 3
	planMaxIdle   = 1
	planBudget    = 20_000
	finalists     = 24
	finalistAlike = 4
	deals         = 6
	fewestLeft    = 4
)

// longestTurn stops a turn that users' cards let go on for ever. A full board
// and a full hand need fewer actions.
const longestTurn = 150

// hard plans whole turns. It takes a win if it finds one; otherwise it plays the
// opponent's reply to each of its best plans, over several deals of the cards that
// it cannot see, and starts on the plan that comes out best.
type hard struct{}

func (hard) Choose(known tactics.Knowledge, dice chance.Dice) tactics.Action {
	s := known.Sample(&dice)
	if s.ActionsThisTurn() >= longestTurn {
		return endTurn
	}
	if win, ok := findWin(&s, known, &dice); ok {
		return win.firstAction()
	}
	planner := beam{judge: appraise, width: planWidth, alike: planAlike, maxIdle: planMaxIdle, budget: planBudget}
	options := shortlist(planner.search(&s), finalists, finalistAlike)
	return bestAfterReply(options, known, &dice).firstAction()
}

// bestAfterReply tries all the options on the same deals, so that luck favours
// none, and drops the worst after each.
func bestAfterReply(options []option, known tactics.Knowledge, dice *chance.Dice) *plan {
	for deal := 0; deal < deals && len(options) > 1; deal++ {
		dealt := known.Sample(dice)
		for i := range options {
			s := dealt
			options[i].plan.playOut(&s)
			options[i].value -= reply(&s, known.Seat().Opponent())
		}
		sortOptions(options)
		options = options[:min(len(options), max(len(options)*2/3, fewestLeft))]
	}
	return options[0].plan
}
