package program

import (
	"fmt"
	"strings"

	"gamehall/source"
)

// A Fault is why a bot forfeits a game, with all that its author needs in order to mend it.
type Fault struct {
	// Cause starts with "it" or "its", so that a bot's name can go before it.
	Cause string `json:"cause"`
	// Sent and Answered are the lines of the last decision, and Stderr is the end of standard error.
	Sent     string `json:"sent,omitempty"`
	Answered string `json:"answered,omitempty"`
	Stderr   string `json:"stderr,omitempty"`
	// Repeat is a command that plays the same game again.
	Repeat string `json:"repeat,omitempty"`
	// NeverAnswered is set if the time for starting ran out.
	NeverAnswered bool `json:"-"`
}

// Illegal returns the cause of a fault for an answer that the game does not allow.
func Illegal(answer string, why error) error {
	return fmt.Errorf("its answer %.60q is illegal: %w", answer, why)
}

// Remark says why a game ended, for its replay.
func (f *Fault) Remark(bot string) string {
	return source.Printable(fmt.Sprintf("%s forfeited: %.300s.", bot, strings.TrimSuffix(f.Cause, ".")))
}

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

// lastLines returns enough of the end of some output to hold a stack trace.
func lastLines(output string) string {
	const mostLines, mostBytes = 60, 8 << 10
	output = strings.ToValidUTF8(output[max(len(output)-mostBytes, 0):], "")
	lines := strings.Split(strings.TrimSpace(output), "\n")
	return strings.Join(lines[max(len(lines)-mostLines, 0):], "\n")
}
