package arena

import "math"

// z is the number of standard errors in a 95% interval.
const z = 1.959964

// A Rate is a count of wins and losses, and its win rate with a 95% Wilson interval.
type Rate struct {
	Wins     int        `json:"wins"`
	Losses   int        `json:"losses"`
	WinRate  float64    `json:"winRate"`
	Interval [2]float64 `json:"interval"`
}

// NewRate works out a win rate.
func NewRate(wins, losses int) Rate {
	n := float64(wins + losses)
	if n == 0 {
		return Rate{Interval: [2]float64{0, 1}}
	}
	p := float64(wins) / n
	middle := (p + z*z/(2*n)) / (1 + z*z/n)
	spread := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return Rate{wins, losses, round(p), [2]float64{round(middle - spread), round(middle + spread)}}
}

// round keeps four decimal places, and never gives -0.
func round(x float64) float64 { return math.Abs(math.Round(x*1e4) / 1e4) }

// Wins count how often each side beat each other one, as wins[winner][loser].
type Wins [][]int

// NewWins returns the table for a number of sides, before any game.
func NewWins(sides int) Wins {
	wins := make(Wins, sides)
	for i := range wins {
		wins[i] = make([]int, sides)
	}
	return wins
}

// Add counts in the games of another table.
func (w Wins) Add(other Wins) {
	for winner := range w {
		for loser := range w {
			w[winner][loser] += other[winner][loser]
		}
	}
}

// Rate returns how one side did against all.
func (w Wins) Rate(side int) Rate {
	var won, lost int
	for other := range w {
		won += w[side][other]
		lost += w[other][side]
	}
	return NewRate(won, lost)
}

// A Rating is on the Elo scale, around a mean of 1500. Its 95% margin takes the
// others' ratings as known.
type Rating struct {
	Elo    int `json:"elo"`
	Margin int `json:"margin"`
}

// Ratings fits a Bradley-Terry model, in which the chance to win depends only on the
// difference between two strengths.
func (w Wins) Ratings() []Rating {
	const rounds = 5000
	const eloPerUnit = 400 / math.Ln10
	strength := make([]float64, len(w))
	information := make([]float64, len(w))
	for range rounds {
		for side := range w {
			var surprise float64
			surprise, information[side] = w.fit(side, strength)
			if information[side] > 0 {
				// This is a step of Newton's method, limited so that it cannot overshoot far.
				strength[side] += max(min(surprise/information[side], 1), -1)
			}
		}
	}
	mean := 0.0
	for _, s := range strength {
		mean += s / float64(len(strength))
	}
	ratings := make([]Rating, len(w))
	for side := range ratings {
		ratings[side].Elo = int(math.Round(1500 + eloPerUnit*(strength[side]-mean)))
		if information[side] > 0 {
			ratings[side].Margin = int(math.Round(z * eloPerUnit / math.Sqrt(information[side])))
		}
	}
	return ratings
}

// fit returns how many more games a side won than the strengths predict, and how
// much its games say about its strength. Each pair is given half a win each way, so
// that a side which never lost still has a finite rating.
func (w Wins) fit(side int, strength []float64) (surprise, information float64) {
	for other := range w {
		if other == side {
			continue
		}
		games := float64(w[side][other] + w[other][side] + 1)
		won := float64(w[side][other]) + 0.5
		chance := 1 / (1 + math.Exp(strength[other]-strength[side]))
		surprise += won - games*chance
		information += games * chance * (1 - chance)
	}
	return surprise, information
}
