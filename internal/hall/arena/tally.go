package arena

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"gamehall/internal/hall/program"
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
	program.Fault
}

func newForfeit(game int, bot string, fault *program.Fault) Forfeit {
	reason := fault.Cause
	if fault.Stderr != "" {
		lastLine := fault.Stderr[strings.LastIndexByte(fault.Stderr, '\n')+1:]
		reason += fmt.Sprintf("; its last error line was %.200q", lastLine)
	}
	return Forfeit{Game: game, Bot: bot, Reason: reason, Fault: *fault}
}

// A Record is the sums of one bot's games. Its forfeits are among its losses.
type Record struct {
	Wins, Losses, Forfeits int
	// points and squares are the sums of the scores, and of their squares.
	points, squares float64
}

// Add counts a game.
func (r *Record) Add(won, forfeited bool, score int) {
	if won {
		r.Wins++
	} else {
		r.Losses++
	}
	if forfeited {
		r.Forfeits++
	}
	r.points += float64(score)
	r.squares += float64(score) * float64(score)
}

func (r *Record) merge(other Record) {
	r.Wins += other.Wins
	r.Losses += other.Losses
	r.Forfeits += other.Forfeits
	r.points += other.points
	r.squares += other.squares
}

// Games returns how many have been counted.
func (r *Record) Games() int { return r.Wins + r.Losses }

func (r *Record) meanScore() float64 { return r.points / float64(max(r.Games(), 1)) }

// ScoreRating rates a bot by its mean score, for a game with one seat.
func (r *Record) ScoreRating() Rating {
	mean := r.meanScore()
	rating := Rating{Elo: int(math.Round(mean))}
	if games := float64(r.Games()); games > 1 {
		variance := max(r.squares-games*mean*mean, 0) / (games - 1)
		// With few games the spread is itself uncertain, which Student's t allows for.
		t := distuv.StudentsT{Sigma: 1, Nu: games - 1}.Quantile(0.975)
		rating.Margin = int(math.Round(t * math.Sqrt(variance/games)))
	}
	return rating
}

// A Tally is the sums of some games. Its size does not depend on how many they are.
type Tally struct {
	// Wins and Records are by the entrants' indexes.
	Wins    Wins
	Records []Record

	entrants     []*Entrant
	games, steps int
	// forfeits are the first few of each bot.
	forfeits []Forfeit
}

// NewTally returns a tally of no games.
func NewTally(entrants []*Entrant) *Tally {
	return &Tally{entrants: entrants, Wins: NewWins(len(entrants)), Records: make([]Record, len(entrants))}
}

// Add counts a game, whose number is from 1.
func (t *Tally) Add(game int, bots [2]*Entrant, outcome Outcome) {
	t.games++
	t.steps += outcome.Steps
	for i, bot := range bots {
		if bot == nil {
			continue
		}
		won := outcome.Winner == i+1
		fault := outcome.Faults[i]
		t.Records[bot.Index].Add(won, fault != nil, outcome.Score)
		if opponent := bots[1-i]; won && opponent != nil {
			t.Wins[bot.Index][opponent.Index]++
		}
		if fault != nil && t.Records[bot.Index].Forfeits <= reasonsKept {
			t.forfeits = append(t.forfeits, newForfeit(game, bot.Name, fault))
		}
	}
}

// Merge counts in another tally of the same entrants.
func (t *Tally) Merge(other *Tally) {
	t.games += other.games
	t.steps += other.steps
	t.Wins.Add(other.Wins)
	for i := range t.Records {
		t.Records[i].merge(other.Records[i])
	}
	t.forfeits = append(t.forfeits, other.forfeits...)
}

// Summary works out the rates, and the ratings or mean scores.
func (t *Tally) Summary(seats int) Summary {
	summary := Summary{Games: t.games, Steps: t.steps, Forfeits: t.firstForfeits()}
	var ratings []Rating
	if seats == 2 && len(t.entrants) > 1 {
		ratings = t.Wins.Ratings()
	}
	for i, r := range t.Records {
		standing := Standing{Name: t.entrants[i].Name, Rate: NewRate(r.Wins, r.Losses), Forfeits: r.Forfeits}
		if ratings != nil {
			standing.Rating = &ratings[i]
		}
		if seats == 1 {
			standing.MeanScore = new(r.meanScore())
		}
		summary.Bots = append(summary.Bots, standing)
	}
	return summary
}

func (t *Tally) firstForfeits() (first []Forfeit) {
	slices.SortStableFunc(t.forfeits, func(a, b Forfeit) int { return cmp.Compare(a.Game, b.Game) })
	listed := map[string]int{}
	for _, forfeit := range t.forfeits {
		if listed[forfeit.Bot] < reasonsKept {
			listed[forfeit.Bot]++
			first = append(first, forfeit)
		}
	}
	return first
}
