package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gamehall/internal/bots"
	"gamehall/internal/testkit/expect"
)

func TestKnownIntervalsAndRatings(t *testing.T) {
	expect.Equal(t, "80 of 100", NewRate(80, 20).Interval, [2]float64{0.7112, 0.8666})
	expect.Equal(t, "0 of 10", NewRate(0, 10).Interval, [2]float64{0, 0.2775})
	// Odds of 10 to 1 are 400 points.
	ladder := Wins{{0, 100000, 1000000}, {10000, 0, 100000}, {10000, 10000, 0}}
	expect.Equal(t, "a ladder", fmt.Sprint(ladder.Ratings()), "[{1900 2} {1500 2} {1100 2}]")
	// With the added draw the odds are 201 to 1, which is 921 points.
	expect.Equal(t, "a whitewash", fmt.Sprint(Wins{{0, 100}, {0, 0}}.Ratings()), "[{1961 241} {1039 241}]")
}

// playOut has every two sides of known ratings play so many games.
func playOut(random *rand.Rand, ratings []int, games int) Wins {
	wins := NewWins(len(ratings))
	for _, pair := range Pairs(len(ratings)) {
		a, b := pair[0], pair[1]
		chance := 1 / (1 + math.Pow(10, float64(ratings[b]-ratings[a])/400))
		for range games {
			if random.Float64() < chance {
				wins[a][b]++
			} else {
				wins[b][a]++
			}
		}
	}
	return wins
}

func TestMarginsCoverTheTruth95TimesIn100(t *testing.T) {
	for _, c := range []struct {
		truth        []int
		games, fixed int
	}{
		{[]int{1560, 1440}, 100, 0},
		{[]int{1800, 1650, 1500, 1500, 1350, 1200}, 10, 0},
		{[]int{1200, 1500, 1900, 1600, 1400}, 15, 3},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		var covered, all float64
		for range 2000 {
			wins := playOut(random, c.truth, c.games)
			ratings := wins.Ratings()
			if c.fixed > 0 {
				ratings = wins.RatingsBeside(c.truth[:c.fixed])
			}
			for side := c.fixed; side < len(ratings); side++ {
				all++
				if gap := ratings[side].Elo - c.truth[side]; max(gap, -gap) <= ratings[side].Margin {
					covered++
				}
			}
		}
		t.Logf("%v: %.3f", c, covered/all)
		if math.Abs(covered/all-0.95) > 0.02 {
			t.Errorf("the margins of %v cover %.3f", c, covered/all)
		}
	}
}

func TestAScoresMarginCoversTheTruth95TimesIn100(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	covered := 0
	for range 2000 {
		var r Record
		for range 5 {
			r.Add(1, bots.Outcome{Score: int(10000 + 2000*random.NormFloat64())})
		}
		if rating := r.ScoreRating(); max(rating.Elo-10000, 10000-rating.Elo) <= rating.Margin {
			covered++
		}
	}
	if covered < 1860 || covered > 1940 {
		t.Errorf("they cover %d of 2000", covered)
	}
}
