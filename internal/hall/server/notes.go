package server

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"gamehall/internal/hall/record"
)

const (
	// maxNotes is more than a game between bots can have.
	maxNotes = 110_000
	// bytesPerNote is roughly the memory of a note, besides its text.
	bytesPerNote = 64
)

// A note is what a bot printed, or the reason that it forfeited, with the input that it belongs to.
type note struct {
	Input int `json:"input"`
	// Seat is that of the bot that printed it. It is 0 for a remark, and if an older file does not say.
	Seat int `json:"seat"`
	// SeatOrFrame and Answer are the two halves of that input. A note that led to no input has the
	// number of the one before. Neither a forfeit's note nor a remark has an answer.
	SeatOrFrame int    `json:"seatOrFrame"`
	Answer      string `json:"answer"`
	Text        string `json:"text"`
	IsRemark    bool   `json:"remark,omitempty"`
}

// notesOf returns a file's notes and remarks, in order of input.
func notesOf(file *record.File) []note {
	notes := []note{}
	// A bot's game has a remark only where it was not played out, so no bot chose that input.
	isUnanswered := map[int]bool{}
	remarks := file.Remarks[:min(len(file.Remarks), maxNotes)]
	for _, r := range remarks {
		isUnanswered[r.Input] = true
	}
	for _, printed := range file.Notes[:min(len(file.Notes), maxNotes)] {
		n := note{Input: printed.Input, Seat: printed.Seat, Text: printed.Text}
		seatOrFrame, answer := latestInput(file, n.Input)
		n.SeatOrFrame = seatOrFrame
		if n.Input <= len(file.Inputs) && !isUnanswered[n.Input] {
			n.Answer = answer
		}
		notes = append(notes, n)
	}
	for _, r := range remarks {
		seatOrFrame, _ := latestInput(file, r.Input)
		notes = append(notes, note{Input: r.Input, SeatOrFrame: seatOrFrame, Text: r.Text, IsRemark: true})
	}
	slices.SortStableFunc(notes, func(a, b note) int { return cmp.Compare(a.Input, b.Input) })
	return notes
}

// latestInput returns the halves of the input with a number, or of the last one if the game ended sooner.
func latestInput(file *record.File, number int) (seatOrFrame int, text string) {
	if latest := min(number, len(file.Inputs)); latest >= 1 {
		seatOrFrame, text, _ = record.SplitInput(file.Inputs[latest-1]) // the game has read it already
	}
	return seatOrFrame, text
}

// listNotes answers with a match's or a replay's notes, leaving out as many as ?after says.
func (s *Server) listNotes(w http.ResponseWriter, r *http.Request) error {
	after, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("after"), "0"))
	if err != nil || after < 0 {
		return BadRequest("after must be a whole number, 0 or more")
	}
	id := r.PathValue("id")
	replay, isReady := s.replays.stored.Find(r.Context(), id)
	if strings.HasPrefix(id, uploadPrefix) {
		replay, err = s.uploadedReplay(r.Context(), id)
		if err != nil {
			return err
		}
		isReady = true
	}
	return s.WriteBulk(w, r, func() (any, error) {
		var notes []note
		if isReady {
			notes = replay.notes
		} else {
			stored, err := s.Hall.Store.Load(r.Context(), id)
			if err != nil {
				return nil, err
			}
			notes = notesOf(stored.FileSoFar())
		}
		return map[string]any{"notes": notes[min(after, len(notes)):]}, nil
	})
}
