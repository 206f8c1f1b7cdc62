package referee

import (
	"cmp"
	"slices"

	"gamehall/tactics"
)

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
	stray := func(about topic, order int) mistake { return mistake{d, about, len(o.effects) + order} }
	switch card := tactics.Builtin().Card(u.Card); {
	case !isOld && d.trait == presenceTrait:
		return stray(o.likeliestSummoner(s.lastSeen(d.shownAs).at), 3)
	case !isOld:
	case o.last().Verb == tactics.Attack && u.At == o.actions[0].From && d.trait == healthTrait && s.hurt(u.serial):
		return stray(topic{rule: counterRule}, 0)
	case d.trait == attackTrait && card.Keywords.Has(tactics.Zeal):
		return stray(topic{zealRule, u.Card}, 2)
	case d.trait != placeTrait && !s.hurt(u.serial) && len(card.Abilities) > 0 && !hasGambit(u.Card):
		return stray(topic{card: u.Card}, 2)
	}
	if o.card == "" {
		return stray(topic{rule: labelsRule}, 4)
	}
	if tactics.Builtin().Card(o.card).Kind == tactics.SpellCard || hasGambit(o.card) {
		return stray(topic{card: o.card}, 1)
	}
	// The course's wording leads some to fire every Opening Gambit on the board, whenever a unit is summoned.
	if _, found := o.before.find(func(u unit) bool { return hasGambit(u.Card) }); found {
		return stray(topic{rule: openingGambit}, 1)
	}
	return stray(topic{rule: labelsRule}, 4)
}

func hasGambit(card string) bool {
	return slices.ContainsFunc(tactics.Builtin().Card(card).Abilities, func(a tactics.Ability) bool { return a.Trigger == tactics.OpeningGambit })
}

// likeliestSummoner returns the card that may have put a unit on a tile, where none should be.
func (o *outcome) likeliestSummoner(at tactics.Tile) topic {
	summons := func(card string) bool { return card != "" && len(tactics.Builtin().Card(card).Summons()) > 0 }
	neighbour, found := o.before.find(func(u unit) bool { return summons(u.Card) && u.At.Neighbours().Has(at) })
	switch {
	case summons(o.card):
		return topic{card: o.card}
	case found:
		return topic{card: neighbour.Card}
	case o.last().Verb == tactics.Attack:
		return topic{card: hornCard}
	default:
		return topic{rule: summonPlace}
	}
}
