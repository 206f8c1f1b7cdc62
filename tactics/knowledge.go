package tactics

import (
	"slices"

	"gamehall/chance"
)

// Knowledge is what one seat knows of a game: everything public, and its own
// hand. Nothing it returns depends on the other hand, the order of a deck or
// the dice. It reads the state it came from, so it follows that state's changes.
type Knowledge struct {
	state *State
	seat  Seat
}

// KnownTo returns a seat's knowledge. [Nobody] knows what a spectator does.
func (s *State) KnownTo(seat Seat) Knowledge { return Knowledge{s, seat} }

// Seat returns whose knowledge this is.
func (k Knowledge) Seat() Seat { return k.seat }

// Board returns the units in play.
func (k Knowledge) Board() *Board { return &k.state.Board }

// OnTurn reports whether the seat has something to do.
func (k Knowledge) OnTurn() bool { return k.seat == k.state.turn && !k.state.Over() }

// Legal is [State.Legal] for a seat that is on turn, and else appends nothing.
func (k Knowledge) Legal(actions []Action) []Action {
	if !k.OnTurn() {
		return actions
	}
	return k.state.Legal(actions)
}

// Check is [State.Check] for the seat.
func (k Knowledge) Check(a Action) error { return k.state.Check(k.seat, a) }

// Placing is [State.Placing].
func (k Knowledge) Placing() (spell *Card, left int) { return k.state.Placing() }

// Places is [State.Places].
func (k Knowledge) Places() Tiles { return k.state.Places() }

// Result returns who won and how, or [Nobody] and [NotEnded] while the game goes on.
func (k Knowledge) Result() (Seat, Ending) { return k.state.winner, k.state.ending }

// Hand returns the seat's own cards.
func (k Knowledge) Hand() []*Card {
	if k.seat == Nobody {
		return nil
	}
	hand := make([]*Card, k.state.HandCount(k.seat))
	for i := range hand {
		hand[i] = k.state.CardInHand(k.seat, i+1)
	}
	return hand
}

// Sample returns a whole state that agrees with all the seat knows, with the
// rest dealt afresh by the dice. Search on this.
func (k Knowledge) Sample(dice *chance.Dice) State {
	s := *k.state
	s.dice = dice.Seed().Dice()
	for _, seat := range Seats {
		p := s.player(seat)
		var store [len(p.played)]cardIndex
		var unseen []cardIndex
		if seat == k.seat {
			// A player has seen every card that left their deck.
			unseen = append(store[:0], p.deck[:p.deckCount]...)
			slices.Sort(unseen)
		} else {
			unseen = p.unplayed(store[:0])
		}
		chance.Shuffle(dice, unseen)
		p.deck = [MaxDeck]cardIndex{}
		copy(p.deck[:p.deckCount], unseen)
		if seat != k.seat {
			p.hand = [HandSize]cardIndex{}
			known := copy(p.hand[:], p.added[:p.addedCount])
			copy(p.hand[known:p.handCount], unseen[p.deckCount:])
		}
	}
	return s
}

// unplayed appends the cards of the deck list that have not been played.
func (p *player) unplayed(cards []cardIndex) []cardIndex {
	cards = append(cards, p.list.sorted...)
	for _, c := range p.played[:p.plays] {
		i, _ := slices.BinarySearch(cards, c)
		cards = slices.Delete(cards, i, i+1)
	}
	return cards
}

// RandomAction returns one of the seat's legal actions, each as likely as any other. A seat that has none gets [End].
func (k Knowledge) RandomAction(dice *chance.Dice) Action {
	if !k.OnTurn() {
		return Action{Verb: End}
	}
	return k.state.randomAction(dice)
}
