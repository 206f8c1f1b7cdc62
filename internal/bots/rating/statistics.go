// Package rating turns wins, losses and scores into rates, ratings and ranked tables.
package rating

import (
	"fmt"
	"math"
	"strings"
)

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

// RateHeading goes above [Rate.Columns].
const RateHeading = "wins\tlosses\twin rate\tinterval"

// Columns returns the rate as cells with tabs between them.
func (r Rate) Columns() string {
	return fmt.Sprintf("%d\t%d\t%5.1f%%\t%.1f-%.1f%%", r.Wins, r.Losses, 100*r.WinRate, 100*r.Interval[0], 100*r.Interval[1])
}

// Bar draws the win rate.
func (r Rate) Bar() string {
	const width = 20
	filled := int(math.Round(r.WinRate * width))
	return strings.Repeat("█", filled) + strings.Repeat("░", width-filled)
}

// Pairs returns the indexes of every two of n things. One alone is paired with itself.
func Pairs(n int) [][2]int {
	if n == 1 {
		return [][2]int{{0, 0}}
	}
	var all [][2]int
	for a := range n {
		for b := a + 1; b < n; b++ {
			all = append(all, [2]int{a, b})
		}
	}
	return all
}
