package bots

import (
	"context"
	"fmt"
	"strings"

	"gamehall/internal/hall/record"
	"gamehall/source"
)

// A Bot answers for one seat of one game.
type Bot interface {
	// Ask returns an answer, or why the bot forfeits. If the context has ended, neither counts.
	Ask(ctx context.Context, q Question) (Answer, *Fault)
}

// A Question is a moment at which a bot is asked.
type Question struct {
	Seat int
	// Seq tells it from the other questions of its game.
	Seq int
	// Episode is only to be read.
	Episode Episode
}

// View returns all that the bot may know.
func (q Question) View() any { return q.Episode.View(q.Seat) }

// An Answer is a line from an outside bot, or the choice of a built-in one.
type Answer struct {
	// Line is nil for a built-in bot, which spares it writing its Action down.
	Line   *Line
	Action Action
}

// A Line is what an outside bot answered, and what it printed to standard error on the way.
type Line struct{ Text, Note string }

// BuiltIn is the game's own [Bot] with this name.
type BuiltIn string

// Ask implements [Bot].
func (b BuiltIn) Ask(_ context.Context, q Question) (Answer, *Fault) {
	return Answer{Action: q.Episode.Choose(string(b))}, nil
}

// A Witness is a [Bot] that can add what its author needs to know when its answer is refused.
type Witness interface {
	// Refuse stops the bot, and returns its fault.
	Refuse(cause string) *Fault
}

// A Fault is why a bot forfeits a game, with all that its author needs in order to mend it.
type Fault struct {
	// Kind is empty for a fault that has been read from a log, or that a league has found.
	Kind FaultKind `json:"-"`
	// Cause starts with "it" or "its", so that a bot's name can go before it. It may quote the bot.
	Cause string `json:"cause"`
	// Sent and Answered are the lines of the last decision, and Stderr is the end of standard error.
	Sent     string `json:"sent,omitempty"`
	Answered string `json:"answered,omitempty"`
	Stderr   string `json:"stderr,omitempty"`
	// Repeat is a command that plays the same game again.
	Repeat string `json:"repeat,omitempty"`
}

// A FaultKind is a cause in words of our own, which can be published as they quote nothing.
type FaultKind string

// The kinds of fault.
const (
	NoProgram  FaultKind = "no program could be chosen from its files"
	NotBuilt   FaultKind = "it could not be built"
	NotStarted FaultKind = "it could not be started"
	Ended      FaultKind = "it ended without answering"
	TooSlow    FaultKind = "it gave no answer in time"
	Flooded    FaultKind = "it flooded its output"
	OverMemory FaultKind = "it passed the memory limit"
	Illegal    FaultKind = "its answer was illegal"
	Overran    FaultKind = "its game went on too long"
)

// Remark says why a game ended.
func (f *Fault) Remark(bot string) string { return record.ForfeitRemark(bot, f.Cause) }

// Details returns indented lines that say what happened, to follow one that gives the cause.
func (f *Fault) Details() string {
	var text strings.Builder
	if f.Sent != "" {
		fmt.Fprintf(&text, "  It was sent: %s\n", source.Printable(f.Sent))
		if f.Answered == "" {
			text.WriteString("  It answered nothing.\n")
		} else {
			fmt.Fprintf(&text, "  It answered: %.200q\n", f.Answered)
		}
	}
	if f.Stderr != "" {
		fmt.Fprintf(&text, "  The end of its standard error:\n    %s\n", strings.ReplaceAll(f.Stderr, "\n", "\n    "))
	}
	if f.Repeat != "" {
		fmt.Fprintf(&text, "  To repeat the game: %s\n", source.Printable(f.Repeat))
	}
	return text.String()
}
