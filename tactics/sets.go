package tactics

// This file is tuning, and holds no rule. docs/performance.md has the gain.

// sets repeat what the units say about themselves, so that listing actions and raising
// triggers can skip the units that have nothing to do.
type sets struct {
	provokers, archers Tiles
	// mobile have a move left, and armed an attack. Both are right only for the side on turn.
	mobile, armed Tiles
	// listeners are the units that may have something to trigger.
	listeners Tiles
	// triggersInPlay are all the triggers that any unit has had in this game.
	triggersInPlay triggerSet
}

// index notes what the unit on a tile is, after it arrives or gains something.
func (b *Board) index(at Tile) {
	u := &b.units[at]
	triggers := b.cards.cards[u.card].triggers
	if u.keywords.Has(Zeal) {
		triggers |= 1 << zeal.Trigger
	}
	if u.charges > 0 {
		triggers |= b.cards.artifacts[u.artifact].triggers
	}
	b.triggersInPlay |= triggers
	b.listeners |= at.onlyIf(triggers != 0)
	b.provokers |= at.onlyIf(u.keywords.Has(Provoke))
	b.archers |= at.onlyIf(u.keywords.Has(Ranged))
	b.mark(at, u.marks)
}

// reindex is index for a unit that may have lost something.
func (b *Board) reindex(at Tile) {
	b.removeFromSets(at)
	b.index(at)
}

// mark sets the marks of the unit on a tile.
func (b *Board) mark(at Tile, m marks) {
	u := &b.units[at]
	u.marks = m
	b.mobile = b.mobile&^at.only() | at.onlyIf(u.mayMove())
	b.armed = b.armed&^at.only() | at.onlyIf(u.hasAttackLeft())
}

func (s *sets) removeFromSets(at Tile) {
	s.provokers &^= at.only()
	s.archers &^= at.only()
	s.mobile &^= at.only()
	s.armed &^= at.only()
	s.listeners &^= at.only()
}

// moveInSets follows a unit that has spent its move.
func (s *sets) moveInSets(from, to Tile) {
	s.provokers = s.provokers.carry(from, to)
	s.archers = s.archers.carry(from, to)
	s.mobile &^= from.only()
	s.armed = s.armed.carry(from, to)
	s.listeners = s.listeners.carry(from, to)
}
