package bots

import (
	"encoding/json"
	"slices"
)

// WithRules returns a view in JSON. It gains the member "rules" if there are any: see [Setup.OwnRules].
func WithRules(view any, rules json.RawMessage) json.RawMessage {
	text, _ := json.Marshal(view) // a view always marshals
	const smallestObject = `{"":0}`
	if rules == nil || len(text) < len(smallestObject) || text[0] != '{' {
		return text
	}
	members := text[:len(text)-1]
	return slices.Concat(members, []byte(`,"rules":`), rules, []byte("}"))
}

// Rules returns what [Setup.OwnRules] does, or nil for a game that has none.
func (s *Setup) Rules() json.RawMessage {
	if s.OwnRules == nil {
		return nil
	}
	return s.OwnRules()
}
