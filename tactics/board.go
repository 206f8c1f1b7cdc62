package tactics

// A Board is the units in play. Everyone may see it.
type Board struct {
	cards *CardSet
	sides [2]Tiles
	sets
	arrivals UnitID
	avatars  [2]Tile
	turn     Seat
	rules    uint8 // see RulesVersion
	// expiring is set if any unit may have something that lasts only for this turn.
	expiring bool
	units    [TileCount]unit
}

// Cards returns the set that the game is played with.
func (b *Board) Cards() *CardSet { return b.cards }

// Turn returns the player whose turn it is.
func (b *Board) Turn() Seat { return b.turn }

// Side returns the tiles that hold a player's units.
func (b *Board) Side(s Seat) Tiles { return b.sides[s.Index()] }

// Avatar returns the tile of a player's avatar.
func (b *Board) Avatar(s Seat) Tile { return b.avatars[s.Index()] }

func (b *Board) occupied() Tiles { return b.sides[0] | b.sides[1] }

// Owner returns whose unit is on a tile, or [Nobody].
func (b *Board) Owner(at Tile) Seat {
	switch {
	case b.Side(Player1).Has(at):
		return Player1
	case b.Side(Player2).Has(at):
		return Player2
	default:
		return Nobody
	}
}

// CardAt returns the card of the unit on a tile, which must be occupied.
func (b *Board) CardAt(at Tile) *Card { return &b.cards.cards[b.units[at].card] }

// UnitAt describes the unit on a tile, which must be occupied.
func (b *Board) UnitAt(at Tile) Unit {
	u := &b.units[at]
	d := Unit{
		ID: u.id, At: at, Owner: b.Owner(at), Card: b.CardAt(at).ID,
		Attack: int(u.attack), Health: int(u.health), MaxHealth: int(u.maxHealth),
		Keywords: u.keywords, Stunned: b.StunnedAt(at), Charges: int(u.charges), Dispelled: u.dispelled,
	}
	if u.charges > 0 {
		d.Artifact = b.artifactCard(u).ID
	}
	d.MovesLeft, d.AttacksLeft = b.ActionsLeftAt(at)
	return d
}

// ActionsLeftAt returns what the unit on a tile has left for its owner's present or next turn.
func (b *Board) ActionsLeftAt(at Tile) (moves, attacks int) {
	next := unit{keywords: b.units[at].keywords, marks: b.units[at].marks}
	if !b.Side(b.turn).Has(at) {
		next.marks = next.marks.atOwnTurn()
	}
	if next.mayMove() {
		moves = 1
	}
	return moves, next.attacksLeft()
}

// MaxHealthAt returns the most health that the unit on a tile can be healed to.
func (b *Board) MaxHealthAt(at Tile) int { return int(b.units[at].maxHealth) }

// StunnedAt reports whether the unit on a tile is missing this turn, or will miss its next.
func (b *Board) StunnedAt(at Tile) bool { return b.units[at].marks&(stunned|frozen) != 0 }

// artifactCard returns the card that gave a unit its latest artifact.
func (b *Board) artifactCard(u *unit) *Card {
	return &b.cards.cards[b.cards.artifacts[u.artifact].giver]
}

// StatsAt is a quicker [Board.UnitAt], for searches.
func (b *Board) StatsAt(at Tile) Stats {
	u := &b.units[at]
	return Stats{u.attack, u.health, u.charges, u.keywords, u.marks&stunned != 0}
}

// LastingStatsAt is [Board.StatsAt] without what ends with the present turn.
func (b *Board) LastingStatsAt(at Tile) Stats {
	stats := b.StatsAt(at)
	if b.expiring {
		u := &b.units[at]
		stats.Attack = withinLimits(u.lastingAttack + b.weaponOf(u))
		stats.Keywords &^= u.turnKeywords
	}
	return stats
}

// HasTurnEffects reports whether any unit may have something that ends with the present turn.
func (b *Board) HasTurnEffects() bool { return b.expiring }

// AbilitiesAt returns those of its card's abilities that the unit on a tile still has.
func (b *Board) AbilitiesAt(at Tile) []Ability {
	if b.units[at].dispelled {
		return nil
	}
	return b.CardAt(at).Abilities
}

// atOwnTurn returns the marks that a unit starts its owner's turn with.
func (m marks) atOwnTurn() marks {
	if m&stunned != 0 {
		return frozen
	}
	return 0
}

// A field is the board as one player faces it. Working it out once serves all
// of that player's units.
type field struct{ enemies, provokers, empty Tiles }

func (b *Board) fieldOf(s Seat) field {
	enemies := b.Side(s.Opponent())
	return field{enemies, enemies & b.provokers, allTiles &^ b.occupied()}
}

func (f field) provokersOf(at Tile) Tiles { return at.Neighbours() & f.provokers }

func (f field) reach(from Tile, keywords Keywords) Tiles {
	if keywords.Has(Flying) {
		return f.empty
	}
	// A diagonal is two steps round a corner, so one rule covers every move.
	first := stepsFrom[from&63] &^ f.enemies
	return (first | first.oneStep()) & f.empty
}

func (f field) attacks(at Tile, keywords Keywords) Tiles {
	if provokers := f.provokersOf(at); provokers != 0 {
		return provokers
	}
	if keywords.Has(Ranged) {
		return f.enemies
	}
	return at.Neighbours() & f.enemies
}

// Moves returns where the unit on a tile may move now.
func (b *Board) Moves(from Tile) Tiles {
	f := b.fieldOf(b.turn)
	if !b.Side(b.turn).Has(from) || !b.units[from].mayMove() || f.provokersOf(from) != 0 {
		return 0
	}
	return f.reach(from, b.units[from].keywords)
}

// Attacks returns the enemies that the unit on a tile may attack now, from
// where it stands.
func (b *Board) Attacks(from Tile) Tiles { return b.AttacksAfter(from, from) }

// AttacksAfter returns the enemies that the unit on a tile could attack now, had
// it moved to another.
func (b *Board) AttacksAfter(from, to Tile) Tiles {
	if !b.mayAttack(from) {
		return 0
	}
	return b.fieldOf(b.turn).attacks(to, b.units[from].keywords)
}

// Threats returns the enemies that the unit on a tile could attack if it had its
// move and attack to spend, whoever is on turn.
func (b *Board) Threats(from Tile) Tiles {
	f := b.fieldOf(b.Owner(from))
	keywords := b.units[from].keywords
	if f.provokersOf(from) != 0 || keywords.Has(Ranged) {
		return f.attacks(from, keywords)
	}
	stands := f.reach(from, keywords) | from.only()
	unprovoked := stands &^ f.provokers.Neighbours()
	return stands.Neighbours()&f.provokers | unprovoked.Neighbours()&f.enemies
}

func (b *Board) mayAttack(from Tile) bool {
	return b.Side(b.turn).Has(from) && b.units[from].mayAttack()
}

// Approach returns the nearest tile from which the unit on a tile could attack
// an enemy this turn: its own, or else the one it can move to in the fewest
// steps, first in reading order.
func (b *Board) Approach(from, enemy Tile) (nearest Tile, ok bool) {
	if !b.mayAttack(from) {
		return from, false
	}
	for at := range (b.Moves(from) | from.only()).All() {
		if !b.AttacksAfter(from, at).Has(enemy) {
			continue
		}
		if !ok || from.Steps(at) < from.Steps(nearest) {
			nearest = at
			ok = true
		}
	}
	return nearest, ok
}

// Targets returns the tiles on which the player on turn could play a card,
// mana aside.
func (b *Board) Targets(c *Card) Tiles {
	switch {
	case c.Kind == SpellCard:
		return b.choosable(&c.choice, &origin{owner: b.turn})
	case c.Keywords.Has(Airdrop):
		return allTiles &^ b.occupied()
	default:
		return b.Side(b.turn).Neighbours() &^ b.occupied()
	}
}

// arrive puts a new unit on an empty tile.
func (b *Board) arrive(card cardIndex, owner Seat, at Tile) {
	c := &b.cards.cards[card]
	b.arrivals++
	if c.Kind == AvatarCard {
		b.avatars[owner.Index()] = at
	}
	b.units[at] = unit{
		id: b.arrivals, card: card, keywords: c.Keywords,
		attack: int8(c.Attack), lastingAttack: int8(c.Attack), health: int8(c.Health), maxHealth: int8(c.Health),
	}
	b.sides[owner.Index()] |= at.only()
	b.index(at)
}

// updateAttack adds up a unit's attack again.
func (b *Board) updateAttack(u *unit) {
	u.attack = withinLimits(u.lastingAttack + u.turnAttack + b.weaponOf(u))
}

// weaponOf returns the attack that a unit's artifact gives it.
func (b *Board) weaponOf(u *unit) int8 {
	if u.charges == 0 {
		return 0
	}
	return b.cards.artifacts[u.artifact].attack
}

func withinLimits(stat int8) int8 { return min(max(stat, 0), MaxStat) }

// find returns the tile of a unit, if it is on the board.
func (b *Board) find(id UnitID) (Tile, bool) {
	for at := range b.occupied().All() {
		if b.units[at].id == id {
			return at, true
		}
	}
	return 0, false
}

func (b *Board) remove(at Tile) {
	b.units[at] = unit{}
	b.sides[0] &^= at.only()
	b.sides[1] &^= at.only()
	b.removeFromSets(at)
}

// relocate moves a unit of the player on turn to an empty tile, which spends its move.
func (b *Board) relocate(from, to Tile) {
	b.units[to] = b.units[from]
	b.units[from] = unit{}
	b.units[to].marks |= moved
	mine := b.turn.Index()
	b.sides[mine] = b.sides[mine].carry(from, to)
	if b.avatars[mine] == from {
		b.avatars[mine] = to
	}
	b.moveInSets(from, to)
}

// corner returns the tile that a walk passes through, which no enemy holds, or
// the destination for a single step or a flight.
func (b *Board) corner(from, to Tile) Tile {
	free := from.only().oneStep() & to.only().oneStep() &^ b.Side(b.turn.Opponent())
	if across := TileAt(to.Column(), from.Row()); free.Has(across) {
		return across
	}
	if free == 0 || b.units[from].keywords.Has(Flying) {
		return to
	}
	return free.first()
}
