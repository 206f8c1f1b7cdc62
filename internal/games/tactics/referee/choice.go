package referee

import (
	"slices"

	"gamehall/tactics"
)

// A choice is the unit or the card that the player has clicked, and may use with the next click.
type choice struct {
	// Either a unit's serial is set, or a position in the hand.
	serial, position int
	// sure is set if the back end must have it selected too.
	sure bool
	// dark is set if it lit nothing, though it should have.
	dark bool
	// miscoloured are the tiles that it lit wrongly, or should have lit.
	miscoloured tactics.Tiles
}

func (c choice) made() bool { return c.serial != 0 || c.position != 0 }

func (c choice) same(other choice) bool {
	return c.serial == other.serial && c.position == other.position
}

// An option is a choice that the rules can be asked about.
type option struct {
	card *tactics.Card
	unit unit
	*rulebook
}

// optionOf returns nil for a choice that the rules cannot be asked about.
func (g *game) optionOf(c choice) *option {
	o := new(option)
	id := ""
	if c.position != 0 {
		if o.card = g.heldCard(c.position); o.card == nil {
			return nil
		}
		id = o.card.ID
	} else if u, found := g.unit(c.serial); found {
		o.unit = u
	} else if g.Placing == nil {
		return nil
	}
	if o.rulebook = g.rulebook(id); o.rulebook == nil {
		return nil
	}
	return o
}

// at returns what a click on a tile asks for.
func (o *option) at(tile tactics.Tile) attempt {
	if spell, _ := o.state.Placing(); spell != nil {
		return attempt{actions: []tactics.Action{{Verb: tactics.Place, To: tile}}}
	}
	if o.card != nil {
		return play(o.card.ID, tile)
	}
	return aim(o.state, o.unit.At, tile)
}

func (o *option) ruling(tile tactics.Tile) ruling { return o.rule(o.at(tile)) }

// isMoot reports whether the rules' answer for a tile is one that a back end may fairly not share.
func (g *game) isMoot(o *option, tile tactics.Tile) bool {
	if o.card == nil {
		// A wrong label can hide that a unit has an attack.
		return tile == o.unit.At || o.unit.offBy.attack != 0 && o.state.Owner(tile) == computer
	}
	manaInDoubt := (o.card.Cost <= g.dueMana) != (o.card.Cost <= g.Players[0].Mana)
	heals := len(o.card.Effects) > 0 && o.card.Effects[0].Kind == tactics.Heal
	target, isTaken := g.unitAt(tile)
	healsNothing := heals && isTaken && (target.Health == target.MaxHealth || target.doubted() || slices.Contains(g.unsureMax, target.serial))
	return manaInDoubt || healsNothing
}

// choose takes a click on a unit or a card, and judges what it lit.
func (s *step) choose(c choice) {
	lit := s.seen.lit()
	wasDark := s.chosen.dark && s.chosen.same(c)
	c.sure = s.idle || lit != 0 && lit != s.before.lit()
	s.idle = false
	o := s.optionOf(c)
	if o == nil || !c.sure || s.before.lit() != 0 || o.card == nil && o.unit.Owner != human || o.card != nil && s.handInDoubt {
		s.chosen = c
		return
	}
	failures := s.lightFailures(o, &c)
	switch {
	case len(failures) == 0:
		if lit != 0 || s.settled {
			check := s.newCheck(topic{rule: highlight})
			check.needsLife = lit == 0
			s.add(check)
		}
	case lit == 0 && s.mayBeStunned(o.unit, true):
		c.sure = false
	case lit == 0 && !wasDark:
		// The click may have come while the back end was busy, or only have let go of something unseen.
		c.sure = false
		c.dark = true
		s.puzzled = true
	default:
		c.dark = lit == 0
		for _, failure := range failures {
			s.add(failure)
		}
	}
	s.chosen = c
}

// walkingRules decide where a unit can get to, and so which enemies are red.
var walkingRules = []string{moveRange, moveOnce, moveAfterAttack, moveAndAttack, provokeRule, "flying"}

// lightFailures returns a failed check for each rule about which the lit tiles are wrong.
func (s *step) lightFailures(o *option, c *choice) (failures []check) {
	name := describe(o.unit)
	if o.card != nil {
		name = o.card.Name
	}
	var topics []topic
	for tile := range tactics.Tile(tactics.TileCount) {
		r := o.ruling(tile)
		want, shown := colours(o, r, tile, &s.seen.screen)
		// Showing where a card would go, if there were the mana for it, misleads nobody.
		if want == shown || s.isMoot(o, tile) || r.rule == manaCost {
			continue
		}
		c.miscoloured |= only(tile)
		s.puzzled = true
		if slices.Contains(topics, r.topic) || shown == "plain" && !s.settled {
			continue
		}
		topics = append(topics, r.topic)
		failure := s.failure(topic{rule: highlight}, "With %s chosen, %v should be %s, but is %s.", name, tile, want, shown)
		// If the back end also plays as it lights, the fault is in that other rule.
		failure.unless = []string{r.rule, r.card}
		if o.card == nil && (o.state.Owner(tile) == computer || s.seen.lit() == 0) {
			failure.unless = append(failure.unless, walkingRules...)
		}
		failure.needsLife = s.seen.lit() == 0
		failures = append(failures, failure)
	}
	if len(failures) == 0 && c.miscoloured != 0 {
		c.sure = false
	}
	return failures
}

// judgeLeftLit looks for tiles that a choice lit, and that were never drawn again once it was used. The card is nil for a
// unit's action. A back end may fairly keep a unit chosen, so an enemy may stay red, and tiles that it lights afresh pass.
func (s *step) judgeLeftLit(card *tactics.Card, o *outcome) {
	left := s.before.lit() &^ s.seen.redrawn
	for _, u := range s.Units {
		if card == nil && u.Owner == computer && s.seen.red.Has(u.At) {
			left &^= only(u.At)
		}
	}
	mayActAtOnce := card != nil && card.Keywords.Has(tactics.Rush)
	if left == 0 || mayActAtOnce {
		return
	}
	tile := slices.Collect(left.All())[0]
	c := s.failure(topic{rule: highlight}, "After the player chose to %s, %v should be plain again, but is still lit.", o.before.tell(o.attempt), tile)
	// The tiles may be lit because the back end wrongly has more for the unit or the spell to do.
	c.unless = walkingRules
	if card != nil {
		c.unless = []string{card.ID}
	}
	s.addIfSettled(c)
}

// colours returns how a tile should be lit, and how it is. For a card, either colour will do.
func colours(o *option, r ruling, tile tactics.Tile, s *screen) (want, shown string) {
	want = "plain"
	shown = "plain"
	switch {
	case !r.legal():
	case o.card != nil:
		want = "lit"
	case r.verb == tactics.Attack:
		want = "red"
	default:
		want = "white"
	}
	switch {
	case !s.lit().Has(tile):
	case o.card != nil:
		shown = "lit"
	case s.red.Has(tile):
		shown = "red"
	default:
		shown = "white"
	}
	return want, shown
}
