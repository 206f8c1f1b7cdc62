package tactics

import "cmp"

// A Target picks out tiles: those in an area, measured from an anchor, that
// hold the right thing.
type Target struct {
	What    Subject `json:"what"`
	Side    Side    `json:"side,omitzero"`
	Damaged bool    `json:"damaged,omitzero"`
	Where   Area    `json:"where"`
	Of      Anchor  `json:"of,omitzero"`
	Pick    Pick    `json:"pick,omitzero"`

	// AttackAtMost is nil for no such limit.
	AttackAtMost  *int `json:"attackAtMost,omitempty"`
	AttackAtLeast int  `json:"attackAtLeast,omitzero"`
	// Keyword is the name of one that the unit must have.
	Keyword string `json:"keyword,omitempty"`
	keyword Keywords
}

// A Subject is what must be on a tile.
type Subject uint8

// The subjects.
const (
	AnyTile Subject = iota
	AnyUnit
	Creature // any unit but an avatar
	Avatar
	EmptyTile
)

// A Side is whose units count, as seen by the card's owner.
type Side uint8

// The sides.
const (
	EitherSide Side = iota
	Friendly
	Enemy
)

// An Area is a part of the board, as seen from an [Anchor].
type Area uint8

// The areas. Player 1's units face right and player 2's face left, so Behind depends on whose unit it is measured from.
const (
	Anywhere Area = iota
	At
	Beside
	Behind
	Ahead
	LeftAndRight
	InRow
	InColumn
	BesideFriends // where the owner may summon; it needs no anchor
)

// An Anchor is the tile that an [Area] is measured from.
type Anchor uint8

// The anchors.
const (
	// Self is the unit with the ability, or the tile that a spell was cast on.
	Self Anchor = iota
	// Other is the other unit of a [Trigger] that has one, and else Self.
	Other
	YourAvatar
	EnemyAvatar
	// Chosen is the player's choice, in an [Ability] that has a Target.
	Chosen
)

// A Pick narrows the tiles that match.
type Pick uint8

// The picks.
const (
	PickAll   Pick = iota
	PickFirst      // in reading order
	PickRandom
)

var (
	subjectNames = []string{"tile", "unit", "creature", "avatar", "empty-tile"}
	sideNames    = []string{"either", "friendly", "enemy"}
	areaNames    = []string{"anywhere", "at", "beside", "behind", "ahead", "left-and-right", "row", "column", "beside-friends"}
	anchorNames  = []string{"self", "other", "your-avatar", "enemy-avatar", "chosen"}
	pickNames    = []string{"all", "first", "random"}
)

// MarshalText implements [encoding.TextMarshaler].
func (s Subject) MarshalText() ([]byte, error) { return []byte(subjectNames[s]), nil }

// MarshalText implements [encoding.TextMarshaler].
func (s Side) MarshalText() ([]byte, error) { return []byte(sideNames[s]), nil }

// MarshalText implements [encoding.TextMarshaler].
func (a Area) MarshalText() ([]byte, error) { return []byte(areaNames[a]), nil }

// MarshalText implements [encoding.TextMarshaler].
func (a Anchor) MarshalText() ([]byte, error) { return []byte(anchorNames[a]), nil }

// MarshalText implements [encoding.TextMarshaler].
func (p Pick) MarshalText() ([]byte, error) { return []byte(pickNames[p]), nil }

// hasFilter reports whether a target asks anything of a unit's numbers or keywords.
func (t *Target) hasFilter() bool {
	return t.Damaged || t.AttackAtMost != nil || t.AttackAtLeast > 0 || t.keyword != 0
}

func (t *Target) lets(u *unit) bool {
	switch {
	case t.Damaged && u.health == u.maxHealth:
		return false
	case t.AttackAtMost != nil && int(u.attack) > *t.AttackAtMost:
		return false
	default:
		return int(u.attack) >= t.AttackAtLeast && u.keywords&t.keyword == t.keyword
	}
}

// matching returns every tile that fits a target, before its Pick.
func (b *Board) matching(t *Target, from *origin) Tiles {
	tiles := b.area(t, from)
	avatars := b.avatars[0].only() | b.avatars[1].only()
	switch t.What {
	case AnyTile:
	case AnyUnit:
		tiles &= b.occupied()
	case Creature:
		tiles &= b.occupied() &^ avatars
	case Avatar:
		tiles &= avatars
	case EmptyTile:
		tiles &^= b.occupied()
	}
	switch t.Side {
	case EitherSide:
	case Friendly:
		tiles &= b.Side(from.owner)
	case Enemy:
		tiles &= b.Side(from.owner.Opponent())
	}
	if t.hasFilter() {
		for at := range tiles.All() {
			if !t.lets(&b.units[at]) {
				tiles &^= at.only()
			}
		}
	}
	return tiles
}

func (b *Board) area(t *Target, from *origin) Tiles {
	anchor := b.anchor(t.Of, from)
	switch t.Where {
	case Anywhere:
		return allTiles
	case Behind, Ahead:
		if (t.Where == Behind) == (b.facing(anchor, from) == Player1) {
			return anchor.at.only().left()
		}
		return anchor.at.only().right()
	case BesideFriends:
		friends := b.Side(from.owner)
		flanks := friends.left() | friends.right()
		return flanks | (flanks | friends).up() | (flanks | friends).down()
	default:
		return t.Where.around(anchor.at)
	}
}

// around returns an area that is the same whichever way a unit faces.
func (a Area) around(anchor Tile) Tiles {
	here := anchor.only()
	switch a {
	case Beside:
		return anchor.Neighbours()
	case LeftAndRight:
		return here.left() | here.right()
	case InRow:
		return firstRow << (anchor.Row() * Columns) &^ here
	case InColumn:
		return firstColumn << anchor.Column() &^ here
	default:
		return here
	}
}

// facing returns the player whose way an anchor faces. A unit faces its owner's way, even once it has died.
// An empty tile faces the way of the card's owner, as everything did before rules version 3.
func (b *Board) facing(anchor referent, from *origin) Seat {
	switch {
	case b.rules < 3:
		return from.owner
	case anchor.id != 0:
		return anchor.owner
	default:
		return cmp.Or(b.Owner(anchor.at), from.owner)
	}
}
