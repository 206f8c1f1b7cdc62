package arena

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"gamehall/chance"
	"gamehall/internal/match"
	"gamehall/internal/replay"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// maxActions stops a game that users' cards have made endless: the player on turn loses.
const maxActions = 10_000

// A league is a round robin of the card game. One bot alone plays itself.
type league struct {
	Options
	cards *tactics.CardSet
	decks []*tactics.Deck
	// Pairs of indexes: each two bots once, and each two decks both ways round.
	pairings, deals [][2]int
	content         json.RawMessage
}

// Tactics prepares a round robin with two or more decks. Within a pairing the
// bots swap seats every game, and take the next deal of decks every two.
func Tactics(o Options, cards *tactics.CardSet, decks []*tactics.Deck) (*Tournament, error) {
	if _, err := entrants(o.Bots, ai.New); err != nil {
		return nil, err
	}
	l := &league{Options: o, cards: cards, decks: decks, pairings: pairs(len(o.Bots))}
	for _, p := range pairs(len(decks)) {
		l.deals = append(l.deals, p, [2]int{p[1], p[0]})
	}
	var err error
	l.content, err = cards.MarshalJSON()
	return &Tournament{options: o, total: len(l.pairings) * o.Games, newTable: l.newTable, report: l.report}, err
}

func pairs(n int) (all [][2]int) {
	for a := range n {
		for b := a + 1; b < n; b++ {
			all = append(all, [2]int{a, b})
		}
	}
	if n == 1 {
		return [][2]int{{0, 0}}
	}
	return all
}

type cardTable struct {
	*league
	entrants []entrant[ai.Bot]
	state    tactics.State
	// By seat.
	bots, hands [2]int
	outsiders   [2]*outsider
	played      [2][]int // card numbers, each once
	inputs      []string
}

func (l *league) newTable() table {
	bots, _ := entrants(l.Bots, ai.New) // Tactics has checked them
	return &cardTable{league: l, entrants: bots}
}

func (t *cardTable) play(ctx context.Context, game int, into *tally) error {
	round := game % t.Games
	t.bots, t.hands = t.pairings[game/t.Games], t.deals[round/2%len(t.deals)]
	if round%2 == 1 {
		t.bots, t.hands = [2]int{t.bots[1], t.bots[0]}, [2]int{t.hands[1], t.hands[0]}
	}
	seed, s := t.Seed.Branch(uint64(game)), &t.state
	*s = tactics.Start(tactics.Setup{Cards: t.cards, Decks: [2]*tactics.Deck{t.decks[t.hands[0]], t.decks[t.hands[1]]}}, seed)
	t.played, t.inputs = [2][]int{t.played[0][:0], t.played[1][:0]}, t.inputs[:0]
	for i, bot := range t.bots {
		t.outsiders[i] = t.entrants[bot].start(ctx, t.Timeout)
	}
	defer t.outsiders[0].stop()
	defer t.outsiders[1].stop()

	for seq := 0; !s.Over(); seq++ {
		seat := s.Turn()
		action, fault := t.decide(seed, seq)
		if err := ctx.Err(); err != nil {
			return err
		}
		if fault != nil {
			action = tactics.Action{Verb: tactics.Concede}
			into.forfeited.add(t.bots[seat.Index()], 1)
			into.note(Forfeit{game + 1, t.Bots[t.bots[seat.Index()]], fault.Error()})
		}
		t.remember(seat, action)
		if err := s.Apply(seat, action); err != nil {
			return fmt.Errorf("game %d: %v: %w", game+1, action, err)
		}
		into.steps++
	}
	t.score(into)
	if t.Replays == "" {
		return nil
	}
	return t.saveReplay(game, seed)
}

// decide returns a legal action, or why the bot on turn forfeits.
func (t *cardTable) decide(seed chance.Seed, seq int) (action tactics.Action, fault error) {
	seat := t.state.Turn()
	known := t.state.KnownTo(seat)
	if seq >= maxActions {
		return action, fmt.Errorf("it was on turn when the game passed the limit of %d actions", maxActions)
	}
	outside := t.outsiders[seat.Index()]
	if outside == nil {
		return t.entrants[t.bots[seat.Index()]].builtIn.Choose(known, ai.Dice(seed, seat, seq)), nil
	}
	answer, fault := outside.ask(question{match.TacticsGame, int(seat), known.View()})
	if fault != nil {
		return action, fault
	}
	if action, fault = tactics.ParseAction(answer); fault == nil {
		fault = known.Check(action)
	}
	if fault != nil {
		return action, illegal(answer, fault)
	}
	return action, nil
}

func (t *cardTable) remember(seat tactics.Seat, action tactics.Action) {
	if action.Verb == tactics.Play {
		played := &t.played[seat.Index()]
		if card := t.state.CardInHand(seat, int(action.Slot)).Number(); !slices.Contains(*played, card) {
			*played = append(*played, card)
		}
	}
	if t.Replays != "" {
		t.inputs = append(t.inputs, replay.Input(int(seat), action.String()))
	}
}

func (t *cardTable) score(into *tally) {
	winner, loser := t.state.Winner().Index(), t.state.Winner().Opponent().Index()
	into.botWins.add(t.bots[winner]*len(t.Bots)+t.bots[loser], 1)
	into.deckWins.add(t.hands[winner]*len(t.decks)+t.hands[loser], 1)
	for seat, cards := range t.played {
		for _, card := range cards {
			if into.cardGames.add(card, 1); seat == winner {
				into.cardWins.add(card, 1)
			}
		}
	}
}

func (t *cardTable) saveReplay(game int, seed chance.Seed) error {
	names := [2]string{playerName(t.Bots[t.bots[0]]), playerName(t.Bots[t.bots[1]])}
	options, err := json.Marshal(match.TacticsOptions{Decks: [2]string{t.decks[t.hands[0]].ID, t.decks[t.hands[1]].ID}, Opponent: names[1]})
	if err != nil {
		return err
	}
	file := replay.New(match.TacticsGame, tactics.RulesVersion, seed)
	file.Names, file.Options, file.Content, file.Inputs = names, options, t.content, t.inputs
	file.Result = json.RawMessage(match.TacticsResult(&t.state).Text)
	return t.save(game, file)
}

func (l *league) report(sums *tally) *Report {
	r := new(Report)
	wins := square(sums.botWins, len(l.Bots))
	for bot, rating := range ratings(wins) {
		won, lost := record(wins, bot)
		standing := Standing{Name: l.Bots[bot], Rate: rateOf(won, lost), Forfeits: sums.forfeited.of(bot)}
		if len(l.Bots) > 1 {
			standing.Rating = &rating
		}
		r.Bots = append(r.Bots, standing)
	}
	wins = square(sums.deckWins, len(l.decks))
	for a, deck := range l.decks {
		for b, against := range l.decks {
			if a != b {
				r.Decks = append(r.Decks, Matchup{deck.ID, against.ID, rateOf(wins[a][b], wins[b][a])})
			}
		}
	}
	for _, c := range l.cards.Cards() {
		if games, won := sums.cardGames.of(c.Number()), sums.cardWins.of(c.Number()); games > 0 {
			r.Cards = append(r.Cards, CardRate{c.ID, rateOf(won, games-won)})
		}
	}
	slices.SortStableFunc(r.Cards, func(a, b CardRate) int { return cmp.Compare(b.WinRate, a.WinRate) })
	return r
}
