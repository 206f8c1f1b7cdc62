package tactics

// MaxTriggers is the most that one action may set off. The rest are dropped,
// which stops cards that trigger each other without end.
const MaxTriggers = 1000

// noOther stands for the other unit of a trigger that has none.
var noOther = referent{at: TileCount}

// A waiting ability has been triggered and has yet to happen.
type waiting struct {
	ability *Ability
	unit    UnitID
	origin
}

// raise triggers the abilities of the units on some tiles.
func (r *resolver) raise(t Trigger, among Tiles, other referent) {
	if r.triggersInPlay.has(t) { // which is seldom, so most calls end here
		r.raiseAmong(t, among, other)
	}
}

func (r *resolver) raiseAmong(t Trigger, among Tiles, other referent) {
	if r.raised > MaxTriggers {
		return // they would all be dropped
	}
	r.work += int64((among & r.listeners).Count())
	isSpell := spellTriggers.has(t)
	for at := range (among & r.listeners).All() {
		u := &r.units[at]
		w := waiting{unit: u.id, origin: origin{owner: r.Owner(at), self: r.referTo(at), other: other}}
		if other == noOther {
			w.other = w.self
		}
		if t == zeal.Trigger && u.keywords.Has(Zeal) {
			r.enqueue(w, &zeal)
		}
		cardIsDeaf := u.dispelled || isSpell && u.fromSpell
		artifactIsDeaf := u.charges == 0 || isSpell && u.artifactFromSpell
		if c := &r.cards.cards[u.card]; !cardIsDeaf && c.triggers.has(t) {
			r.enqueueAll(w, t, c.Abilities)
		}
		if !artifactIsDeaf && r.cards.artifacts[u.artifact].triggers.has(t) {
			r.enqueueAll(w, t, r.cards.artifacts[u.artifact].abilities)
		}
	}
}

// mustNotHear reports whether a spell is being cast that must not set off some triggers, as it is bringing them.
func (r *resolver) mustNotHear(brought triggerSet) bool {
	return brought&spellTriggers != 0 && r.rules >= 3 && r.placesLeft > 0 && r.cards.cards[r.placing].Kind == SpellCard
}

// raiseSpell triggers the abilities that wait for a spell, and lets those that it brought hear the next.
func (r *resolver) raiseSpell() {
	r.raise(YourSpell, r.Side(r.turn), noOther)
	r.raise(EnemySpell, r.Side(r.turn.Opponent()), noOther)
	for at := range r.listeners.All() {
		r.units[at].fromSpell = false
		r.units[at].artifactFromSpell = false
	}
}

func (r *resolver) enqueueAll(w waiting, t Trigger, abilities []Ability) {
	for i := range abilities {
		if abilities[i].Trigger == t && abilities[i].Target == nil { // one with a target waits for the player
			r.enqueue(w, &abilities[i])
		}
	}
}

func (r *resolver) enqueue(w waiting, a *Ability) {
	r.raised++
	if r.raised <= MaxTriggers {
		w.ability = a
		passed := r.queue.push(w)
		r.work += int64(1 + passed)
	}
}

// settle runs the waiting abilities, and those they trigger, until none is left.
func (r *resolver) settle() {
	r.queue.endMoment()
	for !r.Over() {
		w, ok := r.queue.pop()
		if !ok {
			return
		}
		if w.ability.Trigger == Dies || r.units[w.self.at].id == w.unit {
			r.record(func() Event { return Triggered{w.unit, w.self.at, w.ability.Trigger} })
			r.perform(w.ability.Effects, w.origin)
		}
	}
}

// A queue holds waiting abilities, first in, first out. Those of one moment
// stand in the order that their units arrived on the board.
type queue struct {
	head, moment, size int
	// The usual few live on the stack; only a long chain needs the heap.
	few  [12]waiting
	rest []waiting
}

func (q *queue) at(i int) *waiting {
	if i < len(q.few) {
		return &q.few[i]
	}
	return &q.rest[i-len(q.few)]
}

// push returns how many waiting abilities the new one was put ahead of.
func (q *queue) push(w waiting) (passed int) {
	i := q.size
	q.size++
	if q.size > len(q.few)+len(q.rest) {
		q.rest = append(q.rest, waiting{})
	}
	for ; i > q.moment && q.at(i-1).unit > w.unit; i-- {
		*q.at(i) = *q.at(i - 1)
		passed++
	}
	*q.at(i) = w
	return passed
}

// follow keeps the waiting abilities on a unit that has been teleported.
func (q *queue) follow(id UnitID, from, to Tile) (looked int) {
	for i := q.head; i < q.size; i++ {
		w := q.at(i)
		before := w.origin
		w.follow(id, from, to)
		// Where a unit died stays the same place, whoever has stood there since.
		switch w.ability.Trigger {
		case Dies:
			w.origin = before
		case Deathwatch:
			w.other = before.other
		default:
		}
	}
	return q.size - q.head
}

// endMoment makes whatever is pushed next wait behind all that is here.
func (q *queue) endMoment() { q.moment = q.size }

func (q *queue) pop() (w waiting, ok bool) {
	if q.head == q.size {
		return w, false
	}
	w = *q.at(q.head)
	q.head++
	if q.head == q.size {
		q.head = 0
		q.moment = 0
		q.size = 0
	}
	return w, true
}
