package coach

import (
	"fmt"
	"slices"
	"strings"

	"gamehall/chance"
	"gamehall/internal/games/tactics/play"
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
	found := ai.Solve(known, hintEffort)
	win := found.Actions
	switch {
	case found.Certain && len(win) == 1:
		return Hint{win[0], "This wins the game."}
	case found.Certain:
		return Hint{win[0], reasonFor(known, win[0]) + " You can win this turn."}
	case win != nil:
		return Hint{win[0], reasonFor(known, win[0])}
	default:
		action := newBot("hard", nil, 0).Choose(known, chance.Number(0).Dice())
		return Hint{action, reasonFor(known, action)}
	}
}

// reasonFor plays an action on imagined games, and returns the best thing that is true in all of them.
func reasonFor(known tactics.Knowledge, action tactics.Action) string {
	const deals = 64
	dice := chance.Number(0).Dice()
	var facts []string
	var spent ai.Effort
	for deal := range deals {
		before := known.Sample(&dice)
		game := play.Game{State: before}
		events, _ := game.Take(play.Move{Seat: known.Seat(), Action: action}) // the action is legal
		these := factsOf(&before, &game.State, action, events)
		if deal == 0 {
			facts = these
		}
		facts = slices.DeleteFunc(facts, func(fact string) bool { return !slices.Contains(these, fact) })
		if !game.State.NeededLuckSince(&before) {
			break
		}
		spent += ai.EffortOf(&game.State) - ai.EffortOf(&before)
		if spent > hintEffort {
			return facts[len(facts)-1]
		}
	}
	return facts[0]
}

// factsOf says what an action did, the most telling first. The last fact owes nothing to luck.
func factsOf(before, after *tactics.State, action tactics.Action, events []tactics.Event) []string {
	switch action.Verb {
	case tactics.Move:
		return []string{aboutMove(before, after, action)}
	case tactics.Attack:
		return append(outcomes(before, events), fmt.Sprintf("It attacks %s.", nameOf(before, before.UnitAt(action.To))))
	case tactics.Play:
		card := before.CardInHand(before.Turn(), int(action.Slot))
		return append(outcomes(before, events), fmt.Sprintf("It plays %s for %d mana.", card.Name, card.Cost))
	case tactics.Place:
		return append(outcomes(before, events), fmt.Sprintf("It aims the card at %v.", action.To))
	default:
		if len(before.Legal(nil)) == 1 {
			return []string{"Nothing is left to do."}
		}
		return []string{"End your turn, with your units where they stand."}
	}
}

// outcomes puts an action's events into words.
func outcomes(before *tactics.State, events []tactics.Event) []string {
	me := before.Turn()
	var kills, gains, hits, arrivals []string
	for _, event := range events {
		switch e := event.(type) {
		case tactics.Died:
			if e.Unit.Owner != me {
				kills = append(kills, fmt.Sprintf("It kills %s.", nameOf(before, e.Unit)))
			}
		case tactics.Hurt:
			if e.Unit.Owner != me {
				hits = append(hits, fmt.Sprintf("It deals %d to %s.", e.Amount, nameOf(before, e.Unit)))
			}
		case tactics.Stunned:
			gains = append(gains, fmt.Sprintf("It stuns %s.", nameOf(before, e.Unit)))
		case tactics.Healed:
			if e.Amount > 0 && e.Unit.Owner == me {
				gains = append(gains, fmt.Sprintf("It heals %s by %d.", nameOf(before, e.Unit), e.Amount))
			}
		case tactics.Buffed:
			if e.Unit.Owner == me {
				gains = append(gains, fmt.Sprintf("It gives %+d/%+d to %s.", e.Attack, e.Health, nameOf(before, e.Unit)))
			}
		case tactics.Dispelled:
			gains = append(gains, fmt.Sprintf("It dispels %s.", nameOf(before, e.Unit)))
		case tactics.Transformed:
			gains = append(gains, fmt.Sprintf("It turns %s into a %d/%d.", nameOf(before, e.Was), e.Unit.Attack, e.Unit.Health))
		case tactics.Equipped:
			gains = append(gains, fmt.Sprintf("It gives %s an artifact.", nameOf(before, e.Unit)))
		case tactics.Summoned:
			if e.Unit.Owner == me {
				keywords := ""
				if e.Unit.Keywords != 0 {
					keywords = " with " + strings.Join(e.Unit.Keywords.Titles(), " and ")
				}
				arrivals = append(arrivals, fmt.Sprintf("It adds a %d/%d%s to your side.", e.Unit.Attack, e.Unit.Health, keywords))
			}
		}
	}
	return slices.Concat(kills, hits, gains, arrivals)
}

func aboutMove(before, after *tactics.State, move tactics.Action) string {
	them := before.Turn().Opponent()
	avatar := before.Avatar(them)
	inReach := after.Attacks(move.To) &^ before.Attacks(move.From)
	if inReach.Has(avatar) {
		return "From there it can attack their avatar."
	}
	for enemy := range inReach.All() {
		return fmt.Sprintf("From there it can attack %s.", nameOf(before, after.UnitAt(enemy)))
	}
	switch {
	case attackersOf(after, move.To, them) < attackersOf(before, move.From, them):
		return "Fewer of their units can reach it there."
	case move.To.Steps(avatar) < move.From.Steps(avatar):
		return "It gets closer to their avatar."
	case move.To.Steps(avatar) > move.From.Steps(avatar):
		return "It keeps away from their avatar."
	default:
		return fmt.Sprintf("It clears %v.", move.From)
	}
}

// attackersOf counts a seat's units that could attack a tile in its next turn.
func attackersOf(s *tactics.State, target tactics.Tile, seat tactics.Seat) (count int) {
	for at := range s.Side(seat).All() {
		if u := s.StatsAt(at); u.Attack > 0 && !u.Stunned && s.Threats(at).Has(target) {
			count++
		}
	}
	return count
}

// nameOf names a unit as the player on turn would.
func nameOf(s *tactics.State, u tactics.Unit) string {
	name := s.Cards().Card(u.Card).Name
	if s.Cards().Card(u.Card).Kind == tactics.AvatarCard {
		name = "avatar"
	}
	if u.Owner == s.Turn() {
		return "your " + name
	}
	return "their " + name
}
