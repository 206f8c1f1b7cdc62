// Package driver lets a bot that is outside the game play a seat of a live match. The
// match is an ordinary one, so it is stored, watched and replayed like any other.
// A student's desk and a league both use it.
package driver

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"gamehall/internal/hall/match"
	"gamehall/internal/hall/program"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
)

// A Game is one whose matches can wait for outside bots. Their sessions are each a [Session].
type Game interface {
	Name() string
	// Page is the path, with no slash, of the page that shows the game's matches.
	Page() string
	// Seats is 1 or 2.
	Seats() int
	// Yardsticks are the built-in bots, weakest first.
	Yardsticks() []Yardstick
	// Choose reads the game's own fields of a request, such as decks or a maze.
	Choose(ctx context.Context, request server.CreateRequest) (Choice, error)
	// PlanForBots plans a match with no seats yet. If swapped is set, the seats trade decks.
	PlanForBots(choice Choice, swapped bool) (match.Plan, error)
	// Outcome reads the log of a match that has ended.
	Outcome(ctx context.Context, stored record.Match) (Outcome, error)
}

// A Yardstick is a built-in bot. In a game for two, its rating is fixed.
type Yardstick struct {
	Name   string `json:"name"`
	Rating int    `json:"rating"`
}

// A Choice is what some matches are played with.
type Choice struct {
	Content record.Content `json:"-"`
	// Options are the game's own.
	Options json.RawMessage `json:"options"`
	// About says what was chosen, and Warning what a bot's author should know about it.
	About   string `json:"about"`
	Warning string `json:"warning,omitempty"`
}

// An Outcome is how a match ended.
type Outcome struct {
	// Winner and Forfeiter are seats, or 0 for nobody.
	Winner    int `json:"winner,omitempty"`
	Forfeiter int `json:"forfeiter,omitempty"`
	// Remark says why that seat forfeited.
	Remark string `json:"remark,omitempty"`
	// Score is for a game with one seat.
	Score int `json:"score,omitempty"`
}

// Sentence says how a game between some players ended.
func (o Outcome) Sentence(names []string) string {
	var sentence string
	switch {
	case len(names) == 2:
		sentence = fmt.Sprintf("%s beat %s.", names[o.Winner-1], names[2-o.Winner])
	case o.Winner == 1:
		sentence = fmt.Sprintf("%s scored %d, and won.", names[0], o.Score)
	default:
		sentence = fmt.Sprintf("%s scored %d.", names[0], o.Score)
	}
	return strings.TrimSpace(sentence + " " + o.Remark)
}

// A Session is a live game that waits for its bots. Any goroutine may call it, outside [match.Match.Do].
type Session interface {
	// Ended reports whether the result is in the log.
	Ended() bool
	// Decision returns what a seat must answer now, or nil if it is not being waited for.
	Decision(seat int) *Decision
	// Answer takes the answer to a decision. The error is a [Refusal] if the bot forfeits by
	// it, and [match.ErrStale] if the game is no longer at that decision.
	Answer(seat, seq int, answer program.Answer) error
	// Forfeit ends the game as a loss for a seat, unless it has ended. The note may be empty.
	Forfeit(seat int, remark, note string) error
}

// A Decision is a moment at which a bot is asked.
type Decision struct {
	// Seq tells it from the game's other decisions.
	Seq int
	// View returns all that the seat may know.
	View func() any
	// BuiltIn returns what one of the yardsticks would answer.
	BuiltIn func(name string) string
}

// A Refusal is why an answer forfeits the game.
type Refusal struct{ Reason error }

func (r Refusal) Error() string { return r.Reason.Error() }
