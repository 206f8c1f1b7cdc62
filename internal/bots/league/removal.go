package league

import (
	"slices"

	"gamehall/internal/bots/rating"
)

// remove takes a bot out, and its games with it. Everyone's wins, losses and rating are then as
// if it had never played, and its opponents get other games in place of those.
func (s *state) remove(b *bot) {
	b.removed = true
	s.callOff(func(v *version) bool { return v.bot == b })
	s.removals++
	hasIt := func(g *game) bool {
		return slices.ContainsFunc(g.players[:], func(v *version) bool { return v != nil && v.bot == b })
	}
	others := slices.DeleteFunc(s.finished, hasIt)

	s.finished = nil
	s.counted = 0
	for _, v := range s.versions {
		v.bot.games = nil
		v.tally = newTally()
		// Any rating may move, so each chart gets a point once it has been worked out again.
		v.ratedAfter = 0
		v.ratingGames = 0
	}
	for _, g := range others {
		s.count(g)
	}
	for _, v := range s.versions {
		if v.record.Games() == 0 { // it has no rating any more
			v.rating = rating.Rating{}
			v.bot.history = slices.DeleteFunc(v.bot.history, func(p point) bool { return p.Version == v.number })
		}
	}
}
