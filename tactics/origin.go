package tactics

// An origin is whose effect is happening, and what its anchors stand for.
type origin struct {
	owner               Seat
	self, other, chosen referent
}

// A referent is what words such as "that unit" stand for. It is one unit, and stays that
// unit when another takes its tile. With no id it is the tile, and whoever is on it.
type referent struct {
	at    Tile
	owner Seat
	id    UnitID
}

// refer returns the referent for a unit. Before rules version 3, that is only its tile.
func (b *Board) refer(at Tile, owner Seat, id UnitID) referent {
	if b.rules < 3 {
		return referent{at: at}
	}
	return referent{at, owner, id}
}

// referTo returns the referent for what is on a tile now.
func (b *Board) referTo(at Tile) referent { return b.refer(at, b.Owner(at), b.units[at].id) }

// hasGone reports whether a referent is a unit that has left the board.
func (b *Board) hasGone(r referent) bool { return r.id != 0 && b.units[r.at].id != r.id }

// anchor returns what an anchor stands for.
func (b *Board) anchor(a Anchor, from *origin) referent {
	switch a {
	case Self:
		return from.self
	case Other:
		return from.other
	case Chosen:
		return from.chosen
	case YourAvatar:
		return referent{at: b.Avatar(from.owner)}
	default:
		return referent{at: b.Avatar(from.owner.Opponent())}
	}
}

func (o *origin) referents() [3]*referent { return [...]*referent{&o.self, &o.other, &o.chosen} }

// follow keeps an origin on a unit that has been teleported.
func (o *origin) follow(id UnitID, from, to Tile) {
	for _, r := range o.referents() {
		if r.at == from && (r.id == 0 || r.id == id) {
			r.at = to
		}
	}
}

// become keeps an origin on a unit that its own effect has transformed.
func (o *origin) become(was, now UnitID) {
	for _, r := range o.referents() {
		if r.id == was {
			r.id = now
		}
	}
}

// keepTile makes an anchor stand for its tile from now on. A card that summons on an
// anchor's tile can then go on to act on the newcomer.
func (o *origin) keepTile(a Anchor) {
	isOne := o.self == o.other // the trigger has no other unit
	if a == Self || a == Other && isOne {
		o.self.id = 0
	}
	if a == Other || a == Self && isOne {
		o.other.id = 0
	}
	if a == Chosen {
		o.chosen.id = 0
	}
}
