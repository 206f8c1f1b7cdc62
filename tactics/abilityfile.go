package tactics

import (
	"slices"

	"gamehall/source"
)

func (r *cardReader) readAbilities(v source.Value, least int) (abilities []Ability) {
	for _, item := range v.List(least, MaxAbilities) {
		o := item.Object("trigger", "effects")
		r.abilities++
		abilities = append(abilities, Ability{
			Trigger: choose(o.Required("trigger"), "trigger", triggerNames, OpeningGambit),
			Effects: r.readEffects(o.Required("effects")),
		})
	}
	return abilities
}

// choose returns the constant that a word names, or a default.
func choose[T ~uint8](v source.Value, noun string, names []string, absent T) T {
	if i := v.OneOf(noun, names); i >= 0 {
		return T(i)
	}
	return absent
}

func (r *cardReader) readEffects(v source.Value) (effects []Effect) {
	for _, item := range v.List(1, MaxEffects) {
		effects = append(effects, r.readEffect(item))
	}
	return effects
}

var effectParameters = []string{"amount", "attack", "health", "card", "keywords", "charges", "abilities"}

func (r *cardReader) readEffect(v source.Value) Effect {
	o := v.Object(append([]string{"effect", "target"}, effectParameters...)...)
	kind := o.Required("effect").OneOf("effect", effectNames)
	if kind < 0 {
		return Effect{}
	}
	e := Effect{Kind: EffectKind(kind)}
	unused := slices.Clone(effectParameters)
	use := func(key string) string {
		unused = slices.DeleteFunc(unused, func(other string) bool { return other == key })
		return key
	}
	switch e.Kind {
	case Destroy, Stun:
	case Damage, Heal:
		e.Amount = o.Required(use("amount")).Int(1, MaxStat)
	case Draw:
		e.Amount = o.Optional(use("amount")).Int(1, HandSize)
	case GainMana:
		e.Amount = o.Optional(use("amount")).Int(1, MaxMana)
	case Buff:
		attack := o.Optional(use("attack"))
		health := o.Optional(use("health"))
		e.Attack = attack.IntOr(0, -MaxStat, MaxStat)
		e.Health = health.Int(0, MaxStat)
		if e.Attack == 0 && e.Health == 0 {
			v.Errorf("%s changes neither attack nor health", v.Name())
		}
	case Grant:
		e.Keywords = readKeywords(o.Required(use("keywords")), 1)
	case Equip:
		e.Charges = o.Required(use("charges")).Int(1, MaxStat)
		e.Abilities = r.readAbilities(o.Required(use("abilities")), 1)
	case Summon:
		card := o.Required(use("card"))
		r.summons = append(r.summons, card)
		if card.IsText() {
			e.Card = IDOf(card.Text())
		}
	}
	forbid(o, "the effect "+e.Kind.String(), unused...)
	e.Target = readEffectTarget(o.Optional("target"), e.Kind)
	return e
}

func readEffectTarget(v source.Value, kind EffectKind) Target {
	switch {
	case !v.Present() && (kind == Draw || kind == GainMana):
		return Target{Where: At, Of: YourAvatar}
	case !v.Present():
		return Target{Where: At, Of: Self}
	}
	usual := AnyUnit
	if kind == Summon {
		usual = EmptyTile
	}
	t := readTarget(v, usual)
	if t.What != AnyTile && (t.What == EmptyTile) != (kind == Summon) {
		v.Warnf("%s will do nothing: summon acts on empty tiles, and every other effect on units", v.Name())
	}
	return t
}

// readChoice reads where a spell may be cast; left out, that is on your avatar.
func readChoice(v source.Value) *Target {
	if !v.Present() {
		return &Target{Where: At, Of: YourAvatar}
	}
	t := readTarget(v, AnyUnit)
	if t.Pick != PickAll {
		v.Errorf("%s cannot have a pick, because the player chooses", v.Name())
	}
	if t.Of == Self || t.Of == Other {
		t.Of = YourAvatar // nothing has been chosen yet
	}
	return &t
}

// readTarget reads an object, or an anchor's name for that one tile.
func readTarget(v source.Value, usual Subject) Target {
	if v.IsText() {
		return Target{Where: At, Of: readAnchor(v)}
	}
	o := v.Object("what", "side", "damaged", "where", "of", "pick")
	t := Target{
		What:    choose(o.Optional("what"), "subject", subjectNames, usual),
		Side:    choose(o.Optional("side"), "side", sideNames, EitherSide),
		Damaged: o.Optional("damaged").Bool(),
		Where:   choose(o.Optional("where"), "area", areaNames, Anywhere),
		Of:      readAnchor(o.Optional("of")),
		Pick:    choose(o.Optional("pick"), "pick", pickNames, PickAll),
	}
	if t.What == EmptyTile && (t.Side != EitherSide || t.Damaged) {
		v.Errorf("%s asks for an empty tile, which has no side and cannot be damaged", v.Name())
	}
	if t.What == AnyTile && (t.Side != EitherSide || t.Damaged) {
		t.What = AnyUnit
	}
	return t
}

// readAnchor also takes "chosen", which reads better than "self" on a spell.
func readAnchor(v source.Value) Anchor {
	if anchor := choose(v, "target", append(slices.Clip(anchorNames), "chosen"), Self); anchor <= EnemyAvatar {
		return anchor
	}
	return Self
}
