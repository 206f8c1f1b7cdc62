package tactics

// This file has the effects that change what a unit is, or where.

func (r *resolver) buff(e *Effect, at Tile) {
	u := &r.units[at]
	was := *u
	if r.rules >= 3 {
		r.changeAttack(u, int8(e.Attack), e.Until == UntilTurnEnd)
	} else {
		r.changeAttackBefore3(u, int8(e.Attack), e.Until == UntilTurnEnd)
	}
	u.health = withinLimits(u.health + int8(e.Health))
	u.maxHealth = withinLimits(u.maxHealth + int8(e.Health))
	r.record(func() Event { return Buffed{r.UnitAt(at), int(u.attack - was.attack), int(u.health - was.health)} })
	if u.health == 0 {
		r.kill(at, true)
	}
}

// changeAttack changes the attack that a unit shows by just the amount, within its limits.
// A lasting change also changes what the unit will show after this turn.
func (r *resolver) changeAttack(u *unit, amount int8, forThisTurn bool) {
	weapon := r.weaponOf(u)
	if !forThisTurn {
		u.lastingAttack = min(max(u.lastingAttack+amount, -weapon), MaxStat)
	}
	u.attack = withinLimits(u.attack + amount)
	u.turnAttack = u.attack - u.lastingAttack - weapon
	if u.attack == MaxStat {
		u.turnAttack = max(u.turnAttack, 0) // attack that is over the limit is not lost
	}
	r.expiring = r.expiring || u.turnAttack != 0
}

// changeAttackBefore3 changes only one part of the attack, so the others can hide the change.
func (r *resolver) changeAttackBefore3(u *unit, amount int8, forThisTurn bool) {
	if forThisTurn {
		u.turnAttack = min(max(u.turnAttack+amount, -2*MaxStat), MaxStat)
		r.expiring = true
	} else {
		u.lastingAttack = withinLimits(u.lastingAttack + amount)
	}
	r.updateAttack(u)
}

func (r *resolver) equip(e *Effect, at Tile) {
	u := &r.units[at]
	u.artifact = e.artifact
	u.charges = int8(e.Charges)
	u.artifactFromSpell = r.mustNotHear(r.cards.artifacts[e.artifact].triggers)
	r.index(at)
	r.record(func() Event { return Equipped{r.UnitAt(at)} })
	r.changeWeapon(at)
}

// changeWeapon brings a unit's attack up to date, after an artifact has come or gone.
func (r *resolver) changeWeapon(at Tile) {
	u := &r.units[at]
	was := u.attack
	u.lastingAttack = max(u.lastingAttack, 0) // what was taken from the old weapon goes with it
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
func (r *resolver) transform(card cardIndex, cause *origin, at Tile) {
	owner := r.Owner(at)
	if at == r.Avatar(owner) {
		return
	}
	was := r.UnitAt(at)
	r.remove(at)
	r.bring(card, owner, at)
	cause.become(was.ID, r.units[at].id)
	r.record(func() Event { return Transformed{r.UnitAt(at), was} })
}

// teleport spends nothing of the unit's turn. Whatever was aimed at the unit follows it.
func (r *resolver) teleport(target *Target, cause *origin, from Tile) {
	tiles := r.pick(target, cause, ^r.occupied())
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
	cause.follow(r.units[to].id, from, to)
	r.work += int64(r.queue.follow(r.units[to].id, from, to))
	r.record(func() Event { return Teleported{r.UnitAt(to), from} })
}
