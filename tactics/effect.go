package tactics

// perform runs effects in order. Each is one moment.
func (r *resolver) perform(effects []Effect, from origin) {
	for i := range effects {
		e := &effects[i]
		for at := range r.aim(e, from).All() {
			if r.Over() {
				return
			}
			r.affect(e, from.owner, at)
		}
		r.queue.endMoment()
	}
}

// aim returns the tiles that an effect acts on.
func (r *resolver) aim(e *Effect, from origin) Tiles {
	tiles := r.matching(&e.Target, from)
	r.work += int64(1 + tiles.Count())
	if e.Kind == Summon {
		tiles &^= r.occupied()
	} else {
		tiles &= r.occupied()
	}
	switch {
	case tiles == 0 || e.Target.Pick == PickAll:
		return tiles
	case e.Target.Pick == PickRandom:
		return tiles.nth(r.dice.Roll(tiles.Count())).only()
	default:
		return tiles.first().only()
	}
}

func (r *resolver) affect(e *Effect, owner Seat, at Tile) {
	u := &r.units[at]
	switch e.Kind {
	case Damage:
		r.damage(at, e.Amount)
	case Heal:
		amount := min(int8(e.Amount), u.maxHealth-u.health)
		u.health += amount
		r.record(func() Event { return Healed{r.UnitAt(at), int(amount)} })
	case Buff:
		r.buff(at, int8(e.Attack), int8(e.Health))
	case Destroy:
		u.health = 0
		r.kill(at, true)
	case Stun:
		u.marks |= stunned
		r.record(func() Event { return Stunned{r.UnitAt(at)} })
	case Grant:
		u.keywords |= e.Keywords
		r.index(at)
		r.record(func() Event { return Granted{r.UnitAt(at), e.Keywords} })
	case Equip:
		u.artifact = e.artifact
		u.charges = int8(e.Charges)
		r.index(at)
		r.record(func() Event { return Equipped{r.UnitAt(at)} })
	case Summon:
		r.summon(e.card, owner, at)
	case Draw:
		for n := 0; n < e.Amount && !r.Over(); n++ {
			r.draw(r.Owner(at))
		}
	case GainMana:
		// Mana lasts only for a turn, so the other player has none to add to.
		if r.Owner(at) == r.turn {
			r.setMana(r.turn, min(r.Mana(r.turn)+e.Amount, MaxMana))
		}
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
			r.raise(YourAvatarDamaged, r.Side(owner), at)
		}
		u.charges = max(u.charges-1, 0)
	}
	r.record(func() Event { return Hurt{r.UnitAt(at), amount} })
	if hadArtifact && u.charges == 0 {
		r.record(func() Event { return ArtifactSpent{r.UnitAt(at), r.artifactCard(u)} })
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
	r.remove(at)
	r.raise(Deathwatch, allTiles, at)
}

func (r *resolver) buff(at Tile, attack, health int8) {
	u := &r.units[at]
	was := *u
	u.attack = min(max(u.attack+attack, 0), MaxStat)
	u.health = min(u.health+health, MaxStat)
	u.maxHealth = min(u.maxHealth+health, MaxStat)
	r.record(func() Event { return Buffed{r.UnitAt(at), int(u.attack - was.attack), int(u.health - was.health)} })
}

func (r *resolver) summon(card cardIndex, owner Seat, at Tile) {
	r.raise(FriendSummoned, r.Side(owner), at)
	r.raise(EnemySummoned, r.Side(owner.Opponent()), at)
	r.arrive(card, owner, at)
	r.mark(at, justArrived)
	r.record(func() Event { return Summoned{r.UnitAt(at)} })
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

func (r *resolver) recordHand(seat Seat) {
	r.record(func() Event { return HandChanged{seat, r.KnownTo(seat).Hand()} })
}

func (r *resolver) setMana(seat Seat, mana int) {
	r.player(seat).mana = int8(mana)
	r.record(func() Event { return ManaChanged{seat, mana} })
}
