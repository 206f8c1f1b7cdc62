package arena

import (
	"cmp"
	"slices"
)

// A tally is the sums of some games. Its size does not depend on how many.
type tally struct {
	steps int
	// By bot.
	forfeited, points counts
	// By winner and loser, or by card: see the tables.
	botWins, deckWins, cardGames, cardWins counts
	forfeits                               []Forfeit
}

// counts grow as they are used.
type counts []int

func (c *counts) add(i, n int) {
	if i >= len(*c) {
		*c = append(*c, make([]int, i+1-len(*c))...)
	}
	(*c)[i] += n
}

func (c *counts) of(i int) int {
	if i >= len(*c) {
		return 0
	}
	return (*c)[i]
}

func (t *tally) all() []*counts {
	return []*counts{&t.forfeited, &t.points, &t.botWins, &t.deckWins, &t.cardGames, &t.cardWins}
}

func (t *tally) add(other *tally) {
	t.steps += other.steps
	for kind, theirs := range other.all() {
		mine := t.all()[kind]
		for i, n := range *theirs {
			mine.add(i, n)
		}
	}
	for _, f := range other.forfeits {
		t.note(f)
	}
}

// A Forfeit is a game that a bot lost by misbehaving.
type Forfeit struct {
	// Game counts from 1.
	Game   int    `json:"game"`
	Bot    string `json:"bot"`
	Reason string `json:"reason"`
}

// note keeps the reasons for each bot's earliest forfeits.
func (t *tally) note(f Forfeit) {
	const keptForEach = 3
	t.forfeits = append(t.forfeits, f)
	slices.SortFunc(t.forfeits, func(a, b Forfeit) int { return cmp.Compare(a.Game, b.Game) })
	kept := map[string]int{}
	t.forfeits = slices.DeleteFunc(t.forfeits, func(f Forfeit) bool { kept[f.Bot]++; return kept[f.Bot] > keptForEach })
}
