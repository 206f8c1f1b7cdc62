package server

import (
	"cmp"
	"context"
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
	notes, err := s.findNotes(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	return WriteJSON(w, http.StatusOK, map[string]any{"notes": notes[min(after, len(notes)):]})
}

func (s *Server) findNotes(ctx context.Context, id string) ([]note, error) {
	if strings.HasPrefix(id, uploadPrefix) {
		found, err := s.uploadedReplay(ctx, id)
		if err != nil {
			return nil, err
		}
		return found.notes, nil
	}
	if found, ok := s.replays.stored.get(id); ok {
		return found.notes, nil
	}
	leave, err := s.replays.loading.Enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	stored, err := s.Hall.Store.Load(ctx, id)
	return notesOf(stored.FileSoFar()), err
}
