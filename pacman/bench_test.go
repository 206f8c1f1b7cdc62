package pacman_test

import (
	"testing"

	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/pacman/entity"
)

// BenchmarkFrames plays whole games with random keys. READY! takes some of the
// time, but only frames in play are counted.
func BenchmarkFrames(b *testing.B) {
	setup, dice, frames := hall(b), chance.Number(1).Dice(), 0
	b.ReportAllocs()
	for b.Loop() {
		s := pacman.Start(setup, dice.Seed())
		for !s.Phase().Ended() {
			if s.Deciding() {
				s.Steer(entity.Direction(dice.Roll(4)))
			}
			s.Step()
			if s.Phase() == pacman.Playing {
				frames++
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(frames), "ns/frame")
}
