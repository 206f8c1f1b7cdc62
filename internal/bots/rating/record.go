package rating

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"gamehall/internal/bots"
)

// A Record is the sums of one bot's games. Its forfeits are among its losses.
type Record struct {
	Wins, Losses, Forfeits int
	// points and squares are the sums of the scores, and of their squares.
	points, squares float64
}

// Add counts a game, in which the bot had a seat.
func (r *Record) Add(seat int, outcome bots.Outcome) {
	if outcome.Winner == seat {
		r.Wins++
	} else {
		r.Losses++
	}
	if outcome.Faults[seat-1] != nil {
		r.Forfeits++
	}
	score := float64(outcome.Score)
	r.points += score
	r.squares += score * score
}

// Games returns how many have been counted.
func (r *Record) Games() int { return r.Wins + r.Losses }

// MeanScore is 0 before any game.
func (r *Record) MeanScore() float64 { return r.points / float64(max(r.Games(), 1)) }

// ScoreRating rates a bot by its mean score, for a game with one seat.
func (r *Record) ScoreRating() Rating {
	mean := r.MeanScore()
	rating := Rating{Elo: int(math.Round(mean))}
	if games := float64(r.Games()); games > 1 {
		variance := max(r.squares-games*mean*mean, 0) / (games - 1)
		// With few games the spread is itself uncertain, which Student's t allows for.
		t := distuv.StudentsT{Sigma: 1, Nu: games - 1}.Quantile(0.975)
		rating.Margin = int(math.Round(t * math.Sqrt(variance/games)))
	}
	return rating
}
