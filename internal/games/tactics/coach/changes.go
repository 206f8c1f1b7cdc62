package coach

import (
	"fmt"
	"slices"
	"strings"

	"gamehall/tactics"
)

// A change is one difference between the boards before and after an action.
type change struct {
	weight weight
	// isGain is set if it is good for the player on turn.
	isGain bool
	// words follow "It".
	words string
}

// A weight orders changes, the most telling first.
type weight int

const (
	death weight = iota
	arrival
	alteration
	wound
	healing
	draw
)

func (c change) isLoss() bool { return c.weight == death && !c.isGain }

// A comparison reads an action's changes from the boards, as events alone would miss what comes of them.
type comparison struct {
	before, after *tactics.State
	me            tactics.Seat
	// These are by unit, and are what the boards cannot show.
	damage              map[tactics.UnitID]int
	became              map[tactics.UnitID]tactics.UnitID
	equipped, dispelled map[tactics.UnitID]bool
	changes             []change
}

// changesBy plays a legal action, and returns its changes and the state after it.
func changesBy(before *tactics.State, action tactics.Action) ([]change, *tactics.State) {
	const mostEvents = 1000
	c := comparison{before: before, after: new(*before), me: before.Turn()}
	events, _ := c.after.RecordUpTo(mostEvents, c.me, action)
	switch {
	case c.after.Winner() == c.me:
		return []change{{death, true, "wins the game"}}, c.after
	case c.after.Over():
		return []change{{death, false, "loses the game"}}, c.after
	case len(events) >= mostEvents: // some are missing
		return nil, c.after
	}
	c.readEvents(events)
	c.compareUnits()
	if drawn := before.DeckCount(c.me) - c.after.DeckCount(c.me); drawn == 1 && c.after.HandCount(c.me) < tactics.HandSize {
		c.note(draw, true, "draws you a card")
	}
	return c.changes, c.after
}

func (c *comparison) note(w weight, isGain bool, format string, args ...any) {
	c.changes = append(c.changes, change{w, isGain, fmt.Sprintf(format, args...)})
}

func (c *comparison) readEvents(events []tactics.Event) {
	c.damage = map[tactics.UnitID]int{}
	c.became = map[tactics.UnitID]tactics.UnitID{}
	c.equipped = map[tactics.UnitID]bool{}
	c.dispelled = map[tactics.UnitID]bool{}
	for _, event := range events {
		switch e := event.(type) {
		case tactics.Hurt:
			c.damage[e.Unit.ID] += e.Amount
		case tactics.Transformed:
			c.became[e.Was.ID] = e.Unit.ID
		case tactics.Equipped:
			c.equipped[e.Unit.ID] = true
		case tactics.Dispelled:
			c.dispelled[e.Unit.ID] = true
		}
	}
}

func (c *comparison) compareUnits() {
	unmatched := c.after.OpenView().Units
	var dead [2][]tactics.Unit
	for _, was := range c.before.OpenView().Units {
		id := was.ID
		for c.became[id] != 0 {
			id = c.became[id]
		}
		i := slices.IndexFunc(unmatched, func(u tactics.Unit) bool { return u.ID == id })
		if i < 0 {
			dead[was.Owner.Index()] = append(dead[was.Owner.Index()], was)
			continue
		}
		c.compareUnit(was, unmatched[i])
		unmatched = slices.Delete(unmatched, i, i+1)
	}
	if theirs := dead[c.me.Opponent().Index()]; len(theirs) > 0 {
		c.note(death, true, "kills %s", c.namesOf(theirs, "their"))
	}
	if mine := dead[c.me.Index()]; len(mine) > 0 {
		c.note(death, false, "loses %s", c.namesOf(mine, "your"))
	}
	for _, u := range unmatched {
		if u.Owner == c.me {
			c.note(arrival, true, "adds %s to your side", bodyOf(u))
		} else {
			c.note(arrival, false, "adds %s to their side", bodyOf(u))
		}
	}
}

func (c *comparison) compareUnit(was, now tactics.Unit) {
	name := nameOf(c.before, was)
	isMine := was.Owner == c.me
	if now.At != was.At {
		c.note(alteration, true, "teleports %s to %v", name, now.At)
	}
	if now.Stunned && !was.Stunned {
		c.note(alteration, !isMine, "stuns %s", name)
	}
	switch {
	case now.ID != was.ID:
		c.note(alteration, true, "turns %s into %s", name, bodyOf(now))
	case c.dispelled[now.ID]:
		c.note(alteration, true, "dispels %s", name)
	default:
		if c.equipped[now.ID] && now.Charges > 0 {
			c.note(alteration, true, "gives an artifact to %s", name)
		}
		if gained := now.Keywords &^ was.Keywords; gained != 0 {
			isBrief := c.after.LastingStatsAt(now.At).Keywords&gained == 0
			c.note(alteration, isMine, "gives %s to %s%s", strings.Join(gained.Titles(), " and "), name, forThisTurn(isBrief))
		}
		c.compareNumbers(was, now)
	}
}

func (c *comparison) compareNumbers(was, now tactics.Unit) {
	name := nameOf(c.before, was)
	isMine := was.Owner == c.me
	attack := now.Attack - was.Attack
	health := now.Health - was.Health
	damage := c.damage[now.ID]
	switch {
	case attack == 0 && health == 0:
	case damage == 0 && health == now.MaxHealth-was.MaxHealth:
		isBrief := health == 0 && c.after.LastingStatsAt(now.At).Attack == c.before.LastingStatsAt(was.At).Attack
		c.note(alteration, isMine == (attack+health > 0), "gives %+d/%+d to %s%s", attack, health, name, forThisTurn(isBrief))
	case attack == 0 && health == -damage && isMine:
		c.note(wound, false, "costs %s %d health", name, damage)
	case attack == 0 && health == -damage:
		c.note(wound, true, "deals %d to %s", damage, name)
	case attack == 0 && damage == 0 && now.MaxHealth == was.MaxHealth:
		c.note(healing, isMine, "heals %s by %d", name, health)
	default: // several things have happened to it
		c.note(wound, isMine == (health > 0 || health == 0 && attack > 0), "leaves %s at %d/%d", name, now.Attack, now.Health)
	}
}

func forThisTurn(isBrief bool) string {
	if isBrief {
		return " for this turn"
	}
	return ""
}

func (c *comparison) namesOf(units []tactics.Unit, whose string) string {
	if len(units) > 1 {
		return fmt.Sprintf("%d of %s units", len(units), whose)
	}
	return nameOf(c.before, units[0])
}

// bodyOf describes a unit by its numbers and keywords.
func bodyOf(u tactics.Unit) string {
	article := "a"
	if u.Attack == 8 || u.Attack == 11 || u.Attack == 18 {
		article = "an"
	}
	body := fmt.Sprintf("%s %d/%d", article, u.Attack, u.Health)
	if u.Keywords == 0 {
		return body
	}
	return body + " with " + strings.Join(u.Keywords.Titles(), " and ")
}

// nameOf names a unit as the player on turn would.
func nameOf(s *tactics.State, u tactics.Unit) string {
	name := s.Cards().Card(u.Card).Name
	if s.Cards().Card(u.Card).Kind == tactics.AvatarCard {
		name = "avatar"
	}
	if u.Owner == s.Turn() {
		return "your " + name
	}
	return "their " + name
}
