package tactics

import "slices"

// This file is tuning, and holds no rule. Listing actions is most of the work of a
// search, and copying them from a table is quicker than building each one afresh.
// docs/performance.md has the gain.

// An actionTable holds one action, aimed at each tile in turn. It is indexed by [Tiles.firstHash].
type actionTable [64]Action

// firstHash gives a number under 64 that is different for each first tile. This de
// Bruijn multiplication is quicker than counting zeros on some common processors.
func (s Tiles) firstHash() uint64 { return uint64(s&-s) * 0x03f79d71b4ca8b09 >> 58 }

func tableOf(a Action) (table actionTable) {
	for to := range Tile(TileCount) {
		a.To = to
		table[to.only().firstHash()] = a
	}
	return table
}

type actionTables struct {
	move, attack [TileCount]actionTable
	play         [HandSize]actionTable
	place        actionTable
}

var every = func() (all actionTables) {
	for from := range Tile(TileCount) {
		all.move[from] = tableOf(Action{Verb: Move, From: from})
		all.attack[from] = tableOf(Action{Verb: Attack, From: from})
	}
	for i := range all.play {
		all.play[i] = tableOf(Action{Verb: Play, Slot: uint8(i + 1)})
	}
	all.place = tableOf(Action{Verb: Place})
	return all
}()

// appendTo appends the table's action for each tile of a set. It writes four at a time,
// even past the end, which costs less than mispredicting where a shorter loop stops.
func (t *actionTable) appendTo(actions []Action, to Tiles) []Action {
	const batch = 4
	start := len(actions)
	count := to.Count()
	actions = slices.Grow(actions, count+batch)
	for at := start; to != 0; at += batch {
		out := actions[at : at+batch]
		out[0] = t[to.firstHash()]
		to = to.withoutFirst()
		out[1] = t[to.firstHash()]
		to = to.withoutFirst()
		out[2] = t[to.firstHash()]
		to = to.withoutFirst()
		out[3] = t[to.firstHash()]
		to = to.withoutFirst()
	}
	return actions[:start+count]
}
