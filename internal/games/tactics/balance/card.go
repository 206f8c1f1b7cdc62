package balance

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// A Swap puts a card in a deck, in the place of every copy of another. All three are ids.
type Swap struct{ Card, Deck, Replacing string }

// A CardVerdict is what a swap does. Each version of the deck plays the same games, from
// both seats, against the four decks of the briefs.
type CardVerdict struct {
	Games int `json:"games"`
	// WinsBefore is for the deck as it was, and WinsAtCost for the card at each cost from 0.
	WinsBefore int                      `json:"winsBefore"`
	WinsAtCost [tactics.MaxMana + 1]int `json:"winsAtCost"`
	// FairCost is where the card stops making the deck better. It is -1 for a card that is worse
	// even when free, and 10 for one that is better at any cost. It is nil if the cards are so costly
	// that too few games could be played.
	FairCost *int `json:"fairCost"`
}

// JudgeCard tries a swap, for about four CPU-seconds at most.
func JudgeCard(ctx context.Context, cards *tactics.CardSet, swap Swap) (CardVerdict, error) {
	const fewestGames, mostGames, opponents = 8, 320, 4
	var verdict CardVerdict
	trial, versions, err := versionsOf(cards, swap)
	if err != nil {
		return verdict, err
	}
	p := newPlayer(4 * ai.EffortPerSecond)
	wins := make([]int, len(versions))
	for ; verdict.Games < mostGames; verdict.Games++ {
		seat := tactics.Seats[verdict.Games%2]
		setup := tactics.Setup{Cards: trial}
		setup.Decks[seat.Opponent().Index()] = trial.Decks()[verdict.Games/2%opponents]
		finished := true
		for i := 0; i < len(versions) && finished; i++ {
			setup.Decks[seat.Index()] = versions[i]
			var winner tactics.Seat
			winner, finished = p.play(ctx, setup, verdict.Games)
			if winner == seat {
				wins[i]++
			}
		}
		if !finished { // a game counts only once every version has played it
			break
		}
		verdict.WinsBefore = wins[0]
		copy(verdict.WinsAtCost[:], wins[1:])
	}
	if verdict.Games >= fewestGames {
		verdict.FairCost = new(verdict.fairCost())
	}
	return verdict, ctx.Err()
}

// versionsOf returns the deck as it is, and then with the card at each cost.
func versionsOf(cards *tactics.CardSet, swap Swap) (*tactics.CardSet, []*tactics.Deck, error) {
	deck, err := cards.Deck(swap.Deck)
	if err != nil {
		return nil, nil, err
	}
	card := cards.Card(swap.Card)
	if card == nil || card.Kind == tactics.AvatarCard {
		return nil, nil, fmt.Errorf("there is no card %.40q that can go in a deck", swap.Card)
	}
	if !slices.Contains(deck.Cards, swap.Replacing) {
		return nil, nil, fmt.Errorf("%s has no card %.40q to replace", deck.Name, swap.Replacing)
	}
	var file struct {
		Cards []tactics.Card `json:"cards"`
		Decks []tactics.Deck `json:"decks"`
	}
	for cost := range tactics.MaxMana + 1 {
		priced := *card
		priced.ID = fmt.Sprint("on-trial-at-", cost)
		priced.Cost = cost
		version := tactics.Deck{ID: priced.ID, Name: deck.Name, Avatar: deck.Avatar, Cards: slices.Clone(deck.Cards)}
		for i, id := range version.Cards {
			if id == swap.Replacing {
				version.Cards[i] = priced.ID
			}
		}
		file.Cards = append(file.Cards, priced)
		file.Decks = append(file.Decks, version)
	}
	data, err := json.Marshal(file)
	if err != nil {
		return nil, nil, err
	}
	trial, problems := cards.Extend("the trial", data)
	if trial == nil {
		return nil, nil, problems
	}
	before, err := trial.Deck(swap.Deck)
	_, added := trial.Added()
	return trial, append([]*tactics.Deck{before}, added...), err
}

// fairCost parts the costs into those that help the deck and those that do not, at the place where
// the gains below it add up to most. One lucky result then moves it little.
func (v *CardVerdict) fairCost() int {
	const slackInAHundred = 3
	slack := v.Games * slackInAHundred / 100
	var fair, gain, bestGain int
	for cost, wins := range v.WinsAtCost {
		gain += wins - v.WinsBefore - slack/2
		if gain > bestGain {
			bestGain = gain
			fair = cost + 1
		}
	}
	if fair == 0 && v.WinsAtCost[0] < v.WinsBefore-slack {
		return -1
	}
	return fair
}
