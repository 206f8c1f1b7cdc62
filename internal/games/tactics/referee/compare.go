package referee

import (
	"cmp"
	"fmt"
	"slices"

	"gamehall/tactics"
)

// A difference is one way in which the screen is not what the rules say.
type difference struct {
	// serial is the unit's in the outcome, and shownAs is its piece's.
	serial, shownAs int
	trait           trait
	want            int
	says            string
	// missing is set if nothing wrong was shown, but only nothing: it could still be on its way.
	missing bool
}

// differences compares an outcome with the end of a scene.
func (o *outcome) differences(s scene) (found []difference) {
	for _, was := range o.before.Units {
		// Once an avatar has died, nothing else matters.
		if o.loser == tactics.Nobody || was.Card == avatarCard && was.Owner == o.loser {
			found = append(found, o.differencesOf(was, s)...)
		}
	}
	if o.loser != tactics.Nobody {
		return found
	}
	newcomers := slices.DeleteFunc(slices.Clone(s.after().pieces), func(p piece) bool {
		_, known := o.before.unit(p.serial)
		return known || s.before.has(p.serial)
	})
	for _, want := range o.after.Units {
		if want.serial > 0 {
			continue
		}
		i := slices.IndexFunc(newcomers, func(p piece) bool { return p.at == want.At })
		if i < 0 {
			says := fmt.Sprintf("%s should have appeared, but did not", describe(want))
			found = append(found, difference{serial: want.serial, trait: presenceTrait, says: says, missing: len(newcomers) == 0})
			continue
		}
		found = append(found, labelDifferences(want, piece{}, newcomers[i])...)
		newcomers = slices.Delete(newcomers, i, i+1)
	}
	for _, p := range newcomers {
		says := fmt.Sprintf("no unit should have appeared on %v, but a %s did", p.at, cardName(p.card))
		found = append(found, difference{shownAs: p.serial, trait: presenceTrait, says: says})
	}
	return found
}

func (o *outcome) differencesOf(was unit, s scene) []difference {
	want, lives := o.after.unit(was.serial)
	lives = lives && want.Health > 0
	old, _ := s.before.piece(was.serial)
	p, isThere := s.after().piece(was.serial)
	d := difference{serial: was.serial, shownAs: was.serial, trait: healthTrait, want: want.Health}
	switch {
	case !lives && (!isThere || was.Card == avatarCard && p.dead()):
		return nil
	case !lives && p.dead():
		d.trait = removalTrait
		d.says = fmt.Sprintf("%s should have left the board, but stays with %d health", describe(was), p.life)
		d.missing = true
	case !lives:
		d.says = fmt.Sprintf("%s should have died, but shows %d health", describe(was), p.life)
		d.missing = p.life == old.life
	case !isThere:
		d.says = fmt.Sprintf("%s should have %d health, but has left the board", describe(want), want.Health)
	case p.at != want.At:
		d.trait = placeTrait
		d.want = int(want.At)
		d.says = fmt.Sprintf("%s should be on %v, but is on %v", describe(was), want.At, p.at)
		d.missing = p.at == old.at
	default:
		return labelDifferences(want, old, p)
	}
	return []difference{d}
}

func labelDifferences(want unit, old, p piece) (found []difference) {
	if asStat(p.life) != want.Health {
		says := fmt.Sprintf("%s should have %d health, but shows %d", describe(want), want.Health, p.life)
		found = append(found, difference{want.serial, p.serial, healthTrait, want.Health, says, p.life == old.life})
	}
	if asStat(p.attack) != want.Attack {
		says := fmt.Sprintf("%s should have %d attack, but shows %d", describe(want), want.Attack, p.attack)
		found = append(found, difference{want.serial, p.serial, attackTrait, want.Attack, says, p.attack == old.attack})
	}
	return found
}

// showed reports whether a trait of a piece had a value at any moment of a scene.
func (s scene) showed(serial int, what trait, value int) bool {
	return slices.ContainsFunc(s.changes, func(c change) bool {
		p, isThere := c.after.piece(serial)
		switch {
		case c.serial != serial || c.kind == struck || c.kind == flinched:
			return false
		case !isThere:
			return what == removalTrait || what == healthTrait && value == 0
		case what == healthTrait:
			return p.labelled && asStat(p.life) == value
		default:
			return what == attackTrait && asStat(p.attack) == value
		}
	})
}

// A mistake is the first thing that went wrong in an outcome. Whatever else differs may follow from it.
type mistake struct {
	difference
	topic
	// index is that of the effect that went wrong, or past the last if something happened with no cause.
	index int
}

func (m *mistake) hasCause(o *outcome) bool { return m.index < len(o.effects) }

// firstMistake returns nil if a scene shows the outcome.
func (o *outcome) firstMistake(s scene) *mistake {
	var mistakes []mistake
	for _, d := range o.differences(s) {
		mistakes = append(mistakes, o.blame(d, s))
	}
	if len(mistakes) == 0 {
		return nil
	}
	return new(slices.MinFunc(mistakes, func(a, b mistake) int { return cmp.Compare(a.index, b.index) }))
}

// blame finds the effect behind a difference: the first on that trait whose value was never shown.
func (o *outcome) blame(d difference, s scene) mistake {
	m := mistake{difference: d, index: -1}
	allShown := true
	for i, e := range o.effects {
		if e.serial != d.serial || e.trait != d.trait {
			continue
		}
		m.topic = e.topic
		m.index = i
		if allShown = s.showed(d.shownAs, e.trait, e.value); !allShown {
			break
		}
	}
	switch {
	case m.index < 0:
		return o.blameStray(d, s)
	case allShown && !s.after().has(d.shownAs) && s.lastSeen(d.shownAs).life == d.want:
		m.topic = topic{rule: deathRule} // its label was right, and it left all the same
	}
	return m
}

// blameStray finds the likeliest rule for something that should not have happened at all.
func (o *outcome) blameStray(d difference, s scene) mistake {
	u, isOld := o.before.unit(d.serial)
	first := o.actions[0]
	attacks := o.last().Verb == tactics.Attack
	stray := func(about topic, order int) mistake { return mistake{d, about, len(o.effects) + order} }
	card := tactics.Builtin().Card(cmp.Or(u.Card, avatarCard))
	played := tactics.Builtin().Card(cmp.Or(o.card, avatarCard))
	summoner, hasSummoner := o.before.find(func(u unit) bool {
		abilities := tactics.Builtin().Card(u.Card).Abilities
		return len(tactics.Builtin().Card(u.Card).Summons()) > 0 && abilities[0].Trigger == tactics.Deathwatch
	})
	switch {
	case attacks && isOld && u.At == first.From && d.trait == healthTrait && s.hurt(u.serial):
		return stray(topic{rule: counterRule}, 0)
	case isOld && d.trait == attackTrait && card.Keywords.Has(tactics.Zeal):
		return stray(topic{zealRule, u.Card}, 2)
	case isOld && !s.hurt(u.serial) && len(card.Abilities) > 0 && card.Abilities[0].Trigger != tactics.OpeningGambit && d.trait != placeTrait:
		return stray(topic{card: u.Card}, 2)
	case played.Kind == tactics.SpellCard || len(played.Abilities) > 0:
		return stray(topic{card: o.card}, 1)
	case !isOld && hasSummoner:
		return stray(topic{card: summoner.Card}, 3)
	case !isOld && attacks:
		return stray(topic{card: hornCard}, 3)
	default:
		return stray(topic{rule: labelsRule}, 4)
	}
}
