package tactics

import "math"

// Apply takes an action for a seat. If it returns a [*Refusal], nothing has changed.
func (s *State) Apply(seat Seat, a Action) error { return s.apply(seat, a, nil) }

// Record is [State.Apply], and also returns what happened, in order. The events
// hold secrets until they have been through [SeenBy].
func (s *State) Record(seat Seat, a Action) ([]Event, error) {
	return s.RecordUpTo(math.MaxInt, seat, a)
}

// RecordUpTo is [State.Record] for cards that may be anyone's, one action of which can
// have a third of a million events. It keeps the first few, then any [TriggersDropped] and [Ended].
func (s *State) RecordUpTo(most int, seat Seat, a Action) ([]Event, error) {
	kept := recording{most: most}
	err := s.apply(seat, a, &kept)
	return kept.events, err
}

// A recording is the events of one action.
type recording struct {
	events []Event
	most   int
}

func (s *State) apply(seat Seat, a Action, kept *recording) error {
	if !s.allows(seat, a) {
		return s.explain(seat, a)
	}
	s.actions++
	r := resolver{State: s, kept: kept}
	if a.Verb == Move { // the commonest action, and it triggers nothing
		r.move(a.From, a.To)
		return nil
	}
	r.queue = new(queue)
	switch a.Verb {
	case Attack:
		r.attack(a.From, a.To)
	case Play:
		r.play(int(a.Slot), a.To)
	case Place:
		r.place(a.To)
	case End:
		r.endTurn()
	case Move: // done above
	case Concede:
		r.lose(seat, Conceded)
	}
	if kept != nil {
		kept.most = math.MaxInt // the last two are never left out
	}
	if r.raised > MaxTriggers {
		r.record(func() Event { return TriggersDropped{} })
	}
	if r.Over() {
		r.record(func() Event { return Ended{r.winner, r.ending} })
	}
	return nil
}

// A resolver carries one action through all of its consequences.
type resolver struct {
	*State
	kept *recording
	// Held by value, the queue would force every State onto the heap.
	queue  *queue
	raised int
}

// record takes a function so that nothing is built when nobody listens.
func (r *resolver) record(event func() Event) {
	if r.kept != nil && len(r.kept.events) < r.kept.most {
		r.kept.events = append(r.kept.events, event())
	}
}

func (r *resolver) move(from, to Tile) {
	r.record(func() Event { return Moved{r.UnitAt(from), r.corner(from, to), to} })
	r.relocate(from, to)
}

func (r *resolver) attack(from, to Tile) {
	attacker := &r.units[from]
	defender := &r.units[to]
	attackerID := attacker.id
	defenderID := defender.id
	if attacker.marks&attacked != 0 {
		attacker.marks |= attackedTwice
	}
	r.mark(from, attacker.marks|attacked)
	targets := to.only()
	if attacker.keywords.Has(Frenzy) && from.Neighbours().Has(to) {
		targets = from.Neighbours() & r.Side(r.turn.Opponent())
	}
	r.strike(from, to, false)
	for other := range (targets &^ to.only()).All() {
		if !r.Over() {
			r.strike(from, other, false)
		}
	}
	r.settle()

	// A token may have taken the tile of a unit that died, so compare ids.
	bothStand := attacker.id == attackerID && defender.id == defenderID
	inReach := from.Neighbours().Has(to) || defender.keywords.Has(Ranged)
	if !r.Over() && bothStand && inReach && defender.attack > 0 {
		r.strike(to, from, true)
		r.settle()
	}
}

// strike deals one blow. What it triggers is left waiting.
func (r *resolver) strike(from, to Tile, counter bool) {
	r.record(func() Event { return Struck{r.UnitAt(from), r.UnitAt(to), counter} })
	r.raise(Strikes, from.only(), r.referTo(to))
	r.damage(to, int(r.units[from].attack))
}

func (r *resolver) play(slot int, at Tile) {
	p := r.player(r.turn)
	card := p.spend(slot - 1)
	c := &r.cards.cards[card]
	r.record(func() Event { return Played{r.turn, c, at} })
	r.recordHand(r.turn)
	r.setMana(r.turn, int(p.mana)-c.Cost)
	if c.Kind == SpellCard {
		r.placing = card
		r.placesLeft = int8(c.Times)
		r.cast(at)
		return
	}
	r.summon(card, r.turn, at)
	newcomer := r.arrivals
	r.raise(OpeningGambit, at.only(), noOther)
	r.settle()
	if c.targeted != nil && !r.Over() {
		r.askForTarget(card, newcomer)
	}
}

// askForTarget makes an Opening Gambit wait for its target, if its unit is still there and it has one.
func (r *resolver) askForTarget(card cardIndex, id UnitID) {
	at, isThere := r.find(id)
	if !isThere || r.units[at].dispelled {
		return
	}
	r.placing = card
	r.placesLeft = 1
	r.chooser = at
	if r.Places() == 0 {
		r.stopPlacing()
	}
}

func (r *resolver) stopPlacing() {
	r.placing = 0
	r.placesLeft = 0
	r.chooser = 0
}

func (r *resolver) place(at Tile) {
	gambit := r.cards.cards[r.placing].targeted
	if gambit == nil {
		r.cast(at)
		return
	}
	self := r.referTo(r.chooser)
	r.stopPlacing()
	r.record(func() Event { return Triggered{r.units[self.at].id, self.at, OpeningGambit} })
	r.perform(gambit.Effects, origin{owner: r.turn, self: self, other: self, chosen: r.referTo(at)})
	r.settle()
}

// cast runs the waiting spell's effects once, on a tile.
func (r *resolver) cast(at Tile) {
	spell := &r.cards.cards[r.placing]
	r.record(func() Event { return Cast{r.turn, spell, at} })
	r.perform(spell.Effects, origin{owner: r.turn, self: r.referTo(at), other: r.referTo(at)})
	if r.placesLeft > 1 {
		r.settle()
		if !r.Over() && r.Targets(spell) != 0 {
			r.placesLeft--
			return
		}
	}
	r.finishSpell()
}

func (r *resolver) finishSpell() {
	r.stopPlacing()
	r.raiseSpell()
	r.settle()
}

func (r *resolver) endTurn() {
	if card, _ := r.Placing(); card != nil && card.Kind == SpellCard {
		r.finishSpell()
	}
	r.stopPlacing()
	r.raise(TurnEnd, r.Side(r.turn), noOther)
	r.settle()
	if r.Over() {
		return
	}
	if r.expiring {
		r.expire()
	}
	r.setMana(r.turn, 0)
	r.draw(r.turn)
	if !r.Over() {
		r.beginTurn()
	}
}

func (r *resolver) beginTurn() {
	r.actions = 0
	for at := range r.Side(r.turn).All() {
		u := &r.units[at]
		recovers := u.marks&(frozen|stunned) == frozen
		u.marks &= stunned
		if recovers {
			r.record(func() Event { return Recovered{r.UnitAt(at)} })
		}
	}
	r.turn = r.turn.Opponent()
	if r.turn == Player1 {
		r.round++
	}
	for at := range r.Side(r.turn).All() {
		r.mark(at, r.units[at].marks.atOwnTurn())
	}
	r.record(func() Event { return TurnBegan{r.turn, r.Round()} })
	r.setMana(r.turn, int(r.roundsMana()))
	r.raise(TurnStart, r.Side(r.turn), noOther)
	r.settle()
}

func (r *resolver) lose(seat Seat, how Ending) {
	if seat != Nobody {
		r.winner = seat.Opponent()
	}
	r.ending = how
	r.stopPlacing()
}
