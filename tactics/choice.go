package tactics

import "slices"

// A choice is what a player aims a spell or an Opening Gambit at.
type choice struct {
	// target is as the card file gives it.
	target *Target
	// anchors are those that stand for the chosen tile.
	anchors []Anchor
	// If isNarrowed is set, a tile must also meet one of the needs.
	isNarrowed bool
	needs      []need
}

// A need is what one effect must find on the board, if it is to do anything.
type need struct {
	Target
	// to is nil, or the empty tiles that a teleport must find as well.
	to *Target
}

// newChoice works out what some effects need of the tile that an anchor stands for.
// It asks only what a thing is, and not whether it would change: a healthy unit may be healed.
func newChoice(target *Target, effects []Effect, anchors ...Anchor) choice {
	anyTile := choice{target: target}
	c := choice{target: target, anchors: anchors}
	boardIsAsItWas := true
	for i := range effects {
		e := &effects[i]
		onChoice := e.Target.isFrom(anchors) || e.To != nil && e.To.isFrom(anchors)
		c.isNarrowed = c.isNarrowed || onChoice
		switch {
		case e.actsOn() == 0: // it can do nothing anywhere
		case !onChoice && target.isOneAvatar():
			return anyTile // there is no better tile to aim at, and this effect will happen
		case !onChoice:
			boardIsAsItWas = boardIsAsItWas && e.Kind.isForAPlayer()
		case boardIsAsItWas:
			c.needs = append(c.needs, e.need())
		case e.Kind == Transform && e.Target.Where == At:
			c.needs = append(c.needs, needAt(e.Target.Of, Creature), needAt(e.Target.Of, EmptyTile))
		default:
			return anyTile // an earlier effect may make the tile fit
		}
	}
	if slices.ContainsFunc(c.needs, c.alwaysMeets) {
		return anyTile
	}
	return c
}

func needAt(a Anchor, what Subject) need { return need{Target: Target{What: what, Where: At, Of: a}} }

// isFrom reports whether a target is measured from one of some anchors.
func (t *Target) isFrom(anchors []Anchor) bool {
	return t.Where != Anywhere && t.Where != BesideFriends && slices.Contains(anchors, t.Of)
}

// need returns all that an effect could act on.
func (e *Effect) need() need {
	n := need{Target: e.Target}
	switch {
	case e.Kind == Summon:
		n.What = EmptyTile
	case e.Kind == Transform:
		n.What = Creature
	case n.What == AnyTile:
		n.What = AnyUnit
	}
	if e.Kind == GainMana && n.Side == EitherSide {
		n.Side = Friendly // it is the chooser's turn, and only they can gain any
	}
	if e.To != nil {
		n.to = new(*e.To)
		n.to.What = EmptyTile
	}
	return n
}

// isOnChosenTile reports whether a need is for what the chosen tile itself holds.
func (c *choice) isOnChosenTile(n need) bool { return n.Where == At && n.isFrom(c.anchors) }

// alwaysMeets reports whether all that fits the choice's target is sure to meet a need.
func (c *choice) alwaysMeets(n need) bool {
	if !c.isOnChosenTile(n) || n.to != nil || n.hasFilter() {
		return false
	}
	return c.target.subject().isWithin(n.What) && (n.Side == EitherSide || n.Side == c.target.Side)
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
func (c *choice) worded() *Target {
	looksElsewhere := slices.ContainsFunc(c.needs, func(n need) bool { return !c.isOnChosenTile(n) })
	if len(c.needs) == 0 || c.target.Where == At || looksElsewhere {
		return c.target
	}
	worded := *c.target
	first := c.needs[0]
	if first.What.isWithin(worded.What) && !slices.ContainsFunc(c.needs, func(n need) bool { return n.What != first.What }) {
		worded.What = first.What
	}
	if worded.Side == EitherSide && !slices.ContainsFunc(c.needs, func(n need) bool { return n.Side != first.Side }) {
		worded.Side = first.Side
	}
	return &worded
}

// choosable returns the tiles that a player may choose. Before rules version 3, the effects have no say.
func (b *Board) choosable(c *choice, from *origin) Tiles {
	tiles := b.matching(c.target, from)
	if !c.isNarrowed || b.rules < 3 {
		return tiles
	}
	var useful Tiles
	for i := range c.needs {
		n := &c.needs[i]
		meeting := b.choicesThatFind(n.Target, c, from)
		if n.to != nil {
			meeting &= b.choicesThatFind(*n.to, c, from)
		}
		useful |= meeting
	}
	return tiles & useful
}

// choicesThatFind returns the tiles which, if chosen, leave a target with something in it.
// It works back from all that fits, which is far less work than trying each tile.
func (b *Board) choicesThatFind(t Target, c *choice, from *origin) Tiles {
	if !t.isFrom(c.anchors) {
		if b.matching(&t, from) == 0 {
			return 0
		}
		return allTiles
	}
	area := t.Where
	t.Where = Anywhere
	fitting := b.matching(&t, from)
	facingRight := b.Side(Player1)
	if from.owner == Player1 {
		facingRight = allTiles &^ b.Side(Player2) // see [Board.facing]
	}
	switch area {
	case At:
		return fitting
	case Behind:
		return fitting.right()&facingRight | fitting.left()&^facingRight
	case Ahead:
		return fitting.left()&facingRight | fitting.right()&^facingRight
	default: // if one tile is in such an area of another, that one is in its area too
		var choices Tiles
		for at := range fitting.All() {
			choices |= area.around(at)
		}
		return choices
	}
}
