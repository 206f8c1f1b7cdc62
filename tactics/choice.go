package tactics

import "slices"

// A choice is what a player aims a spell or an Opening Gambit at.
type choice struct {
	// target is as the card file gives it.
	target *Target
	// needs are what the effects can act on. A tile must fit one of them, unless there are none.
	needs []Target
}

// newChoice works out what some effects need of the tile that an anchor stands for.
// It asks only what a thing is, and not whether it would change: a healthy unit may be healed.
func newChoice(target *Target, effects []Effect, anchors ...Anchor) choice {
	var needs []Target
	boardIsAsItWas := true
	for i := range effects {
		e := &effects[i]
		onChoice := e.Target.isFrom(anchors)
		switch {
		case onChoice && e.Target.Where != At, e.To != nil && e.To.isFrom(anchors):
			return choice{target: target} // any tile can be measured from
		case !onChoice:
			boardIsAsItWas = boardIsAsItWas && e.Kind.isForAPlayer()
		case boardIsAsItWas:
			needs = append(needs, e.need())
		case e.Kind == Transform:
			needs = append(needs, Target{What: Creature}, Target{What: EmptyTile})
		default:
			return choice{target: target} // an earlier effect may make the tile fit
		}
	}
	if slices.ContainsFunc(needs, target.isWithin) {
		return choice{target: target}
	}
	return choice{target, needs}
}

// isFrom reports whether a target is measured from one of some anchors.
func (t *Target) isFrom(anchors []Anchor) bool {
	return t.Where != Anywhere && t.Where != BesideFriends && slices.Contains(anchors, t.Of)
}

// need returns all that an effect could act on, were it aimed there.
func (e *Effect) need() Target {
	need := e.Target
	need.Where = Anywhere
	switch {
	case e.Kind == Summon:
		need.What = EmptyTile
	case e.Kind == Transform:
		need.What = Creature
	case need.What == AnyTile:
		need.What = AnyUnit
	}
	if e.Kind == GainMana && need.Side == EitherSide {
		need.Side = Friendly // it is the chooser's turn, and only they can gain any
	}
	return need
}

// isWithin reports whether all that fits a target is sure to fit a need too.
func (t *Target) isWithin(need Target) bool {
	return t.subject().isWithin(need.What) && (need.Side == EitherSide || need.Side == t.Side) && !need.hasFilter()
}

// subject is a target's What, or an avatar if it names one.
func (t *Target) subject() Subject {
	if t.isOneAvatar() && (t.Of == YourAvatar || t.Of == EnemyAvatar) {
		return Avatar
	}
	return t.What
}

func (s Subject) isWithin(wider Subject) bool {
	return s == wider || wider == AnyTile || wider == AnyUnit && (s == Creature || s == Avatar)
}

// worded returns the target as rules text gives it, narrowed to what all the needs agree on.
func (c choice) worded() *Target {
	if len(c.needs) == 0 || c.target.Where == At {
		return c.target
	}
	worded := *c.target
	first := c.needs[0]
	if first.What.isWithin(worded.What) && !slices.ContainsFunc(c.needs, func(need Target) bool { return need.What != first.What }) {
		worded.What = first.What
	}
	if worded.Side == EitherSide && !slices.ContainsFunc(c.needs, func(need Target) bool { return need.Side != first.Side }) {
		worded.Side = first.Side
	}
	return &worded
}

// choosable returns the tiles that a player may choose. Before rules version 3, the effects have no say.
func (b *Board) choosable(c *choice, from *origin) Tiles {
	tiles := b.matching(c.target, from)
	if len(c.needs) == 0 || b.rules < 3 {
		return tiles
	}
	var useful Tiles
	for i := range c.needs {
		useful |= b.matching(&c.needs[i], from)
	}
	return tiles & useful
}
