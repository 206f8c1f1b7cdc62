package ai

import (
	"gamehall/chance"
	"gamehall/tactics"
)

// Effort measures thinking. It counts the actions that were tried, the units on their
// boards and the [tactics.State.Work] that they caused, so it is the same on every machine.
type Effort int64

// EffortPerSecond is roughly what one core does in a second.
const EffortPerSecond Effort = 100_000_000

// EffortOf returns what it took to play a game's own actions.
func EffortOf(s *tactics.State) Effort {
	const perWork = 3
	return Effort(perWork * s.Work())
}

// longestTurn stops a turn that users' cards let go on for ever. A full board
// and a full hand need fewer actions.
const longestTurn = 150

// A budget is how much a bot may think about one action. The built-in cards hardly
// ever use it up. With costly ones, a bot takes the best action that it has seen so far.
type budget struct{ spent, limit Effort }

// budgetFor returns the budget for the next action. Each action of a turn gets less than
// the one before, so that a turn of any length comes to about a second.
func budgetFor(s *tactics.State) budget {
	const fullActions = 4
	number := Effort(max(s.ActionsThisTurn()+1, fullActions))
	const first, least = EffortPerSecond / 10, EffortPerSecond / 1000
	return budget{limit: max(first*fullActions*fullActions/(number*number), least)}
}

func (b *budget) usedUp() bool { return b.spent > b.limit }

// withShare lets one stage of thinking use part of what is left, so that the next has some too.
func (b *budget) withShare(oneIn Effort, stage func()) {
	whole := b.limit
	b.limit = b.spent + (whole-b.spent)/oneIn
	stage()
	b.limit = whole
}

// try takes an action for the seat on turn, if it is legal. It pays for the action, and
// for rating the board afterwards.
func (b *budget) try(s *tactics.State, a tactics.Action) {
	const perAction, perUnit = 12, 7
	before := EffortOf(s)
	_ = s.Apply(s.Turn(), a)
	units := (s.Side(tactics.Player1) | s.Side(tactics.Player2)).Count()
	b.spent += Effort(perAction+perUnit*units) + EffortOf(s) - before
}

// A strategy chooses an action. The state is one that agrees with all that the seat knows.
type strategy func(s tactics.State, known tactics.Knowledge, dice chance.Dice, b *budget) tactics.Action

// A thinker is a [Bot] that follows a strategy within a budget.
type thinker struct {
	choose strategy
	// meter is nil if nobody is counting.
	meter *Effort
	limit Effort
}

func (t thinker) Choose(known tactics.Knowledge, dice chance.Dice) tactics.Action {
	s := known.Sample(&dice)
	if s.ActionsThisTurn() >= longestTurn {
		return endTurn
	}
	b := budgetFor(&s)
	if t.limit > 0 {
		b.limit = min(b.limit, t.limit-*t.meter)
	}
	action := t.choose(s, known, dice, &b)
	if t.meter != nil {
		*t.meter += b.spent
	}
	return action
}
