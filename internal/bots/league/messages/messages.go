// Package messages is what a league and a bot's machine say on the socket between them.
package messages

import "encoding/json"

// The types of message. A bot's machine sends the first three, and the league the rest.
const (
	Hello    = "hello"
	Answer   = "answer"
	Fault    = "fault"
	Welcome  = "welcome"
	Question = "question"
	End      = "end"
	// Closed says that the league is over. Its socket then closes.
	Closed = "closed"
)

// FromBot is a message to a league. Each type has only some of the fields.
type FromBot struct {
	Type string `json:"messagetype"`
	// A hello has these. The key is a secret that keeps the name, and the version is any text that changes with the program.
	Name    string `json:"name,omitempty"`
	Key     string `json:"key,omitempty"`
	Version string `json:"version,omitempty"`
	// An answer or a fault has these. Text is the program's line, or the cause of its fault.
	Match string `json:"match,omitempty"`
	Seq   int    `json:"seq,omitempty"`
	Text  string `json:"text,omitempty"`
}

// FromLeague is a message to a bot's machine. Each type has only some of the fields.
type FromLeague struct {
	Type string `json:"messagetype"`
	// Text is a sentence for the bot's author, in a welcome or an end.
	Text string `json:"text,omitempty"`

	// A welcome has these. Playing is the bot's unfinished matches, and Page is where a match is shown.
	Game        string   `json:"game,omitempty"`
	Seats       int      `json:"seats,omitempty"`
	Page        string   `json:"page,omitempty"`
	StartMillis int64    `json:"startMillis,omitempty"`
	MoveMillis  int64    `json:"moveMillis,omitempty"`
	Playing     []string `json:"playing,omitempty"`
	// Rules are for the bot's machine to put in each view, which spares the network.
	Rules json.RawMessage `json:"rules,omitempty"`

	// A question or an end has these.
	Match string `json:"match,omitempty"`
	Seat  int    `json:"seat,omitempty"`
	// A question has these.
	Seq  int             `json:"seq,omitempty"`
	View json.RawMessage `json:"view,omitempty"`
	// Forfeited is set in an end if the bot did.
	Forfeited bool `json:"forfeited,omitempty"`
}
