package server

import (
	"fmt"
	"testing"

	"gamehall/internal/hall/record"
	"gamehall/internal/testkit/expect"
)

func TestANoteHasItsOwnBotAndOnlyAnAnswerThatItGave(t *testing.T) {
	crash := []record.Record{
		{Kind: record.Note, Seat: 1, Text: "thinking"},
		{Kind: record.Action, Seat: 1, Text: "end"},
		{Kind: record.Note, Seat: 2, Text: "boom"},
		{Kind: record.Forfeit, Seat: 2, Text: "it crashed"},
	}
	// Some games log a forfeit as a concession, and some log no input for it.
	for _, ending := range [][]record.Record{nil, {{Kind: record.Action, Seat: 2, Text: "concede"}}} {
		match := record.Match{Records: append(crash, ending...)}
		var got []string
		for _, n := range notesOf(match.FileSoFar()) {
			got = append(got, fmt.Sprintf("%d %q", n.Seat, n.Answer))
		}
		expect.Equal(t, "the seats and answers", fmt.Sprint(got), `[1 "end" 2 "" 0 ""]`)
	}
}
