package tactics

import "slices"

// A fan is one action for every tile that it could be aimed at. Copying from it is
// quicker than building each action afresh. It is indexed by [Tiles.firstHash].
type fan [64]Action

// firstHash gives a number under 64 that is different for each first tile. This de
// Bruijn multiplication is quicker than counting zeros on some common processors.
func (s Tiles) firstHash() uint64 { return uint64(s&-s) * 0x03f79d71b4ca8b09 >> 58 }

func fanOf(a Action) (f fan) {
	for a.To = range Tile(TileCount) {
		f[a.To.only().firstHash()] = a
	}
	return f
}

var fans = func() (all struct {
	move, attack [TileCount]fan
	play         [HandSize]fan
	place        fan
}) {
	for from := range Tile(TileCount) {
		all.move[from] = fanOf(Action{Verb: Move, From: from})
		all.attack[from] = fanOf(Action{Verb: Attack, From: from})
	}
	for i := range all.play {
		all.play[i] = fanOf(Action{Verb: Play, Slot: uint8(i + 1)})
	}
	all.place = fanOf(Action{Verb: Place})
	return all
}()

// appendTo appends the fan's action for each tile of a set. It writes four at a time,
// even past the end, which costs less than mispredicting where a shorter loop stops.
func (f *fan) appendTo(actions []Action, to Tiles) []Action {
	const batch = 4
	start := len(actions)
	count := to.Count()
	actions = slices.Grow(actions, count+batch)
	for at := start; to != 0; at += batch {
		out := actions[at : at+batch]
		out[0] = f[to.firstHash()]
		to = to & (to - 1)
		out[1] = f[to.firstHash()]
		to = to & (to - 1)
		out[2] = f[to.firstHash()]
		to = to & (to - 1)
		out[3] = f[to.firstHash()]
		to = to & (to - 1)
	}
	return actions[:start+count]
}
