package tactics

import "gamehall/source"

// This file warns of the parts of a card that can never do anything.

// contents are the things that a tile may hold, one bit each.
type contents uint8

const (
	ownCreature contents = 1 << iota
	enemyCreature
	ownAvatar
	enemyAvatar
	noUnit
	// goneUnit is for an anchor whose unit has died.
	goneUnit

	creatures = ownCreature | enemyCreature
	ownUnits  = ownCreature | ownAvatar
	allUnits  = creatures | ownAvatar | enemyAvatar
)

// contents returns what a target's tiles may hold.
func (t *Target) contents() contents {
	what := [...]contents{
		AnyTile: allUnits | noUnit | goneUnit, AnyUnit: allUnits, Creature: creatures,
		Avatar: ownAvatar | enemyAvatar, EmptyTile: noUnit | goneUnit,
	}
	switch t.Side {
	case Friendly:
		return what[t.What] & ownUnits
	case Enemy:
		return what[t.What] & allUnits &^ ownUnits
	default:
		return what[t.What]
	}
}

// actsOn returns what an effect's kind and its target both allow.
func (e *Effect) actsOn() contents {
	allowed := e.Target.contents()
	switch {
	case e.Kind == Summon:
		return allowed & (noUnit | goneUnit)
	case e.Kind == Transform:
		return allowed & creatures
	case e.Kind.isForAPlayer() && e.Target.What == AnyTile:
		return allowed &^ noUnit // a dead unit still has an owner
	default:
		return allowed & allUnits
	}
}

// A prospect is what the anchors may stand for, part of the way through a spell or an ability.
// It may allow too much but never too little, so that a card that works gets no warning.
type prospect struct {
	anchors [Chosen + 1]contents
	// hasOther is set if Other is not just another word for Self.
	hasOther  bool
	isOwnTurn bool
}

func newProspect(self contents) *prospect {
	p := new(prospect)
	p.anchors[Self] = self
	p.anchors[YourAvatar] = ownAvatar
	p.anchors[EnemyAvatar] = enemyAvatar
	return p
}

func spellsProspect(target *Target) *prospect {
	p := newProspect(allUnits | noUnit)
	p.anchors[Self] = p.within(target) &^ goneUnit
	p.isOwnTurn = true
	return p
}

// abilitysProspect takes what the unit with the ability may be.
func abilitysProspect(a *Ability, self contents) *prospect {
	p := newProspect(self)
	p.isOwnTurn = a.Trigger.isInOwnTurn()
	switch a.Trigger {
	case Dies:
		p.anchors[Self] = goneUnit
	case Deathwatch:
		p.anchors[Other] = goneUnit
	case Strikes:
		p.anchors[Other] = enemyCreature | enemyAvatar | goneUnit
	case YourAvatarDamaged:
		p.anchors[Other] = ownAvatar
	case FriendSummoned:
		p.anchors[Other] = ownCreature | goneUnit
	case EnemySummoned:
		p.anchors[Other] = enemyCreature | goneUnit
	default:
	}
	p.hasOther = p.anchors[Other] != 0
	if a.Target != nil {
		p.anchors[Chosen] = p.within(a.Target) &^ goneUnit
	}
	return p
}

func (p *prospect) meaning(a Anchor) Anchor {
	if a == Other && !p.hasOther {
		return Self
	}
	return a
}

// within returns what a target may find.
func (p *prospect) within(t *Target) contents {
	if t.Where != At {
		return t.contents() &^ goneUnit
	}
	there := p.anchors[p.meaning(t.Of)]
	return t.contents() & there
}

// futility says why an effect can never do anything, or nothing if it can.
func (p *prospect) futility(e *Effect) string {
	found := p.within(&e.Target)
	usable := found & e.actsOn()
	switch {
	case e.To != nil && p.within(e.To)&(noUnit|goneUnit) == 0:
		return "the tile that it teleports to is never empty"
	case e.Kind == GainMana && p.isOwnTurn && usable != 0 && usable&(ownUnits|goneUnit) == 0:
		return "the opponent cannot gain mana in your turn"
	case usable != 0:
		return ""
	case e.Kind == Summon:
		return "the tile that it summons on is never empty"
	case e.Target.Where == At && p.anchors[p.meaning(e.Target.Of)] == goneUnit:
		return "its unit has died by then"
	case found == 0:
		return "what it names never fits its target"
	case e.Kind == Transform && found&allUnits != 0:
		return "an avatar cannot be transformed"
	default:
		return "its tile has no unit"
	}
}

// follow allows for all that an effect may change.
func (p *prospect) follow(e *Effect) {
	mayKill := e.Kind == Damage || e.Kind == Destroy || e.Kind == Buff && e.Health < 0
	mayFill := e.Kind == Summon || e.Kind == Teleport
	for _, a := range []Anchor{Self, Other, Chosen} {
		there := &p.anchors[a]
		isNamed := e.Target.Where == At && p.meaning(e.Target.Of) == a
		if mayKill && *there&creatures != 0 {
			*there |= goneUnit
		}
		if mayFill && *there&noUnit != 0 {
			*there |= allUnits
		}
		if isNamed && e.Kind == Destroy && !e.Target.hasFilter() {
			*there &^= e.Target.contents() & creatures
		}
		if isNamed && e.Kind == Summon {
			*there = allUnits | noUnit // see [origin.keepTile]
		}
	}
}

// warnIfIdle warns of an ability whose trigger never comes. Self is what its unit may be.
func warnIfIdle(v source.Value, t Trigger, self contents) {
	switch {
	case t == OpeningGambit && self != ownCreature:
		v.Warnf("%s will never happen: an opening-gambit is only for a creature that is played from the hand", v.Name())
	case t == Dies && self == ownAvatar:
		v.Warnf("%s will never happen: the game ends when an avatar dies", v.Name())
	}
}
