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
	planStates    = 20_000
	finalists     = 24
	finalistAlike = 4
	deals         = 6
	fewestLeft    = 4
)

// hard plans whole turns. It takes a win if it finds one; otherwise it plays the
// opponent's reply to each of its best plans, over several deals of the cards that
// it cannot see, and starts on the plan that comes out best.
func hard(s tactics.State, known tactics.Knowledge, dice chance.Dice, b *budget) tactics.Action {
	var win *plan
	var wins bool
	b.withShare(2, func() { win, wins = findWin(&s, known, &dice, b) })
	if wins {
		return win.firstAction()
	}
	planner := beam{judge: appraise, width: planWidth, alike: planAlike, maxIdle: planMaxIdle, states: planStates}
	var options []option
	b.withShare(2, func() { options = planner.search(&s, b) })
	options = shortlist(options, finalists, finalistAlike)
	return bestAfterReply(options, known, &dice, b).firstAction()
}

// bestAfterReply tries all the options on the same deals, so that luck favours
// none, and drops the worst after each.
func bestAfterReply(options []option, known tactics.Knowledge, dice *chance.Dice, b *budget) *plan {
	for deal := 0; deal < deals && len(options) > 1; deal++ {
		dealt := known.Sample(dice)
		for i := range options {
			s := dealt
			options[i].plan.playOut(&s, b)
			options[i].value -= reply(&s, known.Seat().Opponent(), b)
			if b.usedUp() {
				return options[0].plan // it was the best before this deal, which cannot be finished
			}
		}
		sortOptions(options)
		options = options[:min(len(options), max(len(options)*2/3, fewestLeft))]
	}
	return options[0].plan
}
