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
	// ofSeveral takes the place of words if other creatures have the same change. It has a place for their number.
	ofSeveral string
	// earlier counts the changes before it that have the same words, so that no two are equal.
	earlier int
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
		return []change{{weight: death, isGain: true, words: "wins the game"}}, c.after
	case c.after.Over():
		return []change{{weight: death, words: "loses the game"}}, c.after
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
	c.add(change{weight: w, isGain: isGain, words: fmt.Sprintf(format, args...)})
}

// noteOn notes a change to one unit. Its words are those before and after the unit's name.
func (c *comparison) noteOn(u tactics.Unit, w weight, isGain bool, before, after string) {
	one := change{weight: w, isGain: isGain, words: before + " " + nameOf(c.before, u) + after}
	switch {
	case u.At == c.before.Avatar(u.Owner): // an avatar matters enough to be named
	case u.Owner == c.me:
		one.ofSeveral = before + " each of %d friendly creatures" + after
	default:
		one.ofSeveral = before + " each of %d enemy creatures" + after
	}
	c.add(one)
}

func (c *comparison) add(one change) {
	for _, other := range c.changes {
		if other.words == one.words {
			one.earlier++
		}
	}
	c.changes = append(c.changes, one)
}

// wordsAmong returns a change's words, which speak for all the changes like it.
func (c change) wordsAmong(all []change) string {
	alike := 0
	for _, other := range all {
		if other.ofSeveral == c.ofSeveral {
			alike++
		}
	}
	if c.ofSeveral == "" || alike == 1 {
		return c.words
	}
	return fmt.Sprintf(c.ofSeveral, alike)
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
		side := " to their side"
		if u.Owner == c.me {
			side = " to your side"
		}
		c.add(change{weight: arrival, isGain: u.Owner == c.me, words: "adds " + bodyOf(u) + side, ofSeveral: "adds %d units" + side + ", each " + bodyOf(u)})
	}
}

func (c *comparison) compareUnit(was, now tactics.Unit) {
	isMine := was.Owner == c.me
	if now.At != was.At {
		c.noteOn(was, alteration, true, "teleports", " to "+now.At.String())
	}
	if now.Stunned && !was.Stunned {
		c.noteOn(was, alteration, !isMine, "stuns", "")
	}
	switch {
	case now.ID != was.ID:
		c.noteOn(was, alteration, true, "turns", " into "+bodyOf(now))
	case c.dispelled[now.ID]:
		c.noteOn(was, alteration, true, "dispels", "")
	default:
		if c.equipped[now.ID] && now.Charges > 0 {
			c.noteOn(was, alteration, true, "gives an artifact to", "")
		}
		if gained := now.Keywords &^ was.Keywords; gained != 0 {
			isBrief := c.after.LastingStatsAt(now.At).Keywords&gained == 0
			c.noteOn(was, alteration, isMine, "gives "+strings.Join(gained.Titles(), " and ")+" to", forThisTurn(isBrief))
		}
		c.compareNumbers(was, now)
	}
}

func (c *comparison) compareNumbers(was, now tactics.Unit) {
	isMine := was.Owner == c.me
	attack := now.Attack - was.Attack
	health := now.Health - was.Health
	damage := c.damage[now.ID]
	switch {
	case attack == 0 && health == 0:
	case damage == 0 && health == now.MaxHealth-was.MaxHealth:
		isBrief := health == 0 && c.after.LastingStatsAt(now.At).Attack == c.before.LastingStatsAt(was.At).Attack
		c.noteOn(was, alteration, isMine == (attack+health > 0), fmt.Sprintf("gives %+d/%+d to", attack, health), forThisTurn(isBrief))
	case attack == 0 && health == -damage && isMine:
		c.noteOn(was, wound, false, "costs", fmt.Sprintf(" %d health", damage))
	case attack == 0 && health == -damage:
		c.noteOn(was, wound, true, fmt.Sprintf("deals %d to", damage), "")
	case attack == 0 && damage == 0 && now.MaxHealth == was.MaxHealth:
		c.noteOn(was, healing, isMine, "heals", fmt.Sprintf(" by %d", health))
	default: // several things have happened to it
		isBetter := health > 0 || health == 0 && attack > 0
		c.noteOn(was, wound, isMine == isBetter, "leaves", fmt.Sprintf(" at %d/%d", now.Attack, now.Health))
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
