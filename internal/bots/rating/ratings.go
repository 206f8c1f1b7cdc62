package rating

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

const (
	// MeanRating is the middle of the scale.
	MeanRating = 1500
	// eloPerUnit makes odds of 10 to 1 a difference of 400 points.
	eloPerUnit = 400 / math.Ln10
)

// A Rating is on the Elo scale, with a 95% margin.
type Rating struct {
	Elo    int `json:"elo"`
	Margin int `json:"margin"`
}

// Ratings rates sides that have all met, around [MeanRating]. Each is given one drawn game,
// shared among its opponents, so that a side which never lost still has a finite rating.
func (w Wins) Ratings() []Rating {
	m := newModel(w)
	for a := range w {
		for b := range a {
			m.addDraws(a, b, 1/float64(len(w)-1))
		}
	}
	return m.fit()
}

// RatingsBeside rates sides on a scale that is set by the first few, whose ratings are fixed.
// The others need not have met. Each is given one drawn game against a middling fixed one.
func (w Wins) RatingsBeside(fixed []int) []Rating {
	m := newModel(w)
	m.fixed = len(fixed)
	for side, elo := range fixed {
		m.strength[side] = float64(elo-MeanRating) / eloPerUnit
	}
	for side := len(fixed); side < len(w); side++ {
		m.addDraws(side, len(fixed)/2, 1)
	}
	return m.fit()
}

// A model is Bradley and Terry's: the chance to win depends only on the difference between two strengths.
type model struct {
	wins     [][]float64
	strength []float64
	// fixed counts the sides, at the start, whose strengths are given.
	fixed int
}

func newModel(w Wins) *model {
	m := &model{wins: make([][]float64, len(w)), strength: make([]float64, len(w))}
	for side := range w {
		m.wins[side] = make([]float64, len(w))
		for other, count := range w[side] {
			m.wins[side][other] = float64(count)
		}
	}
	return m
}

func (m *model) addDraws(a, b int, games float64) {
	m.wins[a][b] += games / 2
	m.wins[b][a] += games / 2
}

// fit finds the strengths that explain the wins best, by Newton's method.
func (m *model) fit() []Rating {
	const mostSteps, closeEnough = 100, 1e-6
	var information mat.Cholesky
	for range mostSteps {
		surprise, matrix := m.measure()
		information.Factorize(matrix) // the added draws make sure that it succeeds
		var step mat.VecDense
		_ = information.SolveVecTo(&step, surprise) // an error only warns of lost digits
		longest := mat.Norm(&step, math.Inf(1))
		for side := range m.strength {
			m.strength[side] += step.AtVec(side) / max(longest, 1) // a long step could overshoot
		}
		if longest < closeEnough {
			break
		}
	}
	var covariance mat.SymDense
	_ = information.InverseTo(&covariance) // as above
	ratings := make([]Rating, len(m.strength))
	for side, strength := range m.strength {
		ratings[side].Elo = int(math.Round(MeanRating + eloPerUnit*strength))
		if side >= m.fixed {
			variance := max(covariance.At(side, side)-m.pin(), 0)
			ratings[side].Margin = int(math.Round(z * eloPerUnit * math.Sqrt(variance)))
		}
	}
	return ratings
}

// pin is added to every cell of the information when no side is fixed. Games say only how
// strengths differ, and this holds their mean at 0. It adds as much to every variance.
func (m *model) pin() float64 {
	if m.fixed > 0 {
		return 0
	}
	return 1 / float64(len(m.strength))
}

// measure returns how many more games each side won than the strengths predict, and the
// Fisher information: how much the games say about the strengths.
func (m *model) measure() (surprise *mat.VecDense, information *mat.SymDense) {
	sides := len(m.strength)
	surprise = mat.NewVecDense(sides, nil)
	information = mat.NewSymDense(sides, nil)
	for side := range m.fixed {
		information.SetSym(side, side, 1) // with no surprise, this side never moves
	}
	for side := m.fixed; side < sides; side++ {
		var extraWins, weights float64
		for other := range sides {
			var weight float64
			if games := m.wins[side][other] + m.wins[other][side]; games > 0 && other != side {
				chance := 1 / (1 + math.Exp(m.strength[other]-m.strength[side]))
				extraWins += m.wins[side][other] - games*chance
				weight = games * chance * (1 - chance)
			}
			weights += weight
			if other > side {
				information.SetSym(side, other, m.pin()-weight)
			}
		}
		surprise.SetVec(side, extraWins)
		information.SetSym(side, side, m.pin()+weights)
	}
	return surprise, information
}
