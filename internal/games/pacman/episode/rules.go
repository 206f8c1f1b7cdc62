package episode

import (
	"encoding/json"
	"sync"

	"gamehall/internal/hall/record"
	"gamehall/pacman"
)

// rules are what a bot must know to play a game for itself.
type rules struct {
	Version int `json:"version"`
	// Config has the map's rows in place of its name.
	Config json.RawMessage `json:"config"`
}

// ownRules is for [bots.Setup.OwnRules].
func (c *Choice) ownRules() json.RawMessage {
	for _, sample := range samples() {
		if c.Rules == pacman.RulesVersion && c.Content.Hash == sample.Content.Hash {
			return nil
		}
	}
	text, _ := json.Marshal(rules{Version: c.Rules, Config: c.Content.Data}) // the content is sound JSON
	return text
}

// samples are the built-in mazes.
var samples = sync.OnceValue(func() (choices []Choice) {
	for _, name := range pacman.SampleNames() {
		maze, _ := pacman.Sample(name)        // it is built in
		content, _ := record.NewContent(maze) // a setup always marshals
		charts := sync.OnceValue(func() *atlas { return newAtlas(maze) })
		choices = append(choices, Choice{Maze: maze, Content: content, atlas: charts})
	}
	return choices
})
