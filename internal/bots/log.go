package bots

import (
	"cmp"
	"fmt"

	"gamehall/internal/hall/record"
)

// maxNotes is how many bytes of bots' notes one game keeps.
const maxNotes = 1 << 20

// A log is what a table adds to its episode's records, and how much of them is in a match's log.
type log struct {
	// asides are the notes and forfeits that have not been logged.
	asides    []aside
	noteBytes int
	// inputs counts those that have been logged, and hasResult is set once the result has been.
	inputs    int
	hasResult bool
}

// An aside is a record that comes after so many inputs.
type aside struct {
	inputs int
	record record.Record
}

func (l *log) add(inputs int, r record.Record) { l.asides = append(l.asides, aside{inputs, r}) }

func (l *log) addNote(inputs, seat int, note string) {
	if note == "" || l.noteBytes > maxNotes {
		return
	}
	l.noteBytes += len(note)
	if l.noteBytes > maxNotes {
		note = "The notes have passed their limit of 1 MiB, so no more are kept."
	}
	l.add(inputs, record.Record{Kind: record.Note, Seat: seat, Text: note})
}

// Unlogged returns the records for all that has happened since it was last called.
func (t *Table) Unlogged() (records []record.Record) {
	l := &t.log
	isOver := t.Episode.Turn() == 0
	if l.hasResult || !isOver && l.inputs == t.inputs && len(l.asides) == 0 {
		return nil
	}
	for i, r := range t.Episode.Log(l.inputs) {
		for len(l.asides) > 0 && l.asides[0].inputs <= l.inputs+i {
			records = append(records, l.asides[0].record)
			l.asides = l.asides[1:]
		}
		records = append(records, r)
	}
	for _, last := range l.asides { // a forfeit that is waiting for the other seat
		records = append(records, last.record)
	}
	l.asides = nil
	l.inputs = t.inputs
	l.hasResult = isOver
	return records
}

// Follow plays records that somebody else has logged.
func (t *Table) Follow(records []record.Record) error {
	for _, r := range withOldForfeits(records) {
		if err := t.follow(r); err != nil {
			return fmt.Errorf("record %d: %w", r.Seq, err)
		}
	}
	t.log.inputs = t.inputs
	return nil
}

func (t *Table) follow(r record.Record) error {
	switch r.Kind {
	case record.Action, record.Key:
		seat := cmp.Or(r.Seat, t.Episode.Turn(), 1) // a key has none
		action, err := t.Episode.Read(seat, r.Text)
		if err != nil {
			return err
		}
		return t.Take(seat, action)
	case record.Note:
		t.log.noteBytes += len(r.Text)
	case record.Forfeit:
		t.faults[r.Seat-1] = &Fault{Cause: r.Text}
	case record.CalledOff:
		t.calledOff = true
	case record.Result:
		t.log.hasResult = true
		if seat := t.Episode.Turn(); seat != 0 { // no input is needed to stop a game
			t.giveUp(seat)
		}
	case record.Progress, record.Claim, record.Remark:
	}
	return nil
}

// File returns the replay of a game that is over, and none of which has been logged.
func (t *Table) File(names [2]string) (*record.File, error) {
	header, err := t.Episode.Header()
	if err != nil {
		return nil, err
	}
	header.Game = t.Setup.MatchName()
	seats := []record.Seat{{Number: 1, Name: names[0]}, {Number: 2, Name: names[1]}}
	whole := record.Match{Header: header, Seats: seats, Records: t.Unlogged()}
	file := whole.FileSoFar()
	file.Content = t.Setup.Content.Data
	return file, nil
}
