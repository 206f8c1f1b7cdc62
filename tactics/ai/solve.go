package ai

import (
	"math"
	"slices"

	"gamehall/chance"
	"gamehall/tactics"
)

// A Solution is what a search for a win in the present turn found.
type Solution struct {
	// Actions win, and none of them can be left out. They are nil if no win was found.
	Actions []tactics.Action
	// Certain is set if they roll no die and draw no card. If not, they have won in each of 64 deals.
	Certain bool
	// Complete is set unless the search ran out of effort with lines left to try.
	Complete bool
	Spent    Effort
}

// finders follow ever more lines at once. The first is the one that the bot hard uses.
var finders = []beam{
	{judge: nearnessToWin, width: wideWidth, alike: wideAlike, maxIdle: 2, states: wideStates},
	{judge: nearnessIfPossible, width: 2 * wideWidth, alike: 2 * wideAlike, maxIdle: 3, states: math.MaxInt},
	{judge: nearnessIfPossible, width: 16 * wideWidth, alike: 16 * wideAlike, maxIdle: 3, states: math.MaxInt},
}

func nearnessIfPossible(s *tactics.State, me tactics.Seat) rating {
	if !s.Over() && !couldWin(s) {
		return rating{value: -victory}
	}
	return nearnessToWin(s, me)
}

// Solve looks for a win in the present turn, using only what the seat on turn knows. Given
// the effort it tries every line, and the same knowledge always gives the same answer.
func Solve(known tactics.Knowledge, limit Effort) Solution {
	dice := chance.Number(0).Dice()
	start := known.Sample(&dice)
	x := solver{known: known, start: &start, effort: budget{limit: limit}, seen: map[uint64]int8{}}
	var won, complete bool
	x.effort.withShare(16, func() { won, complete = x.deepen() })
	for _, finder := range finders {
		if !won && !complete {
			won = x.tryPromising(finder)
		}
	}
	if !won && !complete {
		won, complete = x.deepen()
	}
	if !won {
		return Solution{Complete: complete, Spent: x.effort.spent}
	}
	line := x.shorten(x.line)
	return Solution{Actions: line, Certain: x.winsWithoutLuck(line), Complete: true, Spent: x.effort.spent}
}

type solver struct {
	known  tactics.Knowledge
	start  *tactics.State
	effort budget
	line   []tactics.Action
	// seen has the states that have been searched, and how many quiet steps each was allowed.
	seen map[uint64]int8
	// quiet is how many quiet steps a line may have, and cutShort is set once a line has needed more.
	quiet    int8
	cutShort bool
	// steps is one list for the whole search, of which each depth uses the end.
	steps []step
}

// deepen searches with no quiet step, then with one, and so on. A quiet step only changes
// where units stand. There are very many of them, and a win needs few.
func (x *solver) deepen() (won, complete bool) {
	for ; !x.effort.usedUp(); x.quiet++ {
		x.cutShort = false
		x.line = x.line[:0]
		clear(x.seen)
		if x.search(x.start, x.quiet) {
			return true, true
		}
		if x.effort.usedUp() {
			break
		}
		if !x.cutShort {
			return false, true
		}
	}
	return false, false
}

func (x *solver) search(s *tactics.State, quietLeft int8) (won bool) {
	if s.Winner() == x.known.Seat() {
		return x.winsEveryDeal(x.line)
	}
	if s.Over() || s.Turn() != x.known.Seat() || len(x.line) > longestTurn {
		return false
	}
	fingerprint := s.Fingerprint()
	if allowed, searched := x.seen[fingerprint]; searched && allowed >= quietLeft || !couldWin(s) {
		return false
	}
	x.seen[fingerprint] = quietLeft
	first := len(x.steps)
	x.steps = append(appendSteps(x.steps, s), step{action: endTurn})
	for i, last := first, len(x.steps); i < last && !won && !x.effort.usedUp(); i++ {
		won = x.follow(s, x.steps[i], quietLeft)
	}
	x.steps = x.steps[:first]
	return won
}

func (x *solver) follow(s *tactics.State, st step, quietLeft int8) (won bool) {
	if isQuiet(s, st.action) {
		quietLeft--
	}
	if quietLeft < 0 {
		x.cutShort = true
		return false
	}
	next := *s
	st.take(&next, &x.effort)
	length := len(x.line)
	x.line = st.appendTo(x.line)
	if x.search(&next, quietLeft) {
		return true
	}
	x.line = x.line[:length]
	return false
}

func isQuiet(s *tactics.State, a tactics.Action) bool {
	if a.Verb != tactics.Play {
		return a.Verb == tactics.Move
	}
	card := s.CardInHand(s.Turn(), int(a.Slot))
	if card.Kind == tactics.SpellCard {
		return card.Target.What == tactics.EmptyTile
	}
	return !card.Keywords.Has(tactics.Rush)
}

// tryPromising follows only the lines that look best, and so gets deeper than deepen can.
func (x *solver) tryPromising(finder beam) (won bool) {
	for _, o := range finder.search(x.start, &x.effort) {
		if o.value == victory {
			x.line = o.plan.appendTo(nil)
			if x.winsEveryDeal(x.line) {
				return true
			}
		}
	}
	return false
}

// winsIn plays a line on a state, and reports whether all of it is legal and it wins.
func (x *solver) winsIn(s *tactics.State, line []tactics.Action) bool {
	for _, a := range line {
		if s.Check(x.known.Seat(), a) != nil {
			return false
		}
		x.effort.try(s, a)
	}
	return s.Winner() == x.known.Seat()
}

func (x *solver) winsWithoutLuck(line []tactics.Action) bool {
	s := *x.start
	return x.winsIn(&s, line) && !s.NeededLuckSince(x.start)
}

func (x *solver) winsEveryDeal(line []tactics.Action) bool {
	const deals = 64
	if x.winsWithoutLuck(line) {
		return true
	}
	dice := chance.Number(1).Dice()
	for range deals {
		s := x.known.Sample(&dice)
		if !x.winsIn(&s, line) {
			return false
		}
	}
	return true
}

// shorten leaves out each action, or walk and attack, that the win does not need.
func (x *solver) shorten(line []tactics.Action) []tactics.Action {
	for i := len(line) - 1; i >= 0 && x.effort.spent < 2*x.effort.limit; i-- {
		for count := 1; count <= 2 && i+count <= len(line); count++ {
			if shorter := leaveOut(line, i, count); x.winsEveryDeal(shorter) {
				return x.shorten(shorter)
			}
		}
	}
	return line
}

// leaveOut returns a line without some of its actions. A unit that now stays where it is
// attacks from there, and a card that stays in the hand pushes the later ones along.
func leaveOut(line []tactics.Action, from, count int) []tactics.Action {
	line = slices.Clone(line)
	for i := from + count - 1; i >= from; i-- {
		kept := line[i]
		line = slices.Delete(line, i, i+1)
		for j := i; j < len(line); j++ {
			switch {
			case kept.Verb == tactics.Move && line[j].Verb == tactics.Attack && line[j].From == kept.To:
				line[j].From = kept.From
			case kept.Verb != tactics.Play || line[j].Verb != tactics.Play:
			case line[j].Slot >= kept.Slot:
				line[j].Slot++
			default:
				kept.Slot--
			}
		}
	}
	return line
}
