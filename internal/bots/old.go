package bots

import (
	"encoding/json"
	"slices"
	"strings"

	"gamehall/internal/hall/record"
)

// Databases of format 3 keep a forfeit as a sentence. This file reads those, and is the only
// place that takes a sentence apart.

// UnmarshalJSON also reads an outcome as an old league logged it, which is null for a game that was called off.
func (o *Outcome) UnmarshalJSON(data []byte) error {
	type plain Outcome // which lacks this method, and so does not call it again
	var stored *struct {
		plain
		Forfeiter int    `json:"forfeiter"`
		Remark    string `json:"remark"`
	}
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	if stored == nil {
		*o = Outcome{CalledOff: true}
		return nil
	}
	*o = Outcome(stored.plain)
	if stored.Forfeiter == 1 || stored.Forfeiter == 2 {
		o.Faults[stored.Forfeiter-1] = &Fault{Cause: oldCause(stored.Remark)}
	}
	return nil
}

// withOldForfeits returns the records of a match between bots with each remark turned into
// what it stood for. No such match has a remark for any other reason.
func withOldForfeits(records []record.Record) []record.Record {
	records = slices.Clone(records)
	for i, r := range records {
		switch {
		case r.Kind != record.Remark || i+1 == len(records):
		case r.Text == "The game was called off, and does not count.":
			records[i].Kind = record.CalledOff
		default: // the next record is the loser's concession, or the result of a game for one
			records[i] = record.Record{Kind: record.Forfeit, Seat: max(records[i+1].Seat, 1), Text: oldCause(r.Text)}
		}
	}
	return records
}

func oldCause(remark string) string {
	_, cause, hasName := strings.Cut(remark, " forfeited: ")
	if !hasName { // a challenger left, or the match passed a limit
		return remark
	}
	return strings.TrimSuffix(cause, ".")
}
