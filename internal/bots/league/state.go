package league

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"gamehall/internal/bots"
	"gamehall/internal/bots/rating"
	"gamehall/internal/hall/record"
)

// A bot is a name in a league.
type bot struct {
	index   int
	name    string
	keyHash string
	builtIn bool
	removed bool
	// versions are by their text. Only the current one is in the standings.
	versions map[string]*version
	current  *version
	// changes counts how often the version has changed.
	changes int
	// busy counts its rated games in progress, and challenges the others.
	busy, challenges int
	// games are those that have ended, and history is its ratings. Both are oldest first.
	games   []*game
	history []point
}

// A version is one program that a bot has played with.
type version struct {
	index int
	bot   *bot
	// number counts the bot's versions from 1.
	number int
	tally
	// ratedAfter is how many games it had played at the last point of its history.
	ratedAfter int
	// rating is this node's latest, worked out from so many games. It is not in the log.
	rating      rating.Rating
	ratingGames int
}

// A tally is the sums of a version's rated games.
type tally struct {
	record rating.Record
	// met counts its games against each other version, and beat its wins.
	met, beat map[*version]int
	// wentFirst and againstYardsticks count some of its games.
	wentFirst, againstYardsticks int
	// lostToNobody counts those in which both bots forfeited.
	lostToNobody int
	// problem is why it last forfeited.
	problem string
}

func newTally() tally { return tally{met: map[*version]int{}, beat: map[*version]int{}} }

// A point is a bot's rating at some time.
type point struct {
	Time    time.Time `json:"time"`
	Rating  int       `json:"rating"`
	Version int       `json:"version"`
}

// A game is one match of a league.
type game struct {
	paired
	// players are by seat, and nil where no bot sits.
	players [2]*version
	began   time.Time
	over    bool
	// outcome is set once it is over.
	outcome bots.Outcome
	// clocks are by seat. They are this node's own, and are not in the log.
	clocks [2]clock
}

func (g *game) rated() bool { return g.Challenger == "" }

// A state is what a league's log adds up to. It has no clock and does no I/O, so every node gets the same.
type state struct {
	Settings
	bots     []*bot
	byName   map[string]*bot
	versions []*version
	// running are by match. finished are those that count, oldest first.
	running  map[string]*game
	finished []*game
	// started counts all games, and counted the rated ones that have finished.
	started, counted int
	closed           bool
	// events counts those in the log, and removals those that took a bot out.
	events, removals int
}

func newState(settings Settings) *state {
	s := &state{Settings: settings, byName: map[string]*bot{}, running: map[string]*game{}}
	for _, yardstick := range settings.Yardsticks {
		s.join(joined{Name: yardstick.Name}).builtIn = true
	}
	return s
}

// follow applies one record of the log.
func (s *state) follow(r record.Record) error {
	var e event
	if err := json.Unmarshal([]byte(r.Text), &e); err != nil {
		return fmt.Errorf("record %d: %w", r.Seq, err)
	}
	s.events++
	switch {
	case e.Joined != nil:
		s.join(*e.Joined)
	case e.Paired != nil:
		s.pair(*e.Paired, r.Time)
	case e.Ended != nil:
		s.end(s.running[e.Ended.Match], e.Ended.Outcome)
	case e.Removed != "":
		s.remove(s.byName[nameKey(e.Removed)])
	case e.Closed:
		s.close()
	default:
		s.rate(e.Rated, r.Time)
	}
	return nil
}

// join also gives the name of a bot that was removed to a new one.
func (s *state) join(j joined) *bot {
	b := s.byName[nameKey(j.Name)]
	if b == nil || b.removed {
		b = &bot{index: len(s.bots), name: j.Name, keyHash: j.KeyHash, versions: map[string]*version{}}
		s.bots = append(s.bots, b)
		s.byName[nameKey(j.Name)] = b
	}
	if b.versions[j.Version] == nil {
		v := &version{index: len(s.versions), bot: b, number: len(b.versions) + 1, tally: newTally()}
		s.versions = append(s.versions, v)
		b.versions[j.Version] = v
	}
	b.current = b.versions[j.Version]
	b.changes++
	if !j.Forfeits {
		s.callOff(func(v *version) bool { return v.bot == b })
	}
	return b
}

func (s *state) pair(p paired, at time.Time) {
	g := &game{paired: p, began: at}
	for i, index := range p.Versions {
		if index != nobody {
			g.players[i] = s.versions[index]
		}
	}
	g.occupy(1)
	s.running[p.Match] = g
	s.started++
}

// occupy counts a game in or out of its bots' games in progress.
func (g *game) occupy(change int) {
	for _, v := range g.players {
		switch {
		case v == nil:
		case g.rated():
			v.bot.busy += change
		default:
			v.bot.challenges += change
		}
	}
}

func (s *state) end(g *game, outcome bots.Outcome) {
	delete(s.running, g.Match)
	g.occupy(-1)
	g.over = true
	g.outcome = outcome
	if !outcome.CalledOff {
		s.count(g)
	}
}

// count adds a game that is over to the lists and the sums.
func (s *state) count(g *game) {
	s.finished = append(s.finished, g)
	if g.rated() {
		s.counted++
	}
	for i, v := range g.players {
		if v == nil {
			continue
		}
		v.bot.games = append(v.bot.games, g)
		if g.rated() {
			v.count(i+1, g.players[1-i], g.outcome)
		}
	}
}

// count adds a rated game. The opponent is nil in a game for one.
func (v *version) count(seat int, opponent *version, outcome bots.Outcome) {
	v.record.Add(seat, outcome)
	if fault := outcome.Faults[seat-1]; fault != nil {
		v.problem = fault.Remark(v.bot.name)
	}
	if opponent == nil {
		return
	}
	v.met[opponent]++
	if outcome.Winner == seat {
		v.beat[opponent]++
	}
	if outcome.Winner == 0 && outcome.Faults[seat-1] != nil {
		v.lostToNobody++
	}
	if seat == 1 {
		v.wentFirst++
	}
	if opponent.bot.builtIn {
		v.againstYardsticks++
	}
}

// callOff ends the games in progress that have some version in them.
func (s *state) callOff(has func(*version) bool) {
	for _, g := range s.running {
		if slices.ContainsFunc(g.players[:], func(v *version) bool { return v != nil && has(v) }) {
			s.end(g, bots.Outcome{CalledOff: true})
		}
	}
}

func (s *state) close() {
	s.closed = true
	s.callOff(func(*version) bool { return true })
}

func (s *state) rate(ratings map[int]newRating, at time.Time) {
	for index, latest := range ratings {
		v := s.versions[index]
		v.ratedAfter = latest.Games
		// Not every node has the same fractions of a millisecond, as the store drops them.
		v.bot.history = append(v.bot.history, point{Time: at.Truncate(time.Millisecond).UTC(), Rating: latest.Rating, Version: v.number})
	}
}

// entered returns the version of each bot that is in the standings, the yardsticks first.
func (s *state) entered() (versions []*version) {
	for _, b := range s.bots {
		if !b.removed {
			versions = append(versions, b.current)
		}
	}
	return versions
}
