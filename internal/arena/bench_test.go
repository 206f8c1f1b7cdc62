package arena

import "testing"

// BenchmarkRandomGames times one action of the card game, with all that the arena adds.
func BenchmarkRandomGames(b *testing.B) {
	o, steps := options(1000, "random"), 0
	o.Jobs = 1
	for b.Loop() {
		steps += cardGames(b, o, 2).Steps
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(steps), "ns/action")
}
