package tactics

import (
	"slices"

	"gamehall/chance"
)

// HandSize is the most cards that a hand holds.
const HandSize = 6

const openingHand = 3

// A State is one moment of a game, secrets included. Copy it by assignment.
type State struct {
	Board
	dice    chance.Dice
	players [2]player
	work    int64 // see State.Work
	round   int32
	actions int32 // in this turn
	winner  Seat
	ending  Ending
	// A spell that is cast several times over is still to be placed this often.
	placesLeft int8
	placing    cardIndex
	// chooser is the unit's tile, if it is an Opening Gambit that waits for its target.
	chooser Tile
}

type player struct {
	list                              *Deck
	mana, handCount, deckCount, plays int8
	hand                              [HandSize]cardIndex
	deck                              [MaxDeck]cardIndex // the top card is last
	played                            [MaxDeck + HandSize]cardIndex
	// added are the cards in the hand that came from effects, and not from the deck. Everyone knows them.
	added      [HandSize]cardIndex
	addedCount int8
}

// A Setup is all that a game needs but a seed.
type Setup struct {
	Cards *CardSet
	// Decks are player 1's and player 2's, from Cards.
	Decks [2]*Deck
	// Unshuffled deals each deck in its listed order.
	Unshuffled bool
}

// NewSetup looks up two decks by id. An empty id means the default for that
// seat: the set's first deck for player 1, and its second for player 2.
func NewSetup(cards *CardSet, deck1, deck2 string) (Setup, error) {
	setup := Setup{Cards: cards}
	for i, id := range [2]string{deck1, deck2} {
		if id == "" && i < len(cards.decks) {
			id = cards.decks[i].ID
		}
		var err error
		setup.Decks[i], err = cards.Deck(id)
		if err != nil {
			return Setup{}, err
		}
	}
	return setup, nil
}

var avatarStarts = [2]Tile{TileAt(1, 2), TileAt(7, 2)}

// Start returns a game at the start of player 1's first turn, under the newest rules.
func Start(setup Setup, seed chance.Seed) State { return start(RulesVersion, setup, seed) }

func start(rules uint8, setup Setup, seed chance.Seed) State {
	s := State{Board: Board{cards: setup.Cards, rules: rules, turn: Player1}, dice: seed.Dice(), round: 1}
	for i, seat := range Seats {
		p := &s.players[i]
		p.list = setup.Decks[i]
		p.stack(p.list.order)
		if !setup.Unshuffled {
			chance.Shuffle(&s.dice, p.deck[:p.deckCount])
		}
		for range openingHand {
			p.take(p.drawTop())
		}
		s.arrive(p.list.avatar, seat, avatarStarts[i])
	}
	s.players[0].mana = s.roundsMana()
	return s
}

func (s *State) player(seat Seat) *player { return &s.players[seat.Index()] }

func (s *State) roundsMana() int8 { return int8(min(s.round+1, MaxMana)) }

// stack makes the deck the given cards, top first.
func (p *player) stack(cards []cardIndex) {
	p.deckCount = int8(copy(p.deck[:], cards))
	slices.Reverse(p.deck[:p.deckCount])
}

func (p *player) drawTop() cardIndex {
	p.deckCount--
	return p.deck[p.deckCount]
}

func (p *player) take(c cardIndex) {
	p.hand[p.handCount] = c
	p.handCount++
}

// spend moves a card from the hand to the played pile; later cards shift left.
func (p *player) spend(i int) cardIndex {
	c := p.hand[i]
	copy(p.hand[i:], p.hand[i+1:])
	p.handCount--
	// Of two like cards the added one counts as played, or the choice would tell of the other.
	if i := slices.Index(p.added[:p.addedCount], c); i >= 0 {
		copy(p.added[i:], p.added[i+1:])
		p.addedCount--
		return c
	}
	p.played[p.plays] = c
	p.plays++
	return c
}

// Over reports whether the game has ended.
func (s *State) Over() bool { return s.ending != NotEnded }

// Winner returns who won, or [Nobody] while the game goes on or if it was stopped with no winner.
func (s *State) Winner() Seat { return s.winner }

// Ending returns how the game was decided.
func (s *State) Ending() Ending { return s.ending }

// Round returns the round, from 1.
func (s *State) Round() int { return int(s.round) }

// ActionsThisTurn returns how many actions the player on turn has taken in it.
func (s *State) ActionsThisTurn() int { return int(s.actions) }

// Work returns how much the cards have made the rules do so far: about one for each tile
// that an effect or a trigger has looked at. A whole game with the built-in cards takes a
// few hundred. It is the same on every machine, so a search can be given a budget of it.
func (s *State) Work() int64 { return s.work }

// NeededLuckSince reports whether a die has been rolled, or a card drawn, since an earlier state of the same game.
func (s *State) NeededLuckSince(earlier *State) bool {
	return s.dice != earlier.dice || s.DeckCount(Player1) != earlier.DeckCount(Player1) || s.DeckCount(Player2) != earlier.DeckCount(Player2)
}

// Mana returns what a player has left to spend.
func (s *State) Mana(seat Seat) int { return int(s.player(seat).mana) }

// HandCount returns how many cards a player holds.
func (s *State) HandCount(seat Seat) int { return int(s.player(seat).handCount) }

// DeckCount returns how many cards a player has yet to draw.
func (s *State) DeckCount(seat Seat) int { return int(s.player(seat).deckCount) }

// CardInHand returns the card in a player's slot, counted from 1, or nil.
func (s *State) CardInHand(seat Seat, slot int) *Card {
	if p := s.player(seat); 1 <= slot && slot <= int(p.handCount) {
		return &s.cards.cards[p.hand[slot-1]]
	}
	return nil
}

// Placing returns the card that waits for [Place] actions and how many are left, or nil.
// It is a spell that is cast several times over, or a creature whose Opening Gambit takes a target.
func (s *State) Placing() (spell *Card, left int) {
	if s.placesLeft == 0 {
		return nil, 0
	}
	return &s.cards.cards[s.placing], int(s.placesLeft)
}

// Places returns the tiles that a [Place] action may choose now.
func (s *State) Places() Tiles {
	card, _ := s.Placing()
	if card == nil {
		return 0
	}
	return s.choosable(&card.choice, s.choosersOrigin())
}

// choosersOrigin is what a waiting choice is measured from.
func (s *State) choosersOrigin() *origin {
	chooser := referent{at: s.chooser}
	return &origin{owner: s.turn, self: chooser, other: chooser}
}
