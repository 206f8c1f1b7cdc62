package arena

import (
	"cmp"
	"context"
	"encoding/json"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/bots/process"
	"gamehall/internal/bots/rating"
)

// A fixture is a game that is to be played.
type fixture struct {
	seed chance.Seed
	// round counts the earlier games between these bots.
	round int
	// seats has the bots. The second is nil in a game for one.
	seats [2]*Entrant
}

// play starts a fixture's outside bots, plays its game and stops them. It returns the end
// of what each of them printed.
func (f fixture) play(ctx context.Context, table *bots.Table, o process.Options) (printed [2]string, err error) {
	var processes [2]*process.Process
	for i, entrant := range f.seats {
		if entrant != nil {
			table.Bots[i], processes[i] = entrant.Start(ctx, o)
			table.Outside[i] = entrant.BuiltIn == nil
		}
	}
	table.Start(f.seed, f.round)
	err = table.Play(ctx)
	for i, running := range processes {
		running.Stop()
		printed[i] = running.Printed()
		err = cmp.Or(err, running.Err())
	}
	return printed, err
}

// labels returns the names that its replay has.
func (f fixture) labels() (names [2]string) {
	for i, entrant := range f.seats {
		if entrant != nil {
			names[i] = entrant.label
		}
	}
	return names
}

// replay returns the file of the fixture's game, which a table has just played.
func (f fixture) replay(table *bots.Table) ([]byte, error) {
	file, err := table.File(f.labels())
	if err != nil {
		return nil, err
	}
	return json.Marshal(file)
}

// pairingsOf returns who meets whom: every two bots, or each by itself in a game for one.
func pairingsOf[T any](entrants []*T, seats int) (all [][2]*T) {
	if seats == 1 {
		for _, entrant := range entrants {
			all = append(all, [2]*T{entrant})
		}
		return all
	}
	for _, pair := range rating.Pairs(len(entrants)) {
		all = append(all, [2]*T{entrants[pair[0]], entrants[pair[1]]})
	}
	return all
}

// seating returns a pairing as it sits in a round. Two bots swap seats every game.
func seating[T any](pairing [2]*T, round int) [2]*T {
	if pairing[1] != nil && round%2 == 1 {
		return [2]*T{pairing[1], pairing[0]}
	}
	return pairing
}
