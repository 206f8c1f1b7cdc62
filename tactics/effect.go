package tactics

// perform runs effects in order. Each is one moment.
func (r *resolver) perform(effects []Effect, from origin) {
	for i := range effects {
		e := &effects[i]
		if owner := r.ownerOfGone(e, &from); owner != Nobody {
			r.affect(e, &from, r.Avatar(owner))
		}
		for at := range r.aim(e, &from).All() {
			if r.Over() {
				return
			}
			r.affect(e, &from, at)
		}
		if e.Kind == Summon && e.Target.Where == At {
			from.keepTile(e.Target.Of)
		}
		r.queue.endMoment()
	}
}

// ownerOfGone returns who an effect goes to if it names the owner of a unit that has left the board, and else [Nobody].
func (r *resolver) ownerOfGone(e *Effect, from *origin) Seat {
	if !e.Kind.isForAPlayer() || e.Target.Where != At || e.Target.What != AnyTile || r.Over() {
		return Nobody
	}
	if named := r.anchor(e.Target.Of, from); r.hasGone(named) {
		return named.owner
	}
	return Nobody
}

// aim returns the tiles that an effect acts on.
func (r *resolver) aim(e *Effect, from *origin) Tiles {
	own := r.Avatar(from.owner)
	enemy := r.Avatar(from.owner.Opponent())
	usable := r.occupied()
	switch {
	case e.Kind == Summon:
		usable = ^usable
	case e.Target.Where == At && r.hasGone(r.anchor(e.Target.Of, from)):
		usable = 0 // whoever has its tile now is another unit
	case e.Kind == Transform && r.rules >= 3:
		usable &^= own.only() | enemy.only()
	}
	tiles := r.pick(&e.Target, from, usable)
	if tiles.Has(own) && tiles.Has(enemy) && r.rules >= 2 && e.kills(&r.units[own]) && e.kills(&r.units[enemy]) {
		return own.only()
	}
	return tiles
}

// pick returns the tiles of a target that are usable, or the one of them that it picks.
func (r *resolver) pick(t *Target, from *origin, usable Tiles) Tiles {
	tiles := r.matching(t, from)
	r.work += int64(1 + tiles.Count())
	tiles &= usable
	switch {
	case tiles == 0 || t.Pick == PickAll:
		return tiles
	case t.Pick == PickRandom:
		return tiles.nth(r.dice.Roll(tiles.Count())).only()
	default:
		return tiles.first().only()
	}
}

func (e *Effect) kills(u *unit) bool {
	return e.Kind == Destroy || e.Kind == Damage && e.Amount >= int(u.health) || e.Kind == Buff && -e.Health >= int(u.health)
}

func (r *resolver) affect(e *Effect, from *origin, at Tile) {
	u := &r.units[at]
	switch e.Kind {
	case Damage:
		r.damage(at, e.Amount)
	case Heal:
		amount := min(int8(e.Amount), u.maxHealth-u.health)
		u.health += amount
		r.record(func() Event { return Healed{r.UnitAt(at), int(amount)} })
	case Buff:
		r.buff(e, at)
	case Destroy:
		u.health = 0
		r.kill(at, true)
	case Stun:
		u.marks |= stunned
		r.record(func() Event { return Stunned{r.UnitAt(at)} })
	case Grant:
		r.grant(e, at)
	case Equip:
		r.equip(e, at)
	case Summon:
		r.summon(e.card, from.owner, at)
	case Draw:
		for n := 0; n < e.Amount && !r.Over(); n++ {
			r.draw(r.Owner(at))
		}
	case GainMana:
		// Mana lasts only for a turn, so the other player has none to add to.
		if r.Owner(at) == r.turn {
			r.setMana(r.turn, min(r.Mana(r.turn)+e.Amount, MaxMana))
		}
	case Teleport:
		r.teleport(e.To, from, at)
	case Dispel:
		r.dispel(at)
	case Transform:
		r.transform(e.card, from, at)
	case AddCard:
		r.addCard(e.card, r.Owner(at))
	}
}

func (r *resolver) damage(at Tile, amount int) {
	u := &r.units[at]
	owner := r.Owner(at)
	hadArtifact := u.charges > 0
	u.health = max(u.health-int8(amount), 0)
	if u.health > 0 {
		r.raise(Damaged, at.only(), noOther)
		if at == r.Avatar(owner) {
			r.raise(YourAvatarDamaged, r.Side(owner), r.referTo(at))
		}
		u.charges = max(u.charges-1, 0)
	}
	r.record(func() Event { return Hurt{r.UnitAt(at), amount} })
	if hadArtifact && u.charges == 0 {
		u.artifactFromSpell = false
		r.record(func() Event { return ArtifactSpent{r.UnitAt(at), r.artifactCard(u)} })
		r.changeWeapon(at)
	}
	if u.health == 0 {
		r.kill(at, false)
	}
}

func (r *resolver) kill(at Tile, destroyed bool) {
	r.record(func() Event { return Died{r.UnitAt(at), destroyed} })
	if owner := r.Owner(at); at == r.Avatar(owner) {
		r.lose(owner, AvatarDied) // and it stays on the board
		return
	}
	r.raise(Dies, at.only(), noOther)
	dead := r.referTo(at)
	r.remove(at)
	r.raise(Deathwatch, allTiles, dead)
}

func (r *resolver) summon(card cardIndex, owner Seat, at Tile) {
	newcomer := r.refer(at, owner, r.arrivals+1)
	r.raise(FriendSummoned, r.Side(owner), newcomer)
	r.raise(EnemySummoned, r.Side(owner.Opponent()), newcomer)
	r.bring(card, owner, at)
	r.record(func() Event { return Summoned{r.UnitAt(at)} })
}

// bring puts a new unit on the board in the course of a game.
func (r *resolver) bring(card cardIndex, owner Seat, at Tile) {
	r.arrive(card, owner, at)
	r.mark(at, justArrived)
	r.units[at].fromSpell = r.mustNotHear(r.cards.cards[card].triggers)
}

func (r *resolver) draw(seat Seat) {
	p := r.player(seat)
	if p.deckCount == 0 {
		r.lose(seat, DeckEmpty)
		return
	}
	card := p.drawTop()
	full := p.handCount == HandSize
	r.record(func() Event { return Drew{seat, full} })
	if full {
		r.record(func() Event { return Burned{seat, &r.cards.cards[card]} })
		return
	}
	p.take(card)
	r.recordHand(seat)
}

func (r *resolver) addCard(card cardIndex, seat Seat) {
	p := r.player(seat)
	full := p.handCount == HandSize
	r.record(func() Event { return Added{seat, &r.cards.cards[card], full} })
	if full {
		return
	}
	p.take(card)
	p.added[p.addedCount] = card
	p.addedCount++
	r.recordHand(seat)
}

func (r *resolver) recordHand(seat Seat) {
	r.record(func() Event { return HandChanged{seat, r.KnownTo(seat).Hand()} })
}

func (r *resolver) setMana(seat Seat, mana int) {
	r.player(seat).mana = int8(mana)
	r.record(func() Event { return ManaChanged{seat, mana} })
}
