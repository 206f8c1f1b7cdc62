package league

import (
	"cmp"
	"slices"

	"gamehall/internal/bots/rating"
	"gamehall/internal/hall/match"
)

const (
	// maxGames bounds what one league stores.
	maxGames = 50_000
	// A version that has had its own games is still an opponent for newer ones, until it has
	// played this many times as many.
	opponentFactor = 3
	// One game in yardstickEvery is against a yardstick, which ties all ratings to one scale.
	yardstickEvery = 5
	// gamesPerYardstick is how many games one of them plays at once.
	gamesPerYardstick = 8
	// pointsPerMeeting makes an opponent less welcome for each game so far, as a gap in rating does.
	pointsPerMeeting = 300
)

// pairings returns the games to start now. Those who have played least go first.
func (s *state) pairings(seats int, online func(*bot) bool) (events []event) {
	var present []*version
	for _, v := range s.entered() {
		if !v.bot.builtIn && online(v.bot) {
			present = append(present, v)
		}
	}
	if s.closed || len(present) == 0 {
		return nil
	}
	seekers := slices.Clone(present)
	if seats == 1 { // the yardsticks play as many games as everybody
		seekers = append(seekers, s.versions[:len(s.Yardsticks)]...)
	}
	slices.SortStableFunc(seekers, func(a, b *version) int { return cmp.Compare(a.record.Games(), b.record.Games()) })

	p := pairer{state: s, seats: seats, present: present, added: map[*bot]int{}}
	for _, v := range seekers {
		if !p.isFree(v.bot) || v.record.Games() >= s.Games || s.started+len(events) >= maxGames {
			continue
		}
		next := paired{Match: match.NewID(), Versions: [2]int{v.index, nobody}, Round: v.record.Games()}
		if seats == 2 {
			opponent := p.opponentFor(v)
			if opponent == nil {
				continue
			}
			p.added[opponent.bot]++
			next.Versions = seating(v, opponent)
			next.Round = s.started + len(events)
		}
		p.added[v.bot]++
		events = append(events, event{Paired: &next})
	}
	return events
}

// A pairer finds opponents for one round of pairings.
type pairer struct {
	*state
	seats int
	// present are the students' bots that are online.
	present []*version
	// added counts the games that this round has given each bot.
	added map[*bot]int
}

func (p pairer) isFree(b *bot) bool {
	games := b.busy + p.added[b]
	if b.builtIn && p.seats == 2 {
		return games < gamesPerYardstick
	}
	return games == 0
}

// opponentFor returns nil if a version had better wait for one that is busy.
func (p pairer) opponentFor(v *version) *version {
	yardsticks := p.versions[:len(p.Yardsticks)]
	rivals := slices.DeleteFunc(slices.Clone(p.present), func(other *version) bool {
		return other == v || other.record.Games() >= opponentFactor*p.Games
	})
	if len(rivals) == 0 || v.againstYardsticks*yardstickEvery <= v.record.Games() {
		return p.closest(v, yardsticks)
	}
	// Two bots that have just finished are both free, and without this would meet again and again.
	fewest := slices.MinFunc(rivals, func(a, b *version) int { return cmp.Compare(v.met[a], v.met[b]) })
	return p.closest(v, slices.DeleteFunc(rivals, func(other *version) bool { return v.met[other] > v.met[fewest]+1 }))
}

// closest returns the free opponent who is nearest in rating, and has been met least.
func (p pairer) closest(v *version, opponents []*version) (best *version) {
	cost := func(other *version) int {
		gap := likelyRating(v) - likelyRating(other)
		return max(gap, -gap) + pointsPerMeeting*v.met[other]
	}
	for _, other := range opponents {
		if p.isFree(other.bot) && (best == nil || cost(other) < cost(best)) {
			best = other
		}
	}
	return best
}

func likelyRating(v *version) int { return cmp.Or(v.rating.Elo, rating.MeanRating) }

// seating lets whoever has gone first less often do so now.
func seating(a, b *version) [2]int {
	surplus := func(v *version) int {
		if v.bot.builtIn { // its rating is fixed, so only the other's turn matters
			return 0
		}
		return 2*v.wentFirst - v.record.Games()
	}
	if surplus(a) > surplus(b) {
		return [2]int{b.index, a.index}
	}
	return [2]int{a.index, b.index}
}
