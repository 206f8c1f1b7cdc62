package arena

import (
	"cmp"
	"slices"
)

// reasonsKept is how many of each bot's forfeits are explained.
const reasonsKept = 3

// A Forfeit is a game that a bot lost by misbehaving.
type Forfeit struct {
	// Game counts from 1.
	Game   int    `json:"game"`
	Bot    string `json:"bot"`
	Reason string `json:"reason"`
}

// A tally is the sums of one job's games. Its size does not depend on how many they are.
type tally struct {
	bots         []string
	games, steps int
	// forfeited counts by bot, and reasons explain the first few.
	forfeited []int
	reasons   []Forfeit
}

func newTally(bots []string) *tally { return &tally{bots: bots, forfeited: make([]int, len(bots))} }

func (t *tally) add(game int, outcome Outcome) {
	t.games++
	t.steps += outcome.Steps
	if outcome.Fault == nil {
		return
	}
	t.forfeited[outcome.Culprit]++
	if t.forfeited[outcome.Culprit] <= reasonsKept {
		t.reasons = append(t.reasons, Forfeit{game + 1, t.bots[outcome.Culprit], outcome.Fault.Error()})
	}
}

// summarise adds up the jobs' tallies.
func summarise(bots []string, tallies []*tally) Summary {
	summary := Summary{Bots: make([]Standing, len(bots))}
	for i, name := range bots {
		summary.Bots[i].Name = name
	}
	var reasons []Forfeit
	for _, t := range tallies {
		summary.Games += t.games
		summary.Steps += t.steps
		for bot, count := range t.forfeited {
			summary.Bots[bot].Forfeits += count
		}
		reasons = append(reasons, t.reasons...)
	}
	slices.SortFunc(reasons, func(a, b Forfeit) int { return cmp.Compare(a.Game, b.Game) })
	listed := map[string]int{}
	for _, forfeit := range reasons {
		if listed[forfeit.Bot] < reasonsKept {
			listed[forfeit.Bot]++
			summary.Forfeits = append(summary.Forfeits, forfeit)
		}
	}
	return summary
}
