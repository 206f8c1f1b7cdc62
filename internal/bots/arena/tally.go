package arena

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gamehall/internal/bots"
	"gamehall/internal/bots/rating"
)

// reasonsKept is how many of each bot's forfeits are explained.
const reasonsKept = 3

// A Forfeit is a game that a bot lost by misbehaving.
type Forfeit struct {
	// Game counts from 1.
	Game int    `json:"game"`
	Bot  string `json:"bot"`
	// Reason is the cause and the last line of standard error, in one line.
	Reason string `json:"reason"`
	bots.Fault
}

func newForfeit(game int, bot string, fault *bots.Fault) Forfeit {
	reason := fault.Cause
	if fault.Stderr != "" && fault.Kind != bots.Ended { // whose cause has the line already
		lastLine := fault.Stderr[strings.LastIndexByte(fault.Stderr, '\n')+1:]
		reason += fmt.Sprintf("; its last error line was %.200q", lastLine)
	}
	return Forfeit{Game: game, Bot: bot, Reason: reason, Fault: *fault}
}

// A tally is the sums of some games. Its size does not depend on how many they are.
type tally struct {
	entrants     []*Entrant
	games, steps int
	// These are by the entrants' indexes. forfeits are the first few of each.
	wins     rating.Wins
	records  []rating.Record
	forfeits [][]Forfeit
}

func newTally(entrants []*Entrant) *tally {
	count := len(entrants)
	return &tally{entrants: entrants, wins: rating.NewWins(count), records: make([]rating.Record, count), forfeits: make([][]Forfeit, count)}
}

// add counts a game, whose number is from 1. Games may come in any order.
func (t *tally) add(game int, seats [2]*Entrant, outcome bots.Outcome) {
	t.games++
	t.steps += outcome.Steps
	for i, entrant := range seats {
		if entrant == nil {
			continue
		}
		t.records[entrant.index].Add(i+1, outcome)
		if opponent := seats[1-i]; outcome.Winner == i+1 && opponent != nil {
			t.wins[entrant.index][opponent.index]++
		}
		if fault := outcome.Faults[i]; fault != nil {
			forfeits := t.forfeits[entrant.index]
			forfeits = append(forfeits, newForfeit(game, entrant.Name, fault))
			slices.SortStableFunc(forfeits, byGame)
			t.forfeits[entrant.index] = forfeits[:min(len(forfeits), reasonsKept)]
		}
	}
}

func byGame(a, b Forfeit) int { return cmp.Compare(a.Game, b.Game) }

// ratings returns those of entrants who have all met, or nil if there are no opponents to measure them by.
func (t *tally) ratings(seats int) []rating.Rating {
	if seats == 1 || len(t.entrants) < 2 {
		return nil
	}
	return t.wins.Ratings()
}

// summary works out the rates and any mean scores. Ratings may be nil.
func (t *tally) summary(seats int, ratings []rating.Rating) Summary {
	summary := Summary{Games: t.games, Steps: t.steps, Forfeits: slices.Concat(t.forfeits...)}
	slices.SortStableFunc(summary.Forfeits, byGame)
	for i, r := range t.records {
		standing := Standing{Name: t.entrants[i].Name, Rate: rating.NewRate(r.Wins, r.Losses), Forfeits: r.Forfeits}
		if ratings != nil {
			standing.Rating = &ratings[i]
		}
		if seats == 1 {
			standing.MeanScore = new(r.MeanScore())
		}
		summary.Bots = append(summary.Bots, standing)
	}
	return summary
}
