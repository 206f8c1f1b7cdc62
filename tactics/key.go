package tactics

import (
	"encoding/binary"
	"slices"
)

// AppendKey appends bytes that stand for all that decides how the game goes on, secrets and
// dice included. Two states with the same cards and the same key play on alike.
//
// It leaves out what only tells how the state was reached: the order in which cards were
// played, the counts of actions and of work, and the units' ids. It keeps the order of those
// ids, because abilities happen in that order.
func (s *State) AppendKey(key []byte) []byte {
	key = append(key, s.rules, byte(s.turn), byte(s.winner), byte(s.ending), byte(s.placesLeft), byte(s.chooser))
	key = appendCards(key, []cardIndex{s.placing})
	key = binary.AppendUvarint(key, uint64(s.round))
	key, _ = s.dice.AppendBinary(key) // it never fails
	for i := range s.players {
		key = s.players[i].appendKey(key)
	}
	// Each number is an id and then a byte for its tile, so sorting them gives the order of arrival.
	arrivals := make([]uint64, 0, TileCount)
	for at := range s.occupied().All() {
		arrivals = append(arrivals, uint64(s.units[at].id)<<8|uint64(at))
	}
	slices.Sort(arrivals)
	key = append(key, byte(len(arrivals)))
	for _, arrival := range arrivals {
		at := Tile(arrival)
		key = append(key, byte(at), byte(s.Owner(at)))
		key = s.units[at].appendKey(key)
	}
	return key
}

func (p *player) appendKey(key []byte) []byte {
	key = append(key, byte(p.mana))
	key = appendCards(key, p.hand[:p.handCount])
	key = appendCards(key, p.deck[:p.deckCount])
	// The rest is what the other player can work out, and so decides what a fresh deal may give.
	key = appendCards(key, p.list.sorted)
	key = appendPile(key, p.played[:p.plays])
	return appendPile(key, p.added[:p.addedCount])
}

func (u *unit) appendKey(key []byte) []byte {
	key = binary.LittleEndian.AppendUint16(key, uint16(u.card))
	key = append(key, byte(u.lastingAttack), byte(u.turnAttack), byte(u.attack), byte(u.health), byte(u.maxHealth))
	key = append(key, byte(u.keywords), byte(u.turnKeywords), byte(u.marks), byteOf(u.dispelled), byteOf(u.fromSpell))
	key = append(key, byte(u.charges))
	if u.charges > 0 {
		key = binary.LittleEndian.AppendUint16(key, uint16(u.artifact))
		key = append(key, byteOf(u.artifactFromSpell))
	}
	return key
}

// appendCards starts with the count, so that one list cannot run into the next.
func appendCards(key []byte, cards []cardIndex) []byte {
	key = append(key, byte(len(cards)))
	for _, card := range cards {
		key = binary.AppendUvarint(key, uint64(card))
	}
	return key
}

// appendPile is for cards whose order does not matter.
func appendPile(key []byte, cards []cardIndex) []byte {
	sorted := append(make([]cardIndex, 0, MaxDeck+HandSize), cards...)
	slices.Sort(sorted)
	return appendCards(key, sorted)
}

func byteOf(condition bool) byte {
	if condition {
		return 1
	}
	return 0
}
