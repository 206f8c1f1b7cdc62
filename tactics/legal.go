package tactics

import "gamehall/chance"

// A Fan is one action, aimed at each of some tiles in turn.
type Fan struct {
	Action Action
	Tiles  Tiles
}

// UsualFans is room for those of nearly any state, which keeps them off the heap.
const UsualFans = 32

// AppendFans appends all that the player on turn may do, apart from ending the turn. The game must not be over.
func (s *State) AppendFans(fans []Fan) []Fan {
	if s.placesLeft > 0 {
		return append(fans, Fan{Action{Verb: Place}, s.Places()})
	}
	f := s.fieldOf(s.turn)
	mine := s.Side(s.turn)
	provoked := f.provokers.Neighbours()
	for from := range (mine & s.mobile &^ provoked).All() {
		fans = append(fans, Fan{Action{Verb: Move, From: from}, f.reach(from, s.units[from].keywords)})
	}
	inRange := s.archers | f.enemies.Neighbours()
	for from := range (mine & s.armed & inRange).All() {
		if u := &s.units[from]; u.attack > 0 {
			fans = append(fans, Fan{Action{Verb: Attack, From: from}, f.attacks(from, u.keywords)})
		}
	}
	p := s.player(s.turn)
	for i, card := range p.hand[:p.handCount] {
		if c := &s.cards.cards[card]; c.Cost <= int(p.mana) {
			fans = append(fans, Fan{Action{Verb: Play, Slot: uint8(i + 1)}, s.Targets(c)})
		}
	}
	return fans
}

// Legal appends the actions open to the player on turn, [End] last, and returns
// the longer slice. Once the game is over there are none.
func (s *State) Legal(actions []Action) []Action {
	if s.Over() {
		return actions
	}
	for _, f := range s.AppendFans(make([]Fan, 0, UsualFans)) {
		for tiles := f.Tiles; tiles != 0; tiles = tiles.withoutFirst() {
			actions = append(actions, f.Action)
			actions[len(actions)-1].To = tiles.first()
		}
	}
	return append(actions, Action{Verb: End})
}

// randomAction returns one of the [State.Legal] actions, each as likely as any other, without listing them.
func (s *State) randomAction(dice *chance.Dice) Action {
	fans := s.AppendFans(make([]Fan, 0, UsualFans))
	count := 1 // for ending the turn
	for _, f := range fans {
		count += f.Tiles.Count()
	}
	chosen := dice.Roll(count)
	for _, f := range fans {
		if chosen < f.Tiles.Count() {
			f.Action.To = f.Tiles.nth(chosen)
			return f.Action
		}
		chosen -= f.Tiles.Count()
	}
	return Action{Verb: End}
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
