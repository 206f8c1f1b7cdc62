package tactics

import "math/bits"

// Fingerprint lets a search notice that two orders of actions within one turn
// came to the same thing. It covers the units and what the player on turn has
// left to spend, but not unit ids, the decks or the dice.
func (s *State) Fingerprint() uint64 {
	p := s.player(s.turn)
	sum := scramble(uint64(s.sides[0]) | uint64(p.mana)<<48 | uint64(s.placesLeft)<<56)
	if s.placesLeft > 0 {
		sum += scramble(uint64(s.placing) | uint64(s.chooser)<<16 | 1<<61)
	}
	for _, card := range p.hand[:p.handCount] {
		sum += scramble(uint64(card) | 1<<63) // added, since the order of a hand is no matter
	}
	for at := range s.occupied().All() {
		u := &s.units[at]
		sum += scramble(uint64(at) | uint64(u.marks)<<6 | uint64(u.keywords)<<12 | uint64(u.attack)<<20 |
			uint64(u.health)<<26 | uint64(u.maxHealth)<<32 | uint64(u.charges)<<38 | uint64(u.card)<<46)
		if u.dispelled {
			sum += scramble(uint64(at) | 1<<62)
		}
	}
	return sum
}

func scramble(x uint64) uint64 {
	high, low := bits.Mul64(x^0x9e3779b97f4a7c15, bits.RotateLeft64(x, 29)^0xbf58476d1ce4e5b9)
	return high ^ low
}
