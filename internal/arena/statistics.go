package arena

import "math"

// z is the number of standard errors in a 95% interval.
const z = 1.959964

// A Rate is a record, and its win rate with a 95% Wilson interval.
type Rate struct {
	Wins     int        `json:"wins"`
	Losses   int        `json:"losses"`
	WinRate  float64    `json:"winRate"`
	Interval [2]float64 `json:"interval"`
}

func rateOf(wins, losses int) Rate {
	n := float64(wins + losses)
	if n == 0 {
		return Rate{Interval: [2]float64{0, 1}}
	}
	p := float64(wins) / n
	middle, spread := (p+z*z/(2*n))/(1+z*z/n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))/(1+z*z/n)
	round := func(x float64) float64 { return math.Abs(math.Round(x*1e4) / 1e4) }
	return Rate{wins, losses, round(p), [2]float64{round(middle - spread), round(middle + spread)}}
}

// square lays out counts as wins[winner][loser].
func square(c counts, n int) [][]int {
	wins := make([][]int, n)
	for a := range wins {
		for b := range n {
			wins[a] = append(wins[a], c.of(a*n+b))
		}
	}
	return wins
}

func record(wins [][]int, of int) (won, lost int) {
	for other := range wins {
		won, lost = won+wins[of][other], lost+wins[other][of]
	}
	return won, lost
}

// A Rating is on the Elo scale, around a mean of 1500. Its 95% margin takes the
// others' ratings as known.
type Rating struct {
	Elo    int `json:"elo"`
	Margin int `json:"margin"`
}

// ratings fits a Bradley-Terry model. Each pair is given half a win each way,
// so that a bot which never lost still has a finite rating.
func ratings(wins [][]int) []Rating {
	const rounds, eloPerUnit = 5000, 400 / math.Ln10
	strength, information := make([]float64, len(wins)), make([]float64, len(wins))
	for range rounds {
		for a := range wins {
			won, expected := 0.0, 0.0
			information[a] = 0
			for b := range wins {
				if games, p := float64(wins[a][b]+wins[b][a]+1), 1/(1+math.Exp(strength[b]-strength[a])); a != b {
					won, expected, information[a] = won+float64(wins[a][b])+0.5, expected+games*p, information[a]+games*p*(1-p)
				}
			}
			if information[a] > 0 { // a Newton step, damped so that it cannot overshoot far
				strength[a] += max(min((won-expected)/information[a], 1), -1)
			}
		}
	}
	mean := 0.0
	for _, s := range strength {
		mean += s / float64(len(strength))
	}
	all := make([]Rating, len(wins))
	for a := range all {
		if all[a].Elo = int(math.Round(1500 + eloPerUnit*(strength[a]-mean))); information[a] > 0 {
			all[a].Margin = int(math.Round(z * eloPerUnit / math.Sqrt(information[a])))
		}
	}
	return all
}
