package tactics

import "slices"

// Legal appends the actions open to the player on turn, [End] last, and returns
// the longer slice. Once the game is over there are none.
func (s *State) Legal(actions []Action) []Action {
	if s.Over() {
		return actions
	}
	if spell, _ := s.Placing(); spell != nil {
		return append(appendEach(actions, &fans.place, s.Targets(spell)), Action{Verb: End})
	}
	f := s.fieldOf(s.turn)
	for mine := s.Side(s.turn); mine != 0; mine &= mine - 1 {
		from := mine.first()
		u := &s.units[from]
		if u.mayMove() && f.provokersOf(from) == 0 {
			actions = appendEach(actions, &fans.move[from], f.reach(from, u.keywords))
		}
		if targets := f.attacks(from, u.keywords); targets != 0 && u.mayAttack() {
			actions = appendEach(actions, &fans.attack[from], targets)
		}
	}
	p := s.player(s.turn)
	for i, card := range p.hand[:p.handCount] {
		if c := &s.cards.cards[card]; c.Cost <= int(p.mana) {
			actions = appendEach(actions, &fans.play[i], s.Targets(c))
		}
	}
	return append(actions, Action{Verb: End})
}

// A fan is one action for every tile that it could be aimed at. Copying
// from it is quicker than building each action afresh.
type fan [64]Action

func fanOf(a Action) (f fan) {
	for a.To = range Tile(TileCount) {
		f[a.To] = a
	}
	return f
}

var fans = func() (all struct {
	move, attack [TileCount]fan
	play         [HandSize]fan
	place        fan
}) {
	for from := range Tile(TileCount) {
		all.move[from], all.attack[from] = fanOf(Action{Verb: Move, From: from}), fanOf(Action{Verb: Attack, From: from})
	}
	for i := range all.play {
		all.play[i] = fanOf(Action{Verb: Play, Slot: uint8(i + 1)})
	}
	all.place = fanOf(Action{Verb: Place})
	return all
}()

func appendEach(actions []Action, f *fan, to Tiles) []Action {
	start, count := len(actions), to.Count()
	actions = slices.Grow(actions, count)[:start+count]
	added := actions[start:]
	for i := range added {
		added[i] = f[to.first()&63]
		to &= to - 1
	}
	return actions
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
		return a.Verb == Place && s.Targets(&s.cards.cards[s.placing]).Has(a.To)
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
