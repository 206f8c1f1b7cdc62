package arena

import (
	"fmt"
	"testing"

	"gamehall/internal/hall/halltest"
)

func TestKnownIntervalsAndRatings(t *testing.T) {
	halltest.Equal(t, "80 of 100", NewRate(80, 20).Interval, [2]float64{0.7112, 0.8666})
	halltest.Equal(t, "0 of 10", NewRate(0, 10).Interval, [2]float64{0, 0.2775})
	// Odds of 10 to 1 are 400 points.
	ladder := Wins{{0, 100000, 1000000}, {10000, 0, 100000}, {10000, 10000, 0}}
	halltest.Equal(t, "a ladder", fmt.Sprint(ladder.Ratings()), "[{1900 2} {1500 3} {1100 2}]")
	halltest.Equal(t, "a whitewash", fmt.Sprint(Wins{{0, 100}, {0, 0}}.Ratings()), "[{1961 483} {1039 483}]")
}
