package referee

import (
	"slices"

	"gamehall/tactics"
)

// isOpen reports whether there is still something to learn about a topic.
func (t *tester) isOpen(about topic) bool {
	if about.card != "" && about.rule != "" && about.rule != summonStats {
		// It takes a second card to tell a broken keyword from a broken card.
		return !t.skips(about) && !t.failed[about.card]
	}
	return !t.skips(about) && !t.failed[about.rule] && !t.failed[about.card]
}

// novelty is how much it is worth to test a topic once more.
func (t *tester) novelty(about topic) int {
	if !t.isOpen(about) || about.rule == summonStats {
		return 0
	}
	return 600 / (1 + 4*t.passes[about])
}

// choices returns the units and cards that are worth clicking.
func (t *tester) choices(g *game) (choices []choice) {
	for _, u := range g.Units {
		choices = append(choices, choice{serial: u.serial})
	}
	// A hand fills only if nothing is played, and that is quickest at the start of a game.
	hoards := t.passes[topic{rule: handLimit}] == 0 && t.isOpen(topic{rule: handLimit}) && !t.failed[drawRule] &&
		g.Round <= 4 && t.games%2 == 0
	for position := 1; position <= tactics.HandSize && !hoards; position++ {
		// With the hand in doubt no card is judged, but creatures still fill the board.
		if card := g.heldCard(position); !g.handInDoubt || card != nil && card.Kind == tactics.CreatureCard {
			choices = append(choices, choice{position: position})
		}
	}
	return choices
}

func (t *tester) bestTrial(g *game, spent []trial, mayCheat bool) (best trial) {
	for _, c := range t.choices(g) {
		o := g.optionOf(c)
		if o == nil {
			continue
		}
		canJudge := !g.foggy && !g.blind && (o.card == nil || !g.handInDoubt)
		for tile := range tactics.Tile(tactics.TileCount) {
			if g.isMoot(o, tile) {
				continue
			}
			next := t.appraise(g, o, tile)
			next.choice = c
			isSpent := slices.ContainsFunc(spent, func(old trial) bool { return old.same(c) && old.kind.topic == next.kind.topic })
			if next.worth > best.worth && !isSpent && (next.kind.legal || mayCheat && canJudge) {
				best = next
			}
		}
	}
	return best
}

func (t *tester) appraise(g *game, o *option, tile tactics.Tile) trial {
	a := o.at(tile)
	r := o.ruling(tile)
	next := trial{tile: tile, kind: trialKind{r.topic, r.verb, r.legal(), edgeOf(o, a)}}
	if !r.legal() && r.rule != "" && r.rule != moveRange && r.rule != attackRange && r.rule != summonPlace {
		next.kind.edge = 0 // where it is aimed is not what makes it illegal
	}
	tried := t.tried[next.kind]
	if !r.legal() {
		if tried < enough && t.isOpen(r.topic) && isNearMiss(o, a, r) && o.isFairTest(a, r) {
			next.worth = 900/(1+20*tried) + t.dice.Roll(10)
		}
		return next
	}
	// What has never worked has not been written yet.
	if t.fruitless[r.topic] >= enough && t.passes[r.topic] == 0 && !t.isOpen(r.topic) {
		return next
	}
	state := *o.state
	events, _ := playOut(&state, a)
	next.worth = t.progress(g, o, a, &state) + t.dice.Roll(10)
	if t.isOpen(r.topic) {
		next.worth += t.novelty(r.topic)/(1+tried) + 40/(1+8*tried)
	}
	most := 0
	for _, e := range g.effectsOf(events) {
		most = max(most, t.novelty(e.topic))
	}
	next.worth += most
	// The deck runs out only in a long game.
	if state.Winner() == computer || state.Winner() == human && t.playsLong() {
		next.worth = 0
	}
	return next
}

func (t *tester) playsLong() bool {
	ended := topic{rule: gameEnd}
	emptied := topic{rule: emptyDeck}
	return (t.passes[ended] > 0 || !t.isOpen(ended)) && t.passes[emptied] == 0 && t.isOpen(emptied)
}

// progress is how far an attempt moves the game on, which is how new rules come within reach.
func (t *tester) progress(g *game, o *option, a attempt, after *tactics.State) int {
	last := a.last()
	enemies := o.state.Side(computer)
	shelters := t.playsLong() && o.unit.Card == avatarCard
	switch {
	case last.Verb == tactics.Play:
		return 60 + 5*o.card.Cost - distance(last.To, enemies)
	case last.Verb == tactics.Attack:
		hurtsAvatar := last.To == o.state.Avatar(computer)
		if shelters || hurtsAvatar && t.playsLong() {
			return -20
		}
		return 50 + 20*(enemies.Count()-after.Side(computer).Count()) - 15*(o.state.Side(human).Count()-after.Side(human).Count())
	case shelters:
		return 10*(distance(last.To, enemies)-distance(last.From, enemies)) - 12
	default:
		return 10*(distance(last.From, enemies)-distance(last.To, enemies)) - 12 + min(g.Round, 2)
	}
}

func distance(from tactics.Tile, to tactics.Tiles) int {
	nearest := tactics.Columns + tactics.Rows
	for tile := range to.All() {
		nearest = min(nearest, from.Steps(tile))
	}
	return nearest
}

// edgeOf tells apart the cases of a rule that back ends get wrong one at a time.
func edgeOf(o *option, a attempt) int {
	last := a.last()
	if last.Verb == tactics.Play {
		edge := int(o.state.Owner(last.To))
		if edge != 0 && o.card.Kind == tactics.SpellCard && o.state.CardAt(last.To).Kind == tactics.AvatarCard {
			edge += 2
		}
		return edge
	}
	edge := 2 * min(last.From.Steps(last.To), 4)
	if last.From.Column() == last.To.Column() || last.From.Row() == last.To.Row() {
		edge++
	}
	return edge
}

// isNearMiss reports whether an illegal attempt is one that a back end might well allow.
func isNearMiss(o *option, a attempt, r ruling) bool {
	last := a.last()
	switch {
	case o.card == nil && o.state.Owner(last.To) == o.unit.Owner:
		return false
	case r.rule == moveRange || r.rule == attackRange:
		return last.From.Steps(last.To) <= 3 || r.verb == tactics.Attack && last.From.Steps(last.To) <= 5
	case r.rule == summonPlace:
		return o.state.Owner(last.To) != human && distance(last.To, o.state.Side(human)) <= 2
	case r.rule == "":
		return o.state.Owner(last.To) != tactics.Nobody || o.card.Times > 1
	default:
		return true
	}
}
