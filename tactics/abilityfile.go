package tactics

import (
	"slices"

	"gamehall/source"
)

// readAbilities reads those of a card or an artifact. Self is what the unit that has them may be.
func (r *cardReader) readAbilities(v source.Value, least int, self contents) (abilities []Ability) {
	outer := r.chosen
	for _, item := range v.List(least, MaxAbilities) {
		o := item.Object("trigger", "target", "effects")
		r.abilities++
		a := Ability{Trigger: choose(o.Required("trigger"), "trigger", triggerNames, OpeningGambit)}
		r.chosen = nothingChosen
		if target := o.Optional("target"); target.Present() {
			if a.Trigger != OpeningGambit {
				target.Errorf("%s applies only to an opening-gambit; give each effect its own target", target.Name())
			}
			a.Target = r.readChoice(target)
			r.chosen = gambitsTarget
		}
		warnIfIdle(item, a.Trigger, self)
		a.Effects = r.readEffects(o.Required("effects"), abilitysProspect(&a, self))
		if a.Target != nil && !slices.ContainsFunc(a.Effects, usesChosen) {
			o.Optional("target").Warnf(`no effect uses the player's choice; give one "target": "chosen"`)
		}
		abilities = append(abilities, a)
	}
	r.chosen = outer
	return abilities
}

func usesChosen(e Effect) bool { return e.Target.Of == Chosen || e.To != nil && e.To.Of == Chosen }

// choose returns the constant that a word names, or a default.
func choose[T ~uint8](v source.Value, noun string, names []string, absent T) T {
	if i := v.OneOf(noun, names); i >= 0 {
		return T(i)
	}
	return absent
}

func (r *cardReader) readEffects(v source.Value, p *prospect) (effects []Effect) {
	for _, item := range v.List(1, MaxEffects) {
		e := r.readEffect(item)
		// An effect with an error was not understood, and a mismatched one has had its warning.
		if why := p.futility(&e); why != "" && !r.file.Failed() && !e.Target.isMismatched(e.Kind) {
			item.Warnf("%s will do nothing: %s", item.Name(), why)
		}
		p.follow(&e)
		effects = append(effects, e)
	}
	return effects
}

var effectParameters = []string{"amount", "attack", "health", "card", "keywords", "charges", "abilities", "to", "until"}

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
	case Destroy, Stun, Dispel:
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
		e.Health = health.IntOr(0, -MaxStat, MaxStat)
		e.Until = readUntil(o.Optional(use("until")))
		if e.Until != "" && e.Health != 0 {
			health.Errorf("%s cannot last only for a turn; put it in an effect of its own", health.Name())
		}
		if e.Attack == 0 && e.Health == 0 {
			v.Errorf("%s changes neither attack nor health", v.Name())
		}
	case Grant:
		e.Keywords = readKeywords(o.Required(use("keywords")), 1)
		e.Until = readUntil(o.Optional(use("until")))
	case Equip:
		e.Charges = o.Required(use("charges")).Int(1, MaxStat)
		e.Attack = o.Optional(use("attack")).Int(0, MaxStat)
		if e.Attack == 0 {
			e.Abilities = r.readAbilities(o.Required(use("abilities")), 1, ownUnits)
		} else {
			e.Abilities = r.readAbilities(o.Optional(use("abilities")), 0, ownUnits)
		}
	case Summon, Transform:
		e.Card = noteCard(o.Required(use("card")), &r.summons)
	case AddCard:
		e.Card = noteCard(o.Required(use("card")), &r.additions)
	case Teleport:
		e.To = r.readDestination(o.Required(use("to")))
	}
	forbid(o, "the effect "+e.Kind.String(), unused...)
	e.Target = r.readEffectTarget(o.Optional("target"), e.Kind)
	return e
}

func readUntil(v source.Value) string {
	if v.OneOf("time", []string{UntilTurnEnd}) < 0 {
		return ""
	}
	return UntilTurnEnd
}

// noteCard returns the id of a card that an effect names, and lists it to be checked at the end.
func noteCard(v source.Value, toCheck *[]source.Value) string {
	*toCheck = append(*toCheck, v)
	if !v.IsText() {
		return ""
	}
	return IDOf(v.Text())
}
