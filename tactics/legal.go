package tactics

// Legal appends the actions open to the player on turn, [End] last, and returns
// the longer slice. Once the game is over there are none. It may write anywhere
// in the slice's spare capacity.
func (s *State) Legal(actions []Action) []Action {
	if s.Over() {
		return actions
	}
	if s.placesLeft > 0 {
		actions = every.place.appendTo(actions, s.Places())
		return append(actions, Action{Verb: End})
	}
	f := s.fieldOf(s.turn)
	mine := s.Side(s.turn)
	provoked := f.provokers.Neighbours()
	for from := range (mine & s.mobile &^ provoked).All() {
		actions = every.move[from].appendTo(actions, f.reach(from, s.units[from].keywords))
	}
	inRange := s.archers | f.enemies.Neighbours()
	for from := range (mine & s.armed & inRange).All() {
		if u := &s.units[from]; u.attack > 0 {
			actions = every.attack[from].appendTo(actions, f.attacks(from, u.keywords))
		}
	}
	p := s.player(s.turn)
	for i, card := range p.hand[:p.handCount] {
		if c := &s.cards.cards[card]; c.Cost <= int(p.mana) {
			actions = every.play[i].appendTo(actions, s.Targets(c))
		}
	}
	return append(actions, Action{Verb: End})
}

// Check returns nil if a seat may take an action now, and else a [*Refusal].
func (s *State) Check(seat Seat, a Action) error {
	if s.allows(seat, a) {
		return nil
	}
	return s.explain(seat, a)
}

func (s *State) allows(seat Seat, a Action) bool {
	switch {
	case s.Over() || a.To >= TileCount || a.From >= TileCount:
		return false
	case a.Verb == Concede:
		return seat == Player1 || seat == Player2
	case seat != s.turn:
		return false
	case a.Verb == End:
		return true
	case s.placesLeft > 0:
		return a.Verb == Place && s.Places().Has(a.To)
	case a.Verb == Move:
		return s.Moves(a.From).Has(a.To)
	case a.Verb == Attack:
		return s.Attacks(a.From).Has(a.To)
	case a.Verb == Play:
		c := s.CardInHand(seat, int(a.Slot))
		return c != nil && c.Cost <= s.Mana(seat) && s.Targets(c).Has(a.To)
	default:
		return false
	}
}
