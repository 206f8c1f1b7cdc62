package referee

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"gamehall/tactics"
)

// Options say how to judge.
type Options struct {
	// Template is the team's project, or nil.
	Template fs.FS
	// Skip are the ids of rules that are not to be judged.
	Skip []string
}

// A check is one time that a rule was put to the test.
type check struct {
	topic
	// actor and verb say how it was tested, since a keyword can work for one and not for another.
	actor tactics.Seat
	verb  tactics.Verb
	// says is empty if the rule held.
	says string

	// needsLife is set if it rests on nothing having happened, which is also how a dead back end looks.
	needsLife bool
	// byRefusal is set if it held because a click was refused. A back end that cannot attack at all refuses
	// every illegal attack, so that counts only once it has carried out a legal one.
	byRefusal bool
	// unless are rules that would account for this failure, if they turn out to be broken.
	unless []string
	// staleLabel is set if the fault may only be a label that was not sent. provesStale is set on a check that shows so.
	staleLabel, provesStale bool

	game          int
	ms            int64
	before, after screen
	clicks        []string
	// units say whose each piece on those screens is, as far as that is known.
	units []unit
}

func (c check) failed() bool { return c.says != "" }

// of narrows a check to one scene of its step.
func (c check) of(shown scene) check {
	if c.actor == computer && len(shown.changes) > 0 {
		c.ms = shown.changes[0].ms
		c.before = shown.before
		c.after = *shown.after()
	}
	return c
}

// A manner is a topic, as tested in one way.
type manner struct {
	topic
	actor tactics.Seat
	verb  tactics.Verb
}

func (c check) manner() manner { return manner{c.topic, c.actor, c.verb} }

// A deed is a verb, or the casting of one spell.
type deed struct {
	verb  tactics.Verb
	spell string
}

func (c check) deed() deed {
	if c.rule == "" {
		return deed{spell: c.card}
	}
	return deed{verb: c.verb}
}

// findings are what has been found over all the games with one back end.
type findings struct {
	options Options
	cards   *catalogue
	games   int

	passes  map[topic]int
	manners map[manner]bool
	// refusals are passes that wait for the player to have done such a thing legally, which done says.
	refusals map[deed][]check
	done     map[deed]bool
	failures []check
	// failed has each rule and card with a failure, whatever it is laid on in the end.
	failed   map[string]bool
	problems []Problem
	notes    []string
	// givenUp are the games that were not followed to their end.
	givenUp []givenUpGame
	// resumes is set if the back end does not start a new game for a new connection.
	resumes bool
	// firstFaults is how many things were wrong at the start of the first game.
	firstFaults int

	// The longest that it has paused after a choice, an action and End Turn, in milliseconds.
	choicePause, actionPause, turnPause int64
}

func newFindings(options Options) (*findings, error) {
	f := &findings{options: options, cards: newCatalogue(), passes: map[topic]int{}, manners: map[manner]bool{}, failed: map[string]bool{}}
	f.refusals = map[deed][]check{}
	f.done = map[deed]bool{}
	if options.Template != nil {
		return f, f.cards.readTemplate(options.Template)
	}
	return f, nil
}

func (f *findings) keep(checks []check) {
	for _, c := range checks {
		switch deed := c.deed(); {
		case c.failed():
			f.failures = append(f.failures, c)
			f.failed[c.rule] = true
			f.failed[c.card] = true
			delete(f.failed, "")
		case c.byRefusal && !f.done[deed]:
			f.refusals[deed] = append(f.refusals[deed], c)
		default:
			f.passes[c.topic]++
			f.manners[c.manner()] = true
			if c.actor == human && c.verb != 0 && !f.done[deed] {
				f.done[deed] = true
				f.keep(f.refusals[deed])
			}
		}
	}
}

func (f *findings) skips(about topic) bool {
	return slices.Contains(f.options.Skip, about.rule) || slices.Contains(f.options.Skip, about.card)
}

// mostRemarks is how many problems of a kind, or notes, a report lists.
const mostRemarks = 10

func (f *findings) note(text string) {
	if len(f.notes) < mostRemarks && !slices.Contains(f.notes, text) {
		f.notes = append(f.notes, text)
	}
}

type givenUpGame struct {
	number, round int
	why           string
}

// noteGivenUp keeps the first reason for a game, if there is one.
func (f *findings) noteGivenUp(number, round int, why string) {
	isNoted := slices.ContainsFunc(f.givenUp, func(g givenUpGame) bool { return g.number == number })
	if why != "" && !isNoted {
		f.givenUp = append(f.givenUp, givenUpGame{number, max(round, 1), why})
	}
}

// tellGivenUp returns a note for each reason, as one reason may end every game.
func (f *findings) tellGivenUp() (notes []string) {
	var reasons []string
	games := map[string][]string{}
	for _, g := range f.givenUp {
		if games[g.why] == nil {
			reasons = append(reasons, g.why)
		}
		games[g.why] = append(games[g.why], fmt.Sprintf("game %d in round %d", g.number, g.round))
	}
	for _, why := range reasons {
		notes = append(notes, fmt.Sprintf("The referee gave up %s, because %s.", strings.Join(games[why], ", "), why))
	}
	return notes
}

func (f *findings) addProblem(p Problem) {
	alike := 0
	for _, old := range f.problems {
		if old.Says == p.Says {
			return
		}
		if old.Kind == p.Kind {
			alike++
		}
	}
	if alike < mostRemarks {
		f.problems = append(f.problems, p)
	}
}

func (f *findings) notePause(click string, acts bool, pause int64) {
	switch {
	case click == turnClick:
		f.turnPause = max(f.turnPause, pause)
	case acts || click == "":
		f.actionPause = max(f.actionPause, pause)
	default:
		f.choicePause = max(f.choicePause, pause)
	}
}

// usualPause is how long the back end may be quiet after a click, and still have more to say.
func (f *findings) usualPause(click string, mayAct bool) int64 {
	switch {
	case click == turnClick:
		return max(f.turnPause, f.actionPause, f.choicePause)
	case click == "" || click == tileClick && mayAct:
		return max(f.actionPause, f.choicePause)
	default:
		return f.choicePause
	}
}

// culprit returns the id of the rule that a failure counts against, or "" if another accounts for it.
func (f *findings) culprit(c check, cardsOwn map[topic]bool) string {
	excused := slices.ContainsFunc(c.unless, func(id string) bool { return f.failed[id] || slices.Contains(f.options.Skip, id) })
	stale := c.staleLabel && f.anyFailure(func(other check) bool { return other.provesStale })
	switch {
	case excused || stale || f.skips(c.topic):
		return ""
	case c.card == "" && f.anyFailure(func(other check) bool { return other.rule == c.rule && c.rule == provokeRule && other.card != "" }):
		return "" // it had provokers of several kinds, and a clearer case says which is at fault
	case c.rule == "" || cardsOwn[c.topic]:
		return c.card
	default:
		return c.rule
	}
}

func (f *findings) anyFailure(matches func(check) bool) bool {
	return slices.ContainsFunc(f.failures, matches)
}

// cardsOwnFaults tells the faults of one card from those of its keyword. A fault is the card's if the keyword
// works in the same way for another. Each card's trigger is code of its own, so it takes two to blame that keyword.
func (f *findings) cardsOwnFaults() map[topic]bool {
	failing := map[topic]bool{}
	failingCards := map[string]int{}
	for _, c := range f.failures {
		if !failing[c.topic] {
			failingCards[c.rule]++
		}
		failing[c.topic] = true
	}
	works := map[manner]bool{}
	for m := range f.manners {
		if m.card != "" && !failing[m.topic] {
			m.card = ""
			works[m] = true
		}
	}
	own := map[topic]bool{}
	for _, c := range f.failures {
		isTrigger := c.rule == deathwatch || c.rule == openingGambit
		if works[manner{topic{rule: c.rule}, c.actor, c.verb}] || isTrigger && failingCards[c.rule] == 1 {
			own[c.topic] = hasOwnRule(c.card)
		}
	}
	return own
}
