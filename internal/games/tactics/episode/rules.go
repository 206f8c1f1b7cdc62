package episode

import (
	"encoding/json"

	"gamehall/tactics"
)

// rules are what a bot must know to play a game for itself, besides the built-in cards.
type rules struct {
	Version int `json:"version"`
	// Changes is a card file: see [tactics.CardSet.Changes].
	Changes json.RawMessage `json:"changes,omitempty"`
}

// ownRules is for [bots.Setup.OwnRules].
func (c *Choice) ownRules() json.RawMessage {
	own := rules{Version: c.Rules, Changes: c.Cards.Changes()}
	if own.Version == tactics.RulesVersion && own.Changes == nil {
		return nil
	}
	text, _ := json.Marshal(own) // the changes are sound JSON
	return text
}
