package league

import (
	"encoding/json"

	"gamehall/internal/bots"
)

// This file is the format in which a league is stored.

// Settings are what a league's header keeps.
type Settings struct {
	Name   string `json:"name"`
	Game   string `json:"game"`
	Choice choice `json:"choice"`
	// MoveMillis is the time for each answer, and Games is how many each version of a bot asks for.
	MoveMillis int64 `json:"moveMillis"`
	Games      int   `json:"games"`
	// Yardsticks are the first bots, and the first versions.
	Yardsticks []bots.Yardstick `json:"yardsticks"`
}

// A choice is what a league's games are played with, besides the content that its header names.
type choice struct {
	// Options are those of a first round's match.
	Options json.RawMessage `json:"options"`
	// About says what was chosen.
	About string `json:"about"`
}

// An event is an entry of a league's log, where it is the JSON text of an action. It has one of its fields.
type event struct {
	Joined  *joined `json:"joined,omitempty"`
	Paired  *paired `json:"paired,omitempty"`
	Ended   *ended  `json:"ended,omitempty"`
	Removed string  `json:"removed,omitempty"`
	Closed  bool    `json:"closed,omitempty"`
	// Rated has the new ratings of versions that have played since their last, by index.
	Rated map[int]newRating `json:"rated,omitempty"`
}

// joined brings a new bot, or changes the version of one.
type joined struct {
	Name    string `json:"name"`
	KeyHash string `json:"keyHash"`
	Version string `json:"version"`
	// Forfeits says that the last version's games go on, for it to lose. In a release's log, they were called off.
	Forfeits bool `json:"forfeits,omitempty"`
}

// nobody is the index of the version in a seat that no bot has.
const nobody = -1

// paired starts a game between some versions, given by index.
type paired struct {
	Match    string `json:"match"`
	Versions [2]int `json:"versions"`
	// Round decides the decks in a game for two.
	Round int `json:"round"`
	// Challenger is the person in an unrated game.
	Challenger string `json:"challenger,omitempty"`
}

// ended says how a game went.
type ended struct {
	Match   string       `json:"match"`
	Outcome bots.Outcome `json:"outcome"`
}

// A newRating is a version's after so many games.
type newRating struct {
	Rating int `json:"rating"`
	Games  int `json:"games"`
}
