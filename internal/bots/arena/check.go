package arena

import (
	"bytes"
	"slices"

	"gamehall/internal/bots"
	"gamehall/internal/files"
	"gamehall/internal/hall/record"
)

func (c *contest) readReplay(g *game) (*record.File, error) {
	data, err := files.ReadUpTo(record.MaxFileSize, c.replayPath(g))
	if err != nil {
		return nil, err
	}
	return record.ParseFile(c.replayPath(g), data)
}

// isBorneOut plays the inputs of a game's replay from our own seed and rules, and reports
// whether they lead to the outcome that the ledger has.
func (c *contest) isBorneOut(g *game, table *bots.Table) bool {
	saved, err := c.readReplay(g)
	if err != nil || len(saved.Remarks)+len(saved.Forfeits) > 0 { // a release kept a forfeit as a remark
		return false
	}
	table.Start(g.seed, g.round)
	for _, input := range saved.Inputs {
		if !take(table, input) {
			return false
		}
	}
	if table.Episode.Turn() != 0 || table.Outcome() != g.outcome {
		return false
	}
	played, err := table.File(g.labels())
	return err == nil && played.Names == saved.Names && *played.Seed == *saved.Seed &&
		slices.Equal(played.Inputs, saved.Inputs) && bytes.Equal(played.Result, saved.Result)
}

// take plays an input for the seat on turn, and reports whether it was legal.
func take(table *bots.Table, input string) bool {
	seat := table.Episode.Turn()
	_, text, err := record.SplitInput(input)
	if err != nil || seat == 0 {
		return false
	}
	action, err := table.Episode.Read(seat, text)
	return err == nil && table.Take(seat, action) == nil
}
