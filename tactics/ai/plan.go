package ai

import "gamehall/tactics"

var endTurn = tactics.Action{Verb: tactics.End}

// A step is an action, perhaps with the move that makes it possible. Searching
// the two as one lets a walk be judged by the attack at the end of it.
type step struct{ walk, action tactics.Action }

func attackStep(from, stand, enemy tactics.Tile) step {
	st := step{action: tactics.Action{Verb: tactics.Attack, From: stand, To: enemy}}
	if stand != from {
		st.walk = tactics.Action{Verb: tactics.Move, From: from, To: stand}
	}
	return st
}

func (st step) first() tactics.Action {
	if st.walk.Verb == tactics.Move {
		return st.walk
	}
	return st.action
}

func (st step) appendTo(actions []tactics.Action) []tactics.Action {
	if st.walk.Verb == tactics.Move {
		actions = append(actions, st.walk)
	}
	return append(actions, st.action)
}

// take applies as much of the step as is legal, which is all of it in the state
// that it was listed for.
func (st step) take(s *tactics.State, b *budget) {
	if st.walk.Verb != tactics.Move || s.Apply(s.Turn(), st.walk) == nil { // a walk triggers nothing, so it is free
		b.try(s, st.action)
	}
}

// appendSteps appends every step but ending the turn.
func appendSteps(steps []step, s *tactics.State) []step {
	for _, a := range s.Legal(make([]tactics.Action, 0, usualActions)) {
		if a.Verb != tactics.End {
			steps = append(steps, step{action: a})
		}
		if a.Verb == tactics.Move {
			for enemy := range s.AttacksAfter(a.From, a.To).All() {
				steps = append(steps, attackStep(a.From, a.To, enemy))
			}
		}
	}
	return steps
}

// A plan is the steps of a turn, held from the last back so that plans can share
// their beginnings. The nil plan does nothing.
type plan struct {
	before *plan
	last   step
}

func (p *plan) firstAction() tactics.Action {
	if p == nil {
		return endTurn
	}
	for p.before != nil {
		p = p.before
	}
	return p.last.first()
}

func (p *plan) appendTo(actions []tactics.Action) []tactics.Action {
	if p == nil {
		return actions
	}
	return p.last.appendTo(p.before.appendTo(actions))
}

// playOut takes the plan's steps and ends the turn. Where luck falls otherwise
// than it did for the planner, it skips the steps that have become illegal.
func (p *plan) playOut(s *tactics.State, b *budget) {
	p.take(s, b)
	if !s.Over() {
		b.try(s, endTurn)
	}
}

func (p *plan) take(s *tactics.State, b *budget) {
	if p != nil {
		p.before.take(s, b)
		p.last.take(s, b)
	}
}
