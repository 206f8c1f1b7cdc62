package referee

import (
	"fmt"
	"slices"

	"gamehall/tactics"
)

// A Report is what the referee found.
type Report struct {
	Rules []Finding `json:"rules"`
	// Problems are the ways in which the back end failed to play at all.
	Problems []Problem `json:"problems"`
	// Notes say what was not judged, and why.
	Notes []string `json:"notes"`
	Games int      `json:"games"`
}

// A Verdict is what came of a rule.
type Verdict string

// The verdicts.
const (
	Holds      Verdict = "holds"
	Broken     Verdict = "broken"
	NotReached Verdict = "not-reached"
)

// A Finding is the verdict on one rule.
type Finding struct {
	Rule
	Verdict Verdict `json:"verdict"`
	Skipped bool    `json:"skipped,omitempty"`
	// Checks counts the times that the rule was put to the test, and Failures those that it failed.
	Checks   int `json:"checks"`
	Failures int `json:"failures"`
	// Cases are the first of the failures.
	Cases []Case `json:"cases"`
}

const mostCases = 20

// A Case is one time that a rule was broken.
type Case struct {
	Game int `json:"game"`
	// Ms is the time in that game's transcript.
	Ms   int64  `json:"ms"`
	Says string `json:"says"`
	// Clicks are all of the game's up to then.
	Clicks []string `json:"clicks"`

	Before, After Board `json:"-"`
}

// A Problem is a failure of the back end that is no rule's. Its Kind is "unreachable", "silent", "closed", "junk" or "flood".
type Problem struct {
	Kind string `json:"kind"`
	Game int    `json:"game"`
	Ms   int64  `json:"ms"`
	Says string `json:"says"`
}

// Count returns how many rules have a verdict.
func (r *Report) Count(verdict Verdict) (n int) {
	for _, rule := range r.Rules {
		if rule.Verdict == verdict {
			n++
		}
	}
	return n
}

// Summary counts the verdicts in a few words.
func (r *Report) Summary() string {
	return fmt.Sprintf("%d hold, %d broken, %d not reached", r.Count(Holds), r.Count(Broken), r.Count(NotReached))
}

// Passed reports whether no rule is broken, and the back end had no problem.
func (r *Report) Passed() bool { return r.Count(Broken) == 0 && len(r.Problems) == 0 }

func (f *findings) report() *Report {
	r := &Report{Games: f.games, Problems: append([]Problem{}, f.problems...), Notes: append([]string{}, f.notes...)}
	r.Notes = append(r.Notes, f.tellGivenUp()...)
	failures := map[string][]check{}
	// A card whose failures were laid on its keyword has not passed either.
	doubted := map[string]bool{}
	cardsOwn := f.cardsOwnFaults()
	for _, c := range f.failures {
		id := f.culprit(c, cardsOwn)
		// One click may be wrong about several tiles.
		if earlier := failures[id]; len(earlier) == 0 || id == setupRule || earlier[len(earlier)-1].game != c.game || earlier[len(earlier)-1].ms != c.ms {
			failures[id] = append(earlier, c)
		}
		doubted[c.card] = doubted[c.card] || c.rule != summonStats
	}
	for _, rule := range Rules() {
		finding := Finding{Rule: rule, Verdict: NotReached, Cases: []Case{}, Skipped: slices.Contains(f.options.Skip, rule.ID)}
		finding.Failures = len(failures[rule.ID])
		finding.Checks = finding.Failures + f.passesOf(rule.ID)
		switch {
		case finding.Failures > 0:
			finding.Verdict = Broken
		case doubted[rule.ID]:
			finding.Checks = 0
		case finding.Checks > 0:
			finding.Verdict = Holds
		}
		for _, c := range failures[rule.ID][:min(finding.Failures, mostCases)] {
			finding.Cases = append(finding.Cases, Case{c.game, c.ms, c.says, append([]string{}, c.clicks...), boardOf(c.before, c.units), boardOf(c.after, c.units)})
		}
		r.Rules = append(r.Rules, finding)
	}
	return r
}

// passesOf does not count a unit's arrival for its card, as that tests none of its text.
func (f *findings) passesOf(id string) (n int) {
	for about, passes := range f.passes {
		if !f.skips(about) && (about.rule == id || about.card == id && about.rule != summonStats) {
			n += passes
		}
	}
	return n
}

// A Board is a screen, ready to be drawn.
type Board struct {
	Rows         [tactics.Rows][tactics.Columns]Square
	Hand         []string
	Health, Mana [2]int
}

// A Square is a tile, with "white" or "red" if it is lit, and the units on it.
type Square struct {
	Name, Light string
	Units       []Figure
}

// A Figure is a unit's name and numbers. Its Side is "player" or "computer", or "" if that is not known.
type Figure struct{ Label, Side string }

func boardOf(s screen, units []unit) Board {
	b := Board{Health: s.health, Mana: s.mana, Hand: s.cards()}
	for tile := range tactics.Tile(tactics.TileCount) {
		square := &b.Rows[tile.Row()][tile.Column()]
		square.Name = tile.String()
		if s.white.Has(tile) {
			square.Light = "white"
		} else if s.red.Has(tile) {
			square.Light = "red"
		}
	}
	for _, p := range s.pieces {
		square := &b.Rows[p.at.Row()][p.at.Column()]
		figure := Figure{Label: fmt.Sprintf("%s %d/%d", cardName(p.card), p.attack, p.health)}
		if u, isKnown := (position{Units: units}).unit(p.serial); isKnown {
			figure.Side = nameOfSeat(u.Owner)
		}
		square.Units = append(square.Units, figure)
	}
	return b
}
