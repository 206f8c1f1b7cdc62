package tactics

import "gamehall/source"

// A chosenMeaning is what the word "chosen" stands for, in one part of a card.
type chosenMeaning uint8

const (
	spellsTile chosenMeaning = iota
	gambitsTarget
	nothingChosen
)

func (r *cardReader) readEffectTarget(v source.Value, kind EffectKind) Target {
	switch {
	case !v.Present() && (kind == Draw || kind == GainMana || kind == AddCard):
		return Target{Where: At, Of: YourAvatar}
	case !v.Present():
		return Target{Where: At, Of: Self}
	}
	usual := AnyUnit
	if kind == Summon {
		usual = EmptyTile
	}
	t := r.readTarget(v, usual)
	if t.isMismatched(kind) {
		v.Warnf("%s will do nothing: summon acts on empty tiles, and every other effect on units", v.Name())
	}
	return t
}

// isMismatched reports whether a target asks for units where an effect needs empty tiles, or the reverse.
func (t *Target) isMismatched(kind EffectKind) bool {
	return t.What != AnyTile && (t.What == EmptyTile) != (kind == Summon)
}

// readDestination reads where a teleport goes.
func (r *cardReader) readDestination(v source.Value) *Target {
	t := r.readTarget(v, EmptyTile)
	if t.What != AnyTile && t.What != EmptyTile {
		v.Errorf("%s must be empty tiles", v.Name())
	}
	if t.Pick == PickAll {
		t.Pick = PickFirst
	}
	return &t
}

// readChoice reads the tiles that a player chooses from.
func (r *cardReader) readChoice(v source.Value) *Target {
	t := r.readTarget(v, AnyUnit)
	if t.Pick != PickAll {
		v.Errorf("%s cannot have a pick, because the player chooses", v.Name())
	}
	return &t
}

// readSpellChoice reads where a spell may be cast; left out, that is on your avatar.
func (r *cardReader) readSpellChoice(v source.Value) *Target {
	if !v.Present() {
		return &Target{Where: At, Of: YourAvatar}
	}
	t := r.readChoice(v)
	if t.Of == Self || t.Of == Other {
		t.Of = YourAvatar // nothing has been chosen yet
	}
	return t
}

// readTarget reads an object, or an anchor's name for that one tile.
func (r *cardReader) readTarget(v source.Value, usual Subject) Target {
	if v.IsText() {
		return Target{Where: At, Of: r.readAnchor(v)}
	}
	o := v.Object("what", "side", "damaged", "where", "of", "pick", "attackAtMost", "attackAtLeast", "keyword")
	t := Target{
		What:          choose(o.Optional("what"), "subject", subjectNames, usual),
		Side:          choose(o.Optional("side"), "side", sideNames, EitherSide),
		Damaged:       o.Optional("damaged").Bool(),
		Where:         choose(o.Optional("where"), "area", areaNames, Anywhere),
		Of:            r.readAnchor(o.Optional("of")),
		Pick:          choose(o.Optional("pick"), "pick", pickNames, PickAll),
		AttackAtLeast: o.Optional("attackAtLeast").Int(0, MaxStat),
	}
	if most := o.Optional("attackAtMost"); most.Present() {
		t.AttackAtMost = new(most.Int(t.AttackAtLeast, MaxStat))
	}
	if i := o.Optional("keyword").OneOf("keyword", keywordNames); i >= 0 {
		t.Keyword = keywordNames[i]
		t.keyword = 1 << i
	}
	asksOfAUnit := t.Side != EitherSide || t.hasFilter()
	if t.What == EmptyTile && asksOfAUnit {
		v.Errorf("%s asks for an empty tile, which has no side, attack or keyword, and cannot be damaged", v.Name())
	}
	if t.What == AnyTile && asksOfAUnit {
		t.What = AnyUnit
	}
	return t
}

func (r *cardReader) readAnchor(v source.Value) Anchor {
	anchor := choose(v, "target", anchorNames, Self)
	if anchor != Chosen || r.chosen == gambitsTarget {
		return anchor
	}
	if r.chosen == nothingChosen {
		v.Warnf(`%s is "chosen", but this ability has no target to choose, so it means "self"`, v.Name())
	}
	return Self
}
