package play

import "gamehall/tactics"

// A Lesson is a script for the start of a match. The match keeps its own copy, so that
// rewriting a lesson spoils none that is under way.
type Lesson struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Steps []Step `json:"steps"`
	// Done is said after the win.
	Done string `json:"done"`
}

// A Step is what to say, the actions to expect of the player, and then the computer's.
// One that expects nothing is the last, and leaves both to play freely.
type Step struct {
	Say    string           `json:"say"`
	Expect []tactics.Action `json:"expect,omitempty"`
	Reply  []tactics.Action `json:"reply,omitempty"`
}

// Scripted returns the action that must follow seq others, if there is one. The lesson may be nil.
func (l *Lesson) Scripted(seq int) (action tactics.Action, ok bool) {
	if l == nil {
		return action, false
	}
	for _, step := range l.Steps {
		for _, actions := range [][]tactics.Action{step.Expect, step.Reply} {
			if seq < len(actions) {
				return actions[seq], true
			}
			seq -= len(actions)
		}
	}
	return action, false
}
