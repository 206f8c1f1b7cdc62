package tactics

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gamehall/chance"
	"gamehall/source"
)

// A FullView is a [View] from which [State.Rebuild] has nothing to guess but the dice.
type FullView struct {
	View
	Position json.RawMessage `json:"position,omitempty"`
}

// FullView is for a game that is still going. It has every secret but the dice.
func (s *State) FullView() FullView { return FullView{s.KnownTo(s.turn).View(), s.Position()} }

// Rebuild returns a state that agrees with a [View] or a [FullView] in JSON, so that a bot can search.
// It has the cards of s, and the seed deals whatever the view hides.
//
// A view does not say which of a unit's bonuses end with the turn, nor whether it has
// attacked or only just arrived. Those are kept from s if it has the same unit in the same turn, as
// it does when a bot has played its own last action on it. Otherwise every bonus lasts.
func (s *State) Rebuild(view []byte, seed chance.Seed) (State, error) {
	var v FullView
	if err := json.Unmarshal(view, &v); err != nil {
		return State{}, fmt.Errorf("this is not a view of the card game: %w", err)
	}
	if v.Status != "playing" {
		return State{}, fmt.Errorf("the view must be of a game that is still going, but its status is %.40q", v.Status)
	}
	// The reader of positions already knows what a sound game is.
	position, err := s.positionOf(&v, seed)
	if err != nil {
		return State{}, err
	}
	r, problems := ParsePosition("view", position, s.cards, seed)
	if r == nil {
		return State{}, fmt.Errorf("the view does not fit these cards: %.300s", messagesOf(problems))
	}
	r.rules = s.rules
	for i := range r.players {
		r.players[i].list.ID = v.Players[i].DeckID
	}
	r.arrivals = 0
	for _, u := range v.Units {
		if u.ID <= r.arrivals {
			return State{}, errors.New("the view's units are not in order of id")
		}
		r.units[u.At].id = u.ID
		r.arrivals = u.ID
	}
	if len(v.Legal) > 0 && !slices.Equal(v.Legal, r.Legal(nil)) {
		return State{}, errors.New("the view does not fit these cards: they allow other actions")
	}
	return *r, nil
}

// messagesOf leaves out the problems' places, which are in a file that the user never sees.
func messagesOf(problems source.Problems) string {
	var messages []string
	for _, p := range problems {
		if !slices.Contains(messages, p.Message) {
			messages = append(messages, p.Message)
		}
	}
	return strings.Join(messages, "; ")
}

// positionOf writes a view as a position file.
func (s *State) positionOf(v *FullView, seed chance.Seed) ([]byte, error) {
	if v.Position != nil {
		return v.Position, nil
	}
	file := writtenPosition{Turn: v.Turn, Round: v.Round}
	dice := seed.Branch(1).Dice() // apart from the game's own
	for i, p := range v.Players {
		var err error
		file.Players[i], err = deal(p, &dice)
		if err != nil {
			return nil, fmt.Errorf("player %d: %w", i+1, err)
		}
	}
	if v.Placing != nil {
		file.Placing = &writtenPlacing{PlacingView: *v.Placing}
	}
	for _, u := range v.Units {
		if v.Placing != nil && u.Card == v.Placing.Card && u.Owner == v.Turn {
			file.Placing.At = &u.At // the last to arrive is the one that chooses
		}
		if s.turn == v.Turn && s.Round() == v.Round && s.occupied().Has(u.At) && s.UnitAt(u.At) == u {
			file.Units = append(file.Units, s.written(u))
		} else {
			file.Units = append(file.Units, s.guessUnit(u, v.Turn))
		}
	}
	return json.Marshal(file)
}

// deal shares the cards that have not been seen among a player's deck and any hidden hand.
func deal(p PlayerView, dice *chance.Dice) (writtenPlayer, error) {
	if len(p.DeckList) > MaxDeck+HandSize {
		return writtenPlayer{}, fmt.Errorf("its deck list has %d cards, which is too many", len(p.DeckList))
	}
	hand := p.Hand
	if hand == nil {
		hand = p.Added
	}
	unseen := without(p.DeckList, slices.Concat(p.Played, without(slices.Clone(hand), p.Added)))
	chance.Shuffle(dice, unseen)
	hidden := p.HandCount - len(hand)
	if hidden < 0 || hidden > len(unseen) || p.DeckCount < 0 || p.DeckCount > len(unseen)-hidden {
		return writtenPlayer{}, errors.New("its hand and deck do not add up to its deck list")
	}
	rest := unseen[hidden:]
	return writtenPlayer{
		Mana: p.Mana, Played: p.Played, Added: p.Added,
		Hand: append(append([]string{}, hand...), unseen[:hidden]...),
		Deck: append([]string{}, rest[:p.DeckCount]...),
		Lost: rest[p.DeckCount:],
	}, nil
}

// guessUnit returns the simplest unit that looks like one in a view.
func (s *State) guessUnit(u Unit, turn Seat) writtenUnit {
	w := writtenUnit{
		At: u.At, Owner: u.Owner, Card: u.Card, Attack: u.Attack, Health: u.Health, MaxHealth: u.MaxHealth,
		Keywords: u.Keywords, Artifact: u.Artifact, Charges: u.Charges, Stunned: u.Stunned, Dispelled: u.Dispelled,
	}
	if giver, found := s.cards.index[u.Artifact]; found {
		if given := s.cards.artifactsOf(giver); len(given) > 0 {
			weapon := int(s.cards.artifacts[given[0]].attack)
			w.Attack = max(u.Attack-weapon, 0)
			w.TurnAttack = int8(min(u.Attack-weapon, 0)) // a unit can show less than its weapon only for a turn
		}
	}
	if u.Owner != turn {
		return w
	}
	w.Moved = u.MovesLeft == 0
	switch {
	case u.AttacksLeft == 0:
		w.Attacks = 2
	case u.AttacksLeft == 1 && u.Keywords.Has(TwoAttacks):
		w.Attacks = 1
	}
	if u.Stunned && u.AttacksLeft > 0 {
		w.Stunned = false
		w.StunnedNext = true
	}
	return w
}
