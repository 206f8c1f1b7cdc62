package coach

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gamehall/chance"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// A Hint is the next action, and what it will do.
type Hint struct {
	Action tactics.Action `json:"action"`
	Reason string         `json:"reason"`
}

const hintEffort = ai.EffortPerSecond / 5

// HintFor returns a hint for a seat that is on turn, from what that seat knows.
func HintFor(known tactics.Knowledge) Hint {
	action, found := advise(known)
	switch {
	case found.Certain && len(found.Actions) == 1:
		return Hint{action, "This wins the game."}
	case found.Certain:
		return Hint{action, reasonFor(known, action) + " You can win this turn."}
	default:
		return Hint{action, reasonFor(known, action)}
	}
}

// advise returns the start of a win if there is one, and else what the bot hard would do.
func advise(known tactics.Knowledge) (tactics.Action, ai.Solution) {
	found := ai.Solve(known, hintEffort)
	if found.Actions != nil {
		return found.Actions[0], found
	}
	return newBot("hard", nil, 0).Choose(known, chance.Number(0).Dice()), found
}

// reasonFor says what an action will do. It plays it on imagined games, and claims only what is true in all of them.
func reasonFor(known tactics.Knowledge, action tactics.Action) string {
	dice := chance.Number(0).Dice()
	before := known.Sample(&dice)
	switch action.Verb {
	case tactics.Move:
		return aboutMove(&before, action)
	case tactics.End:
		return aboutEnd(&before)
	default:
		return sentenceOf(plainDeed(&before, action), sureChanges(known, action))
	}
}

// sureChanges returns the changes that an action makes, whatever is drawn or rolled.
func sureChanges(known tactics.Knowledge, action tactics.Action) (sure []change) {
	const deals = 64
	dice := chance.Number(0).Dice()
	var spent ai.Effort
	var mayLose bool
	for deal := range deals {
		before := known.Sample(&dice)
		these, after := changesBy(&before, action)
		if deal == 0 {
			sure = these
		}
		sure = slices.DeleteFunc(sure, func(c change) bool { return !slices.Contains(these, c) })
		mayLose = mayLose || slices.ContainsFunc(these, change.isLoss)
		if !after.NeededLuckSince(&before) {
			break
		}
		spent += ai.EffortOf(after) - ai.EffortOf(&before)
		if spent > hintEffort {
			sure = nil // too few deals have been seen to be sure of anything
			break
		}
	}
	if mayLose && !slices.ContainsFunc(sure, change.isLoss) {
		sure = append(sure, change{weight: death, words: "may lose you a unit"})
	}
	return sure
}

// plainDeed says what an action is, for when it is sure to do nothing more.
func plainDeed(s *tactics.State, action tactics.Action) string {
	switch action.Verb {
	case tactics.Attack:
		return "attacks " + nameOf(s, s.UnitAt(action.To))
	case tactics.Play:
		card := s.CardInHand(s.Turn(), int(action.Slot))
		return fmt.Sprintf("plays %s for %d mana", card.Name, card.Cost)
	default:
		card, _ := s.Placing()
		return fmt.Sprintf("aims %s at %v", card.Name, action.To)
	}
}

// sentenceOf tells the weightiest gains, and then the weightiest costs.
func sentenceOf(deed string, changes []change) string {
	const most = 2
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.weight, b.weight) })
	var gains, costs []string
	for _, c := range changes {
		words := c.wordsAmong(changes)
		if c.isGain && len(gains) < most && !slices.Contains(gains, words) {
			gains = append(gains, words)
		}
		if !c.isGain && len(costs) < most && !slices.Contains(costs, words) {
			costs = append(costs, words)
		}
	}
	sentence := "It " + cmp.Or(strings.Join(gains, ", and "), deed)
	if len(costs) > 0 {
		sentence += ", but " + strings.Join(costs, ", and ")
	}
	return sentence + "."
}

func aboutEnd(s *tactics.State) string {
	switch {
	case s.DeckCount(s.Turn()) == 0:
		return "Your deck is empty, and no win was found."
	case len(s.Legal(nil)) == 1:
		return "Nothing is left to do."
	default:
		return "End your turn, with your units where they stand."
	}
}

func aboutMove(before *tactics.State, move tactics.Action) string {
	after := *before
	_ = after.Apply(before.Turn(), move) // it is legal
	them := before.Turn().Opponent()
	avatar := before.Avatar(them)
	inReach := after.Attacks(move.To)
	newlyInReach := inReach &^ before.Attacks(move.From)
	was := distance(move.From, avatar)
	now := distance(move.To, avatar)
	switch {
	case newlyInReach != 0:
		return fmt.Sprintf("From there it can attack %s.", chiefOf(&after, newlyInReach))
	case attackersOf(&after, move.To, them) < attackersOf(before, move.From, them):
		return "Fewer of their units can reach it there."
	case now == 1 && was == 1:
		return "It stays beside their avatar."
	case now < was && move.To.Steps(avatar) < move.From.Steps(avatar):
		return "It gets closer to their avatar."
	case now > was && move.To.Steps(avatar) > move.From.Steps(avatar):
		return "It gets further from their avatar."
	case inReach != 0:
		return fmt.Sprintf("From there it can still attack %s.", chiefOf(&after, inReach))
	default:
		return aboutQuietMove(before, &after, move)
	}
}

// aboutQuietMove looks for a move's reason in the hint that will follow it.
func aboutQuietMove(before, after *tactics.State, move tactics.Action) string {
	me := before.Turn()
	next, _ := advise(after.KnownTo(me))
	isNewlyAllowed := before.Check(me, next) != nil
	switch {
	case isNewlyAllowed && next.Verb == tactics.Move && next.To == move.From:
		return fmt.Sprintf("It clears %v for %s.", move.From, nameOf(after, after.UnitAt(next.From)))
	case isNewlyAllowed && next.Verb == tactics.Play:
		return fmt.Sprintf("It lets you play %s on %v.", after.CardInHand(me, int(next.Slot)).Name, next.To)
	default:
		return "The computer would move there, though no one reason stands out."
	}
}

// distance is as the eye sees it: all eight tiles around are 1 away.
func distance(a, b tactics.Tile) int {
	return max(a.Column()-b.Column(), b.Column()-a.Column(), a.Row()-b.Row(), b.Row()-a.Row())
}

// chiefOf names the avatar among some enemies, or else the first of them.
func chiefOf(s *tactics.State, enemies tactics.Tiles) string {
	chief := s.Avatar(s.Turn().Opponent())
	if !enemies.Has(chief) {
		chief = slices.Collect(enemies.All())[0]
	}
	return nameOf(s, s.UnitAt(chief))
}

// attackersOf counts a seat's units that could attack a tile in its next turn.
func attackersOf(s *tactics.State, target tactics.Tile, seat tactics.Seat) (count int) {
	for at := range s.Side(seat).All() {
		if u := s.LastingStatsAt(at); u.Attack > 0 && !u.Stunned && s.Threats(at).Has(target) {
			count++
		}
	}
	return count
}
