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
	// SeatOrFrame and Answer are the two halves of that input. A note that led to no input has the
	// number of the one before, and no answer.
	SeatOrFrame int    `json:"seatOrFrame"`
	Answer      string `json:"answer"`
	Text        string `json:"text"`
	IsRemark    bool   `json:"remark,omitempty"`
}

// notesOf returns a file's notes and remarks, in order of input.
func notesOf(file *record.File) []note {
	notes := []note{}
	add := func(all []record.InputRemark, isRemark bool) {
		for _, r := range all[:min(len(all), maxNotes)] {
			n := note{Input: r.Input, Text: r.Text, IsRemark: isRemark}
			if latest := min(r.Input, len(file.Inputs)); latest >= 1 {
				n.SeatOrFrame, n.Answer, _ = record.SplitInput(file.Inputs[latest-1]) // the game has read it already
			}
			if r.Input > len(file.Inputs) {
				n.Answer = ""
			}
			notes = append(notes, n)
		}
	}
	add(file.Notes, false)
	add(file.Remarks, true)
	slices.SortStableFunc(notes, func(a, b note) int { return cmp.Compare(a.Input, b.Input) })
	return notes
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
