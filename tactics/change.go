package tactics

// This file has the effects that change what a unit is, or where.

func (r *resolver) buff(e *Effect, at Tile) {
	u := &r.units[at]
	was := *u
	if e.Until == UntilTurnEnd {
		u.turnAttack = min(max(u.turnAttack+int8(e.Attack), -2*MaxStat), MaxStat)
		r.expiring = true
	} else {
		u.lastingAttack = min(max(u.lastingAttack+int8(e.Attack), 0), MaxStat)
	}
	r.updateAttack(u)
	u.health = min(max(u.health+int8(e.Health), 0), MaxStat)
	u.maxHealth = min(max(u.maxHealth+int8(e.Health), 0), MaxStat)
	r.record(func() Event { return Buffed{r.UnitAt(at), int(u.attack - was.attack), int(u.health - was.health)} })
	if u.health == 0 {
		r.kill(at, true)
	}
}

// changeWeapon brings a unit's attack up to date, after an artifact has come or gone.
func (r *resolver) changeWeapon(at Tile) {
	u := &r.units[at]
	was := u.attack
	r.updateAttack(u)
	if u.attack != was {
		r.record(func() Event { return Buffed{r.UnitAt(at), int(u.attack - was), 0} })
	}
}

func (r *resolver) grant(e *Effect, at Tile) {
	u := &r.units[at]
	if e.Until == UntilTurnEnd {
		u.turnKeywords |= e.Keywords &^ u.keywords
		r.expiring = true
	} else {
		u.turnKeywords &^= e.Keywords
	}
	u.keywords |= e.Keywords
	r.index(at)
	r.record(func() Event { return Granted{r.UnitAt(at), e.Keywords} })
}

// expire takes from every unit what it had only for this turn.
func (r *resolver) expire() {
	r.expiring = false
	for at := range r.occupied().All() {
		u := &r.units[at]
		if u.turnAttack == 0 && u.turnKeywords == 0 {
			continue
		}
		u.keywords &^= u.turnKeywords
		u.turnKeywords = 0
		u.turnAttack = 0
		r.updateAttack(u)
		r.reindex(at)
		r.record(func() Event { return Expired{r.UnitAt(at)} })
	}
}

func (r *resolver) dispel(at Tile) {
	u := &r.units[at]
	card := r.CardAt(at)
	damage := u.maxHealth - u.health
	*u = unit{
		id: u.id, card: u.card, marks: u.marks, dispelled: true,
		attack: int8(card.Attack), lastingAttack: int8(card.Attack),
		health: max(int8(card.Health)-damage, 1), maxHealth: int8(card.Health),
	}
	r.reindex(at)
	r.record(func() Event { return Dispelled{r.UnitAt(at)} })
}

// transform leaves an avatar as it is, because a player must have one.
func (r *resolver) transform(card cardIndex, at Tile) {
	owner := r.Owner(at)
	if at == r.Avatar(owner) {
		return
	}
	was := r.UnitAt(at)
	r.remove(at)
	r.arrive(card, owner, at)
	r.mark(at, justArrived)
	r.record(func() Event { return Transformed{r.UnitAt(at), was} })
}

// teleport spends nothing of the unit's turn. Whatever was aimed at the unit follows it.
func (r *resolver) teleport(target *Target, cause *origin, from Tile) {
	tiles := r.pick(target, *cause, ^r.occupied())
	if tiles == 0 {
		return
	}
	to := tiles.first()
	owner := r.Owner(from)
	r.units[to] = r.units[from]
	r.remove(from)
	r.sides[owner.Index()] |= to.only()
	if r.Avatar(owner) == from {
		r.avatars[owner.Index()] = to
	}
	r.index(to)
	cause.follow(from, to)
	r.work += int64(r.queue.follow(from, to))
	r.record(func() Event { return Teleported{r.UnitAt(to), from} })
}
