package arena

import (
	"cmp"
	"slices"

	"gamehall/internal/bots"
	"gamehall/internal/bots/rating"
)

// A place is a bot in the standings.
type place struct {
	rating.Row
	bot      *entry
	standing Standing
	// fault is why it was barred, or its first forfeit, or nil.
	fault *bots.Fault
}

// standings are what a contest's games add up to.
type standings struct {
	summary Summary
	// places are best first, and then those who were barred.
	places []*place
	wins   rating.Wins
}

func (c *contest) addUp() standings {
	// Those who were barred are left out of the sums, or their mere presence would move the ratings.
	playing := slices.DeleteFunc(c.everyone(), func(e *entry) bool { return e.barred != nil })
	for i, e := range playing {
		e.index = i
	}
	tally := newTally(entrantsOf(playing))
	for i, g := range c.games {
		tally.add(i+1, g.seats, g.outcome)
	}
	var ratings []rating.Rating
	if c.opponents != nil {
		for _, e := range playing {
			ratings = append(ratings, c.ratingAgainstOpponents(e, tally.wins))
		}
	} else {
		ratings = tally.ratings(c.Setup.Seats)
	}

	s := standings{summary: tally.summary(c.Setup.Seats, ratings), wins: tally.wins}
	for _, e := range playing[len(c.opponents):] {
		strength := tally.records[e.index].ScoreRating()
		if ratings != nil {
			strength = ratings[e.index]
		}
		p := &place{Row: rating.NewRow(e.Name, tally.records[e.index], strength), bot: e, standing: s.summary.Bots[e.index]}
		if forfeits := tally.forfeits[e.index]; forfeits != nil {
			p.fault = &forfeits[0].Fault
		}
		s.places = append(s.places, p)
	}
	rating.Rank(c.Setup.Game, s.places, func(p *place) *rating.Row { return &p.Row })
	last := len(s.places) + 1
	for _, e := range c.entries {
		if e.barred != nil {
			row := rating.Row{Rank: last, Name: e.Name, Rating: c.Setup.WorstRating}
			s.places = append(s.places, &place{Row: row, bot: e, standing: Standing{Name: e.Name, Rate: rating.NewRate(0, 0)}, fault: e.barred})
		}
	}
	s.summary.Bots = nil
	for _, p := range s.places {
		if p.fault != nil {
			p.Problem = p.fault.Cause
		}
		p.standing.ID = p.bot.id()
		p.standing.Problem = p.Problem
		s.summary.Bots = append(s.summary.Bots, p.standing)
	}
	return s
}

// ratingAgainstOpponents holds the opponents' ratings fixed, so that it depends on no other entry.
func (c *contest) ratingAgainstOpponents(e *entry, wins rating.Wins) rating.Rating {
	opponents := slices.SortedFunc(slices.Values(c.opponents), func(a, b *entry) int { return cmp.Compare(c.fixedRating(a), c.fixedRating(b)) })
	own := len(opponents)
	few := rating.NewWins(own + 1)
	var fixed []int
	for i, opponent := range opponents {
		fixed = append(fixed, c.fixedRating(opponent))
		few[own][i] = wins[e.index][opponent.index]
		few[i][own] = wins[opponent.index][e.index]
	}
	return few.RatingsBeside(fixed)[own]
}

// fixedRating is a built-in bot's own, and a middling one for any other.
func (c *contest) fixedRating(opponent *entry) int {
	for _, yardstick := range c.Setup.Yardsticks {
		if opponent.BuiltIn == bots.BuiltIn(yardstick.Name) {
			return yardstick.Rating
		}
	}
	return rating.MeanRating
}

// winsOver returns how often one entry beat another.
func (s standings) winsOver(winner, loser *entry) int {
	if winner.barred != nil || loser.barred != nil {
		return 0
	}
	return s.wins[winner.index][loser.index]
}
