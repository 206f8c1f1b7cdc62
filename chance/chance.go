// Package chance is the games' only source of randomness: a seed, and the
// independent, repeatable streams of numbers that come from it.
//
// Stored matches replay through this package, so its output for a given seed
// must never change.
package chance

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/bits"
	"math/rand/v2"
)

// A Seed decides every random choice of one match. Every value is an ordinary
// seed, zero included.
type Seed struct{ high, low uint64 }

// Number returns the seed that a user means by n.
func Number(n uint64) Seed { return Seed{low: n} }

// Bytes returns the seed with the given 128 bits.
func Bytes(b [16]byte) Seed {
	return Seed{binary.BigEndian.Uint64(b[:8]), binary.BigEndian.Uint64(b[8:])}
}

// Branch returns a seed of its own for each label. Neighbouring seeds and
// labels give unrelated results, which adding the two would not.
func (s Seed) Branch(label uint64) Seed {
	// Three Feistel rounds let every bit of the seed reach both halves.
	s.high ^= mix(s.low ^ mix(label))
	s.low ^= mix(s.high)
	s.high ^= mix(s.low)
	return s
}

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// String returns the seed as 32 hexadecimal digits.
func (s Seed) String() string { return fmt.Sprintf("%016x%016x", s.high, s.low) }

// MarshalText implements [encoding.TextMarshaler].
func (s Seed) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what [Seed.String] writes.
func (s *Seed) UnmarshalText(text []byte) error {
	b, err := hex.DecodeString(string(text))
	if err != nil || len(b) != 16 {
		return fmt.Errorf("a seed is 32 hexadecimal digits, not %.40q", text)
	}
	*s = Bytes([16]byte(b))
	return nil
}

// Dice are a stream of random numbers. They are a plain value: a copy goes on
// to roll the same numbers as the original.
type Dice struct{ pcg rand.PCG }

// Dice returns the seed's stream.
func (s Seed) Dice() Dice {
	var d Dice
	s = s.Branch(0) // small seeds would otherwise start out alike
	d.pcg.Seed(s.high, s.low)
	return d
}

// QuickDice returns a stream of its own for each label, for a third of the work of
// [Seed.Branch] and [Seed.Dice]. It suits streams that are made by the million.
func (s Seed) QuickDice(label uint64) Dice {
	var d Dice
	label = mix(label)
	d.pcg.Seed(mix(s.high^label), mix(s.low+label))
	return d
}

// Roll returns a number from 0 to n-1, which must be positive. The bias is
// under n in 2⁶⁴.
func (d *Dice) Roll(n int) int {
	// Not rand.Rand, whose way of bounding a number may change between Go releases.
	high, _ := bits.Mul64(d.pcg.Uint64(), uint64(n))
	return int(high)
}

// Seed rolls a new seed.
func (d *Dice) Seed() Seed { return Seed{d.pcg.Uint64(), d.pcg.Uint64()} }

// AppendBinary implements [encoding.BinaryAppender].
func (d *Dice) AppendBinary(b []byte) ([]byte, error) { return d.pcg.AppendBinary(b) }

// UnmarshalBinary reads what [Dice.AppendBinary] writes.
func (d *Dice) UnmarshalBinary(b []byte) error { return d.pcg.UnmarshalBinary(b) }

// Shuffle puts items in a random order.
func Shuffle[T any](d *Dice, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := d.Roll(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
