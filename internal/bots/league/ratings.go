package league

import (
	"time"

	"gamehall/internal/bots/rating"
)

// rate works out the ratings again, if the log has grown. For a large league that takes a
// while, so it holds no lock meanwhile, and it rests for ten times as long afterwards.
func (l *League) rate() {
	l.mu.Lock()
	if l.state.events == l.ratedEvents || time.Now().Before(l.rateAgainAt) {
		l.mu.Unlock()
		return
	}
	began := time.Now()
	l.ratedEvents = l.state.events
	removals := l.state.removals
	versions := l.state.entered()
	games := make([]int, len(versions))
	for i, v := range versions {
		games[i] = v.record.Games()
	}
	work := l.state.ratingWork(versions, l.game.Seats)
	l.mu.Unlock()

	ratings := work()

	l.mu.Lock()
	defer l.mu.Unlock()
	if l.state.removals != removals { // they count games that no longer do
		return
	}
	for i, v := range versions {
		v.rating = ratings[i]
		v.ratingGames = games[i]
	}
	const restFactor = 10
	l.rateAgainAt = time.Now().Add(restFactor * time.Since(began))
}

// ratingWork copies what the ratings of some versions depend on, and returns the work of finding them.
// Only games among these versions count, so a bot's rating is about the programs that are entered now.
func (s *state) ratingWork(versions []*version, seats int) func() []rating.Rating {
	records := make([]rating.Record, len(versions))
	places := map[*version]int{}
	for i, v := range versions {
		records[i] = v.record
		places[v] = i
	}
	if seats == 1 {
		return func() (ratings []rating.Rating) {
			for _, r := range records {
				ratings = append(ratings, r.ScoreRating())
			}
			return ratings
		}
	}
	wins := rating.NewWins(len(versions))
	for i, v := range versions {
		// Where both bots forfeited, each is rated as if the weakest built-in bot had beaten it.
		wins[0][i] += v.lostToNobody
		for loser, count := range v.beat {
			if place, isEntered := places[loser]; isEntered {
				wins[i][place] += count
			}
		}
	}
	var fixed []int
	for _, yardstick := range s.Yardsticks {
		fixed = append(fixed, yardstick.Rating)
	}
	return func() []rating.Rating {
		ratings := wins.RatingsBeside(fixed)
		for i := len(fixed); i < len(ratings); i++ {
			if records[i].Games() == 0 { // it has no rating yet, which puts it last
				ratings[i] = rating.Rating{}
			}
		}
		return ratings
	}
}

// newRatings returns the event that adds to the histories, or none if no rating is news.
func (s *state) newRatings() []event {
	rated := map[int]newRating{}
	for _, v := range s.entered() {
		if !v.bot.builtIn && v.ratingGames > v.ratedAfter {
			rated[v.index] = newRating{Rating: v.rating.Elo, Games: v.ratingGames}
		}
	}
	if len(rated) == 0 {
		return nil
	}
	return []event{{Rated: rated}}
}
